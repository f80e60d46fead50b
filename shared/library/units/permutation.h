/* Ends the translation unit of one level's permutations on one back end. Defines UNIT_NAME. */
#ifndef PRIMATES_LIBRARY_UNITS_PERMUTATION_H
#define PRIMATES_LIBRARY_UNITS_PERMUTATION_H

#include "../primitive.h"
#include "../wipe.h"

DEFINE_STACK_WIPE(wipe_stack, STACK_FOR_STATES(2))

/* Cuts a row, given as numbers of `from` bits, into numbers of `to` bits, top bits first. */
PRIMATES_INLINE void regroup(uint8_t *out, unsigned to, const uint8_t *in, unsigned from)
{
    const unsigned row_bits = COLUMNS * PLANES;
    uint64_t bits = 0;

    for (unsigned i = 0; i < row_bits / from; i++) {
        bits = bits << from | in[i];
    }
    for (unsigned i = row_bits / to; i-- > 0; bits >>= to) {
        out[i] = (uint8_t)(bits & ((1u << to) - 1));
    }
}

/* Apart, as in the modes, so that the stack holds the spills of only one at a time. */
PRIMATES_NOINLINE void forwards(state *s, permutation p)
{
    state_permute(s, p);
}

PRIMATES_NOINLINE void backwards(state *s, permutation p)
{
    state_unpermute(s, p);
}

PRIMATES_NOINLINE void permute_elements(permutation p, int is_inverse, uint8_t *elements)
{
    uint8_t block[ROW_BYTES];
    state s;

    state_clear(&s);
    for (unsigned row = 0; row < ROWS; row++) {
        regroup(block, 8, elements + COLUMNS * row, PLANES);
        state_add_row(&s, row, block);
    }
    (is_inverse ? backwards : forwards)(&s, p);
    for (unsigned row = 0; row < ROWS; row++) {
        state_read_row(&s, row, block);
        regroup(elements + COLUMNS * row, PLANES, block, 8);
    }
    secret_wipe(block, sizeof block);
    secret_wipe(&s, sizeof s);
}

permutation_function UNIT_NAME;

void UNIT_NAME(primates_permutation which, int is_inverse, uint8_t *elements)
{
    permute_elements((permutation)(P1 + (which - PRIMATES_P1)), is_inverse, elements);
    wipe_stack();
}

#endif
