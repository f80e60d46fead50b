/* One lane in one stack: its rows in element order, and its permutations. */
#ifndef PRIMATES_OPT8_LANE_H
#define PRIMATES_OPT8_LANE_H

#include "stack.h"

/*
 * The bits of element order go round the planes from 4 down to 0, so a byte ends three planes on
 * from where it began. This renames the planes for the next byte; five times restore the names.
 */
PRIMATES_INLINE void rename_planes(slice x[PLANES])
{
    slice old[PLANES];

    copy_planes(old, x);
    FOR_EACH_PLANE(x[plane] = old[(plane + 2) % PLANES]);
}

PRIMATES_INLINE void planes_from_elements(slice x[PLANES], const uint8_t *elements)
{
    FOR_EACH_PLANE(x[plane] = 0);
    for (uint8_t left = ROW_BYTES; left > 0; left--) {
        uint8_t byte = *elements++;

        FOR_EACH_PLANE(shift_bit(&x[4 - plane], &byte));
        shift_bit(&x[4], &byte);
        shift_bit(&x[3], &byte);
        shift_bit(&x[2], &byte);
        rename_planes(x);
    }
}

PRIMATES_INLINE void planes_to_elements(uint8_t *elements, const slice *planes)
{
    slice x[PLANES];
    uint8_t byte = 0;

    copy_planes(x, planes);
    for (uint8_t left = ROW_BYTES; left > 0; left--) {
        FOR_EACH_PLANE(shift_bit(&byte, &x[4 - plane]));
        shift_bit(&byte, &x[4]);
        shift_bit(&byte, &x[3]);
        shift_bit(&byte, &x[2]);
        *elements++ = byte;
        rename_planes(x);
    }
}

/* An AVR has an instruction that turns a byte by four bits, and needs two to turn it by one. */
PRIMATES_INLINE void turn_left(slice x[PLANES], uint8_t columns)
{
    if (columns & 4) {
        FOR_EACH_PLANE(x[plane] = (slice)(x[plane] << 4 | x[plane] >> 4));
    }
    for (columns &= 3; columns > 0; columns--) {
        FOR_EACH_PLANE(x[plane] = (slice)(x[plane] << 1 | x[plane] >> 7));
    }
}

/* The S-box and ShiftRows, which commute. */
PRIMATES_INLINE void substitute_lane(stack s, direction way)
{
    PRIMATES_ROLLED
    for (uint8_t row = 0; row < ROWS; row++, s++) {
        slice x[PLANES];

        copy_planes(x, *s);
        substitute(x, way);
        turn_left(x, left_turn(row, way));
        copy_planes(*s, x);
    }
}

PRIMATES_INLINE void permute_lane(stack *s, permutation p)
{
    const uint8_t end = (uint8_t)end_round(p);

    PRIMATES_ROLLED
    for (uint8_t round = (uint8_t)first_round(p); round != end; round++) {
        substitute_lane(*s, FORWARD);
        mix_stacks(s, 1);
        add_constant(*s, round, 0x80 >> CONSTANT_COLUMN);
    }
}

PRIMATES_INLINE void unpermute_lane(stack *s, permutation p)
{
    const uint8_t first = (uint8_t)first_round(p);

    PRIMATES_ROLLED
    for (uint8_t round = (uint8_t)end_round(p); round-- != first;) {
        add_constant(*s, round, 0x80 >> CONSTANT_COLUMN);
        unmix_stacks(s, 1);
        substitute_lane(*s, INVERSE);
    }
}

#endif
