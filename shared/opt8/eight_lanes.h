/* The interface for eight lanes. */
#ifndef PRIMATES_OPT8_EIGHT_LANES_H
#define PRIMATES_OPT8_EIGHT_LANES_H

#include <string.h>

#include "stack.h"

typedef struct {
    slice column[COLUMNS][ROWS][PLANES];
} state;

#include "../interface.h"

PRIMATES_INLINE void state_clear(state *s)
{
    memset(s, 0, sizeof *s);
}

PRIMATES_NOINLINE void state_add_row(state *s, unsigned row, const uint8_t *block)
{
    for (uint8_t plane = 0; plane < PLANES; plane++) {
        for (uint8_t column = 0; column < COLUMNS; column++) {
            s->column[column][row][plane] ^= *block++;
        }
    }
}

PRIMATES_NOINLINE void state_read_row(const state *s, unsigned row, uint8_t *block)
{
    for (uint8_t plane = 0; plane < PLANES; plane++) {
        for (uint8_t column = 0; column < COLUMNS; column++) {
            *block++ = s->column[column][row][plane];
        }
    }
}

PRIMATES_NOINLINE void turn_left(state *s, uint8_t row, uint8_t columns)
{
    for (uint8_t plane = 0; plane < PLANES; plane++) {
        slice x[COLUMNS];

        for (uint8_t column = 0; column < COLUMNS; column++) {
            x[column] = s->column[(column + columns) % COLUMNS][row][plane];
        }
        for (uint8_t column = 0; column < COLUMNS; column++) {
            s->column[column][row][plane] = x[column];
        }
    }
}

PRIMATES_NOINLINE void state_permute(state *s, permutation p)
{
    for (uint8_t round = first_round(p); round < end_round(p); round++) {
        for (uint8_t row = 0; row < ROWS; row++) {
            for (uint8_t column = 0; column < COLUMNS; column++) {
                substitute(s->column[column][row]);
            }
            turn_left(s, row, row_shift(row));
        }
        for (uint8_t column = 0; column < COLUMNS; column++) {
            mix(s->column[column]);
        }
        add_constant(s->column[CONSTANT_COLUMN], round, 0xff);
    }
}

PRIMATES_NOINLINE void state_unpermute(state *s, permutation p)
{
    for (uint8_t round = end_round(p); round-- > first_round(p);) {
        add_constant(s->column[CONSTANT_COLUMN], round, 0xff);
        for (uint8_t column = 0; column < COLUMNS; column++) {
            unmix(s->column[column]);
        }
        for (uint8_t row = 0; row < ROWS; row++) {
            turn_left(s, row, COLUMNS - row_shift(row));
            for (uint8_t column = 0; column < COLUMNS; column++) {
                unsubstitute(s->column[column][row]);
            }
        }
    }
}

#include "../exchange_by_blocks.h"
#include "../lanes_by_blocks.h"

#endif
