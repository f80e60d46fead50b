/* The interface for one lane. */
#ifndef PRIMATES_OPT8_ONE_LANE_H
#define PRIMATES_OPT8_ONE_LANE_H

#include <string.h>

#include "stack.h"

typedef struct {
    slice stack[ROWS][PLANES];
} state;

#include "../interface.h"

PRIMATES_INLINE void state_clear(state *s)
{
    memset(s, 0, sizeof *s);
}

PRIMATES_NOINLINE void state_add_row(state *s, unsigned row, const uint8_t *block)
{
    slice x[PLANES] = {0};

    for (uint8_t bit = 0; bit < 40; bit++) {
        x[4 - bit % 5] ^= (block[bit / 8] >> (7 - bit % 8) & 1) << (7 - bit / 5);
    }
    for (uint8_t plane = 0; plane < PLANES; plane++) {
        s->stack[row][plane] ^= x[plane];
    }
}

PRIMATES_NOINLINE void state_read_row(const state *s, unsigned row, uint8_t *block)
{
    memset(block, 0, 5);
    for (uint8_t bit = 0; bit < 40; bit++) {
        block[bit / 8] ^= (s->stack[row][4 - bit % 5] >> (7 - bit / 5) & 1) << (7 - bit % 8);
    }
}

PRIMATES_NOINLINE void turn_left(slice *x, uint8_t columns)
{
    for (uint8_t plane = 0; plane < PLANES; plane++) {
        x[plane] = (slice)(x[plane] << columns | x[plane] >> (8 - columns));
    }
}

PRIMATES_NOINLINE void state_permute(state *s, permutation p)
{
    for (uint8_t round = first_round(p); round < end_round(p); round++) {
        for (uint8_t row = 0; row < ROWS; row++) {
            substitute(s->stack[row]);
            turn_left(s->stack[row], row_shift(row));
        }
        mix(s->stack);
        add_constant(s->stack, round, 0x80 >> CONSTANT_COLUMN);
    }
}

PRIMATES_NOINLINE void state_unpermute(state *s, permutation p)
{
    for (uint8_t round = end_round(p); round-- > first_round(p);) {
        add_constant(s->stack, round, 0x80 >> CONSTANT_COLUMN);
        unmix(s->stack);
        for (uint8_t row = 0; row < ROWS; row++) {
            turn_left(s->stack[row], 8 - row_shift(row));
            unsubstitute(s->stack[row]);
        }
    }
}

#include "../exchange_by_blocks.h"

#endif
