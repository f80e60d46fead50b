/* The permutations on four lanes, with a word for each row and plane. */
#ifndef PRIMATES_OPT32_FOUR_LANES_H
#define PRIMATES_OPT32_FOUR_LANES_H

#include "word.h"

#include "../generated/circuits/inverse_sbox.h"
#include "../generated/circuits/sbox.h"
#if PRIMATES_LEVEL == 80
#include "../generated/circuits/mix80.h"
#else
#include "../generated/circuits/mix120.h"
#endif

/* Nibble p is all ones where the constant has bit p. */
#define NIBBLE(constant, plane) ((uint32_t)((constant) >> (plane) & 1) * 15 << 4 * (plane))
#define AS_NIBBLES(c) NIBBLE(c, 0) | NIBBLE(c, 1) | NIBBLE(c, 2) | NIBBLE(c, 3) | NIBBLE(c, 4),
static const uint32_t ROUND_CONSTANTS[ROUND_CONSTANT_COUNT] = {
    PRIMATES_ROUND_CONSTANTS(AS_NIBBLES)};
#undef AS_NIBBLES
#undef NIBBLE

PRIMATES_INLINE void add_constant(slice s[ROWS][PLANES], uint32_t nibbles)
{
    PRIMATES_UNROLLED
    for (unsigned plane = 0; plane < PLANES; plane++) {
        s[CONSTANT_ROW][plane] ^= (nibbles >> 4 * plane & 15) << CONSTANT_SHIFT;
    }
}

PRIMATES_INLINE void turn_planes_left(slice x[PLANES], unsigned columns)
{
    PRIMATES_UNROLLED
    for (unsigned plane = 0; plane < PLANES; plane++) {
        x[plane] = turn_left(x[plane], columns);
    }
}

PRIMATES_NOINLINE void permute_half(slice s[ROWS][PLANES], permutation p)
{
    PRIMATES_ROLLED
    for (unsigned round = first_round(p); round < end_round(p); round++) {
        PRIMATES_UNROLLED
        for (unsigned row = 0; row < ROWS; row++) {
            circuit_sbox(s[row]);
            turn_planes_left(s[row], row_shift(row));
        }
        circuit_mix_columns(s);
        add_constant(s, ROUND_CONSTANTS[round]);
    }
}

PRIMATES_NOINLINE void unpermute_half(slice s[ROWS][PLANES], permutation p)
{
    PRIMATES_ROLLED
    for (unsigned round = end_round(p); round-- > first_round(p);) {
        add_constant(s, ROUND_CONSTANTS[round]);
        circuit_inverse_mix_columns(s);
        PRIMATES_UNROLLED
        for (unsigned row = 0; row < ROWS; row++) {
            turn_planes_left(s[row], COLUMNS - row_shift(row));
            circuit_inverse_sbox(s[row]);
        }
    }
}

#endif
