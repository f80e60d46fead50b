/* Stands in for SUPERCOP's crypto_intN.h, crypto_uintN.h and crypto_verify_N.h, as far as other
 * ciphers use them. Ours use none. */
#ifndef CRYPTO_EXTRAS_H
#define CRYPTO_EXTRAS_H

#include <stdint.h>

typedef int8_t crypto_int8;
typedef int16_t crypto_int16;
typedef int32_t crypto_int32;
typedef int64_t crypto_int64;
typedef uint8_t crypto_uint8;
typedef uint16_t crypto_uint16;
typedef uint32_t crypto_uint32;
typedef uint64_t crypto_uint64;

static inline crypto_int64 crypto_int64_bitmod_01(crypto_int64 word, crypto_int64 position)
{
    return (crypto_int64)((uint64_t)word >> (position & 63) & 1);
}

static inline crypto_int64 crypto_int64_bottombit_01(crypto_int64 word)
{
    return word & 1;
}

/* 0 if the strings are equal, else -1. */
static inline int crypto_extras_verify(const unsigned char *a, const unsigned char *b, int length)
{
    unsigned difference = 0;
    for (int i = 0; i < length; i++)
        difference |= a[i] ^ b[i];
    return (int)((difference - 1) >> 8 & 1) - 1;
}

#define crypto_verify_8(a, b) crypto_extras_verify(a, b, 8)
#define crypto_verify_16(a, b) crypto_extras_verify(a, b, 16)
#define crypto_verify_32(a, b) crypto_extras_verify(a, b, 32)

#endif
