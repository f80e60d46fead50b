/* What both layouts do to a stack. */
#ifndef PRIMATES_OPT8_STACK_H
#define PRIMATES_OPT8_STACK_H

#include "../parameters.h"

typedef uint8_t slice;

#include "../generated/circuits/inverse_sbox.h"
#include "../generated/circuits/sbox.h"
#if PRIMATES_LEVEL == 80
#include "../generated/circuits/mix80.h"
#else
#include "../generated/circuits/mix120.h"
#endif

/* An AVR copies plain constants to RAM, and reads flash with an instruction of its own. */
#if defined(__AVR__)
#include <avr/pgmspace.h>
#define IN_FLASH PROGMEM
#define READ_FLASH(address) pgm_read_byte(address)
#else
#define IN_FLASH
#define READ_FLASH(address) (*(address))
#endif

#define AS_BYTE(constant) constant,
static const uint8_t ROUND_CONSTANTS[ROUND_CONSTANT_COUNT] IN_FLASH = {
    PRIMATES_ROUND_CONSTANTS(AS_BYTE)};
#undef AS_BYTE

/* Flips `bits` in the planes that a round's constant, which is public, has set. */
PRIMATES_INLINE void add_constant(slice stack[ROWS][PLANES], uint8_t round, slice bits)
{
    slice *plane = stack[CONSTANT_ROW];

    for (uint8_t rest = READ_FLASH(ROUND_CONSTANTS + round); rest != 0; rest >>= 1, plane++) {
        if (rest & 1) {
            *plane ^= bits;
        }
    }
}

PRIMATES_NOINLINE void substitute(slice x[PLANES])
{
    circuit_sbox(x);
}

PRIMATES_NOINLINE void unsubstitute(slice x[PLANES])
{
    circuit_inverse_sbox(x);
}

PRIMATES_NOINLINE void mix(slice stack[ROWS][PLANES])
{
    circuit_mix_columns(stack);
}

PRIMATES_NOINLINE void unmix(slice stack[ROWS][PLANES])
{
    circuit_inverse_mix_columns(stack);
}

#endif
