/* All that differs between an AVR and any other machine. */
#ifndef PRIMATES_OPT8_MACHINE_H
#define PRIMATES_OPT8_MACHINE_H

#include "../parameters.h"

typedef uint8_t slice;

#if defined(__AVR__) && !defined(__AVR_TINY__)

#include <avr/pgmspace.h>

#if PRIMATES_LEVEL == 80
#include "../generated/opt8/avr_mix80.h"
#else
#include "../generated/opt8/avr_mix120.h"
#endif

/* A plain constant would be copied to RAM. */
#define IN_FLASH PROGMEM

PRIMATES_INLINE uint8_t read_flash(const uint8_t *address)
{
    return pgm_read_byte(address);
}

PRIMATES_INLINE void shift_bit(uint8_t *to, uint8_t *from)
{
    __asm__("lsl %1\n\trol %0" : "+r"(*to), "+r"(*from) : : "cc");
}

#else

#if PRIMATES_LEVEL == 80
#include "../generated/circuits/mix80.h"
#else
#include "../generated/circuits/mix120.h"
#endif

#define IN_FLASH

PRIMATES_INLINE uint8_t read_flash(const uint8_t *address)
{
    return *address;
}

/* Shifts both bytes left, and the bit that leaves one enters the other. */
PRIMATES_INLINE void shift_bit(uint8_t *to, uint8_t *from)
{
    *to = (uint8_t)(*to << 1 | *from >> 7);
    *from = (uint8_t)(*from << 1);
}

#endif

#endif
