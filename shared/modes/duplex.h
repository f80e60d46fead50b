/*
 * What HANUMAN and GIBBON share: the rate is the keystream, and half the capacity is the tag.
 * The including mode names MESSAGE_PERMUTATION first, and then defines its two ends.
 */
#ifndef PRIMATES_MODES_DUPLEX_H
#define PRIMATES_MODES_DUPLEX_H

#include "sponge.h"

enum { KEY_BYTES = HALF_BYTES, NONCE_BYTES = HALF_BYTES, TAG_BYTES = HALF_BYTES };

/* Everything before the first block of the message is added. */
static void duplex_start(state *s, const uint8_t *ad, size_t ad_length, const uint8_t *nonce,
                         const uint8_t *key);

/* Everything after the last block's permutation: leaves the tag in a combined state. */
static void duplex_finish(state *s, const uint8_t *key);

static inline void add_key(state *s, const uint8_t *key)
{
    add_to_lanes(s, FIRST_HALF, HALF_ROWS, key);
}

#if PRIMATES_LANES == 8

static inline void combine(state *s)
{
    state_combine(s);
}

static inline void permute_combined(state *s)
{
    state_permute_combined(s);
}

/* Bit 0 of every element comes first, then bit 1, and so on. */
static inline void read_tag(const state *s, uint8_t *tag)
{
    uint8_t planes[PLANES];

    for (unsigned row = 0; row < HALF_ROWS; row++) {
        state_read_combined(s, FIRST_HALF + row, planes);
        for (unsigned plane = 0; plane < PLANES; plane++) {
            tag[HALF_ROWS * plane + row] = planes[plane];
        }
    }
    secret_wipe(planes, sizeof planes);
}

#else

static inline void combine(state *s)
{
    (void)s;
}

static inline void permute_combined(state *s)
{
    permute(s, P1);
}

static inline void read_tag(const state *s, uint8_t *tag)
{
    for (unsigned row = FIRST_HALF; row < SECOND_HALF; row++, tag += ROW_BYTES) {
        read_row(s, row, tag);
    }
}

#endif

PRIMATES_NOINLINE void encrypt_blocks(state *restrict s, uint8_t *out, const uint8_t *in,
                                      size_t length)
{
    uint8_t rate[BLOCK_BYTES];

    for (; length > BLOCK_BYTES; length -= BLOCK_BYTES, in += BLOCK_BYTES, out += BLOCK_BYTES) {
        state_add_row(s, RATE_ROW, in);
        state_read_row(s, RATE_ROW, out);
        state_permute(s, MESSAGE_PERMUTATION);
    }
    add_last_block(s, in, length);
    read_row(s, RATE_ROW, rate);
    copy_bytes(out, rate, length);
    secret_wipe(rate, sizeof rate);
}

PRIMATES_NOINLINE void decrypt_blocks(state *restrict s, uint8_t *out, const uint8_t *in,
                                      size_t length)
{
    for (; length > BLOCK_BYTES; length -= BLOCK_BYTES, in += BLOCK_BYTES, out += BLOCK_BYTES) {
        state_exchange_rate(s, out, in);
        state_permute(s, MESSAGE_PERMUTATION);
    }
    decrypt_last_block(s, out, in, length);
}

/* The key is needed again at the end, by when the output may have overwritten the caller's. */
typedef struct {
    state s;
    uint8_t key[KEY_BYTES];
} duplex;

static inline void duplex_open(duplex *d, const uint8_t *ad, size_t ad_length, const uint8_t *nonce,
                               const uint8_t *key)
{
    memcpy(d->key, key, KEY_BYTES);
    duplex_start(&d->s, ad, ad_length, nonce, key);
}

PRIMATES_NOINLINE void duplex_close(duplex *d, uint8_t *tag)
{
    permute(&d->s, MESSAGE_PERMUTATION);
    duplex_finish(&d->s, d->key);
    read_tag(&d->s, tag);
    secret_wipe(d, sizeof *d);
}

static inline size_t mode_ciphertext_bytes(size_t message_length)
{
    return message_length + TAG_BYTES;
}

static inline void mode_encrypt(uint8_t *ciphertext, const uint8_t *message, size_t length,
                                const uint8_t *ad, size_t ad_length, const uint8_t *nonce,
                                const uint8_t *key)
{
    duplex d;

    duplex_open(&d, ad, ad_length, nonce, key);
    encrypt_blocks(&d.s, ciphertext, message, length);
    duplex_close(&d, ciphertext + length);
}

static inline int mode_decrypt(uint8_t *message, size_t *message_length, const uint8_t *ciphertext,
                               size_t length, const uint8_t *ad, size_t ad_length,
                               const uint8_t *nonce, const uint8_t *key)
{
    duplex d;
    uint8_t tag[TAG_BYTES];

    *message_length = 0;
    if (length < TAG_BYTES) {
        return -1;
    }
    const size_t body = length - TAG_BYTES;

    duplex_open(&d, ad, ad_length, nonce, key);
    decrypt_blocks(&d.s, message, ciphertext, body);
    duplex_close(&d, tag);
    const unsigned accepted = secret_equal(tag, ciphertext + body, TAG_BYTES);
    secret_wipe(tag, sizeof tag);

    if (!secret_publish(accepted)) {
        return reject(message, body);
    }
    *message_length = body;
    return 0;
}

#endif
