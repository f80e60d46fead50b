/*
 * The permutations on four lanes, with a word for each row and plane.
 *
 * Fixslicing cannot drop ShiftRows here. It leaves each row where it is, and that pays when
 * MixColumns has to rotate its operands anyway, but here rows are separate words and MixColumns
 * rotates nothing. So Thumb-2 folds ShiftRows into the free rotation of operands, which needs only
 * one version of the round, and other machines rotate each word once.
 */
#ifndef PRIMATES_OPT32_FOUR_LANES_H
#define PRIMATES_OPT32_FOUR_LANES_H

#include "word.h"

/* The assembly takes 13 registers, which an unoptimised build may not have to give. */
#if defined(__GNUC__) && defined(__thumb2__) && defined(__OPTIMIZE__)
#if PRIMATES_LEVEL == 80
#include "../generated/opt32/thumb_round80.h"
#else
#include "../generated/opt32/thumb_round120.h"
#endif
#else
#include "../opt64/words_round.h"
enum { ROUND_SLOTS = ROWS * PLANES };
#endif

typedef union {
    slice word[ROWS][PLANES];
    slice slots[ROUND_SLOTS];
} four_lanes;

/* Nibble p is all ones where the constant has bit p. */
#define NIBBLE(constant, plane) ((uint32_t)((constant) >> (plane) & 1) * 15 << 4 * (plane))
#define AS_NIBBLES(c) NIBBLE(c, 0) | NIBBLE(c, 1) | NIBBLE(c, 2) | NIBBLE(c, 3) | NIBBLE(c, 4),
static const uint32_t ROUND_CONSTANTS[ROUND_CONSTANT_COUNT] = {
    PRIMATES_ROUND_CONSTANTS(AS_NIBBLES)};
#undef AS_NIBBLES
#undef NIBBLE

PRIMATES_INLINE void add_constant(four_lanes *s, uint32_t nibbles)
{
    PRIMATES_UNROLLED
    for (unsigned plane = 0; plane < PLANES; plane++) {
        s->word[CONSTANT_ROW][plane] ^= (nibbles >> 4 * plane & 15) << CONSTANT_SHIFT;
    }
}

PRIMATES_NOINLINE void permute_half(four_lanes *s, permutation p)
{
    const uint32_t *const end = ROUND_CONSTANTS + end_round(p);

    PRIMATES_ROLLED
    for (const uint32_t *constant = ROUND_CONSTANTS + first_round(p); constant != end; constant++) {
        words_round(s->word);
        add_constant(s, *constant);
    }
}

PRIMATES_NOINLINE void unpermute_half(four_lanes *s, permutation p)
{
    const uint32_t *const first = ROUND_CONSTANTS + first_round(p);

    PRIMATES_ROLLED
    for (const uint32_t *constant = ROUND_CONSTANTS + end_round(p); constant != first; constant--) {
        add_constant(s, constant[-1]);
        words_inverse_round(s->word);
    }
}

#endif
