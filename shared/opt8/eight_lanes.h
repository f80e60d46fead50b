/* The interface for eight lanes. A combined state is one lane in the first stack. */
#ifndef PRIMATES_OPT8_EIGHT_LANES_H
#define PRIMATES_OPT8_EIGHT_LANES_H

#include <string.h>

#include "../secret.h"
#include "lane.h"

typedef struct {
    stack column[COLUMNS];
    uint8_t is_combined;
} state;

#include "../interface.h"

PRIMATES_INLINE void state_clear(state *s)
{
    memset(s, 0, sizeof *s);
}

PRIMATES_NOINLINE void state_add_row(state *s, unsigned row, const uint8_t *block)
{
    PRIMATES_ROLLED
    for (uint8_t column = 0; column < COLUMNS; column++, block++) {
        slice *const x = s->column[column][row];

        FOR_EACH_PLANE(x[plane] ^= block[COLUMNS * plane]);
    }
}

PRIMATES_NOINLINE void state_read_row(const state *s, unsigned row, uint8_t *block)
{
    PRIMATES_ROLLED
    for (uint8_t column = 0; column < COLUMNS; column++, block++) {
        const slice *const x = s->column[column][row];

        FOR_EACH_PLANE(block[COLUMNS * plane] = x[plane]);
    }
}

PRIMATES_NOINLINE void state_exchange_rate(state *s, uint8_t *out, const uint8_t *in)
{
    for (uint8_t plane = 0; plane < PLANES; plane++) {
        for (uint8_t column = 0; column < COLUMNS; column++) {
            const uint8_t byte = *in++;

            *out++ = s->column[column][0][plane] ^ byte;
            s->column[column][0][plane] = byte;
        }
    }
}

PRIMATES_INLINE void substitute_columns(state *s, direction way)
{
    PRIMATES_ROLLED
    for (uint8_t row = 0; row < ROWS; row++) {
        const uint8_t turn = left_turn(row, way);
        uint8_t left = COLUMNS;

        PRIMATES_ROLLED
        for (uint8_t first = 0; left > 0; first++) {
            uint8_t column = first;
            slice x[PLANES];

            copy_planes(x, s->column[column][row]);
            PRIMATES_ROLLED
            do {
                slice y[PLANES];

                copy_planes(y, x);
                substitute(y, way);
                column = (uint8_t)(column - turn) % COLUMNS;
                copy_planes(x, s->column[column][row]);
                copy_planes(s->column[column][row], y);
                left--;
            } while (column != first);
        }
    }
}

PRIMATES_NOINLINE void state_permute(state *s, permutation p)
{
    PRIMATES_ROLLED
    for (uint8_t round = (uint8_t)first_round(p); round != end_round(p); round++) {
        substitute_columns(s, FORWARD);
        mix_stacks(s->column, COLUMNS);
        add_constant(s->column[CONSTANT_COLUMN], round, 0xff);
    }
}

PRIMATES_NOINLINE void state_unpermute(state *s, permutation p)
{
    PRIMATES_ROLLED
    for (uint8_t round = (uint8_t)end_round(p); round-- != first_round(p);) {
        add_constant(s->column[CONSTANT_COLUMN], round, 0xff);
        unmix_stacks(s->column, COLUMNS);
        substitute_columns(s, INVERSE);
    }
}

/* Shifts the top bit out of a byte, and returns it in all eight places. */
PRIMATES_INLINE slice spread_top_bit(uint8_t *byte)
{
    uint8_t bit = 0;

    shift_bit(&bit, byte);
    return (slice)(0 - secret_opaque(bit));
}

PRIMATES_NOINLINE void state_add_to_lanes(state *s, unsigned row, const uint8_t *elements)
{
    slice x[PLANES];

    planes_from_elements(x, elements);
    if (s->is_combined) {
        FOR_EACH_PLANE(s->column[0][row][plane] ^= x[plane]);
        return;
    }
    PRIMATES_ROLLED
    for (uint8_t column = 0; column < COLUMNS; column++) {
        slice *const lanes = s->column[column][row];

        FOR_EACH_PLANE(lanes[plane] ^= spread_top_bit(&x[plane]));
    }
}

PRIMATES_NOINLINE void state_combine(state *s)
{
    slice *const bytes = (slice *)s->column;

    PRIMATES_ROLLED
    for (uint8_t at = 0; at < sizeof(stack); at++) {
        slice columns = 0;

        for (uint8_t column = 0; column < COLUMNS; column++) {
            slice parity = bytes[sizeof(stack) * column + at];

            parity ^= (slice)(parity << 4);
            parity ^= (slice)(parity << 2);
            parity ^= (slice)(parity << 1);
            shift_bit(&columns, &parity);
        }
        bytes[at] = columns;
    }
    s->is_combined = 1;
}

PRIMATES_NOINLINE void state_permute_combined(state *s)
{
    permute_lane(s->column, P1);
}

PRIMATES_INLINE void state_read_combined(const state *s, unsigned row, uint8_t *planes)
{
    copy_planes(planes, s->column[0][row]);
}

#endif
