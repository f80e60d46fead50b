/* The AVX-512 intrinsics: the CPU's own or, with -DPRIMATES_SIMDE, SIMDe's for any CPU. */
#ifndef PRIMATES_AVX512_INTRINSICS_H
#define PRIMATES_AVX512_INTRINSICS_H

#if defined(PRIMATES_SIMDE)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>
#elif defined(__AVX512BW__) && defined(__AVX512VL__) && defined(__AVX512VBMI__) && defined(__GFNI__)
#include <immintrin.h>
#else
#error "this implementation needs AVX-512 with VBMI and GFNI"
#endif

#endif
