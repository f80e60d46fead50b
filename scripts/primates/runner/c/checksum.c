/* SUPERCOP's input generator and checksum, both built on Bernstein's Salsa20 core. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "harness.h"

enum { BLOCK = 64, KEY = 32, INPUT = 16 };

static uint64_t load_little_endian(const unsigned char *bytes, int count)
{
    uint64_t value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

static void store_little_endian(unsigned char *bytes, int count, uint64_t value)
{
    for (int i = 0; i < count; i++)
        bytes[i] = (unsigned char)(value >> 8 * i);
}

static uint32_t rotate(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

static void quarter_round(uint32_t x[16], int a, int b, int c, int d)
{
    x[b] ^= rotate(x[a] + x[d], 7);
    x[c] ^= rotate(x[b] + x[a], 9);
    x[d] ^= rotate(x[c] + x[b], 13);
    x[a] ^= rotate(x[d] + x[c], 18);
}

/* `out` may be `key`. */
static void salsa20_core(unsigned char out[BLOCK], const unsigned char input[INPUT],
                         const unsigned char key[KEY])
{
    static const unsigned char diagonal[] = "expand 32-byte k";
    uint32_t start[16], x[16];

    for (size_t i = 0; i < 4; i++) {
        start[5 * i] = (uint32_t)load_little_endian(diagonal + 4 * i, 4);
        start[1 + i] = (uint32_t)load_little_endian(key + 4 * i, 4);
        start[6 + i] = (uint32_t)load_little_endian(input + 4 * i, 4);
        start[11 + i] = (uint32_t)load_little_endian(key + 16 + 4 * i, 4);
    }
    memcpy(x, start, sizeof x);
    for (int round = 0; round < 20; round += 2) {
        quarter_round(x, 0, 4, 8, 12);
        quarter_round(x, 5, 9, 13, 1);
        quarter_round(x, 10, 14, 2, 6);
        quarter_round(x, 15, 3, 7, 11);
        quarter_round(x, 0, 1, 2, 3);
        quarter_round(x, 5, 6, 7, 4);
        quarter_round(x, 10, 11, 8, 9);
        quarter_round(x, 15, 12, 13, 14);
    }
    for (size_t i = 0; i < 16; i++)
        store_little_endian(out + 4 * i, 4, x[i] + start[i]);
}

/* Every draw, an empty one too, is the start of the stream for the next nonce. */
void harness_draw(unsigned char *bytes, size_t length)
{
    static const unsigned char key[] = "generate inputs for test vectors";
    static uint64_t nonce;
    unsigned char input[INPUT], block[BLOCK];

    store_little_endian(input, 8, nonce++);
    for (size_t done = 0; done < length; done += BLOCK) {
        store_little_endian(input + 8, 8, done / BLOCK);
        salsa20_core(block, input, key);
        memcpy(bytes + done, block, length - done < BLOCK ? length - done : BLOCK);
    }
}

unsigned long long harness_draw_number(void)
{
    unsigned char bytes[8];
    harness_draw(bytes, sizeof bytes);
    return load_little_endian(bytes, 8);
}

static unsigned char digest[BLOCK];

void harness_absorb(const unsigned char *bytes, size_t length)
{
    unsigned char last[INPUT] = {0};

    for (; length >= INPUT; bytes += INPUT, length -= INPUT)
        salsa20_core(digest, bytes, digest);
    memcpy(last, bytes, length);
    last[length] = 1;
    digest[0] ^= 1;
    salsa20_core(digest, last, digest);
}

void harness_say_checksum(void)
{
    harness_say("checksum ");
    for (int i = 0; i < KEY; i++)
        harness_say("%02x", digest[i]);
    harness_say("\n");
}
