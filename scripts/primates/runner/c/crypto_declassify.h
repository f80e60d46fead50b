/* Marks a value as public. That matters only to a constant-time check under valgrind. */
#ifndef CRYPTO_DECLASSIFY_H
#define CRYPTO_DECLASSIFY_H

#ifdef PRIMATES_VALGRIND
#include <valgrind/memcheck.h>
#define crypto_declassify(address, bytes) ((void)VALGRIND_MAKE_MEM_DEFINED(address, bytes))
#else
#define crypto_declassify(address, bytes) ((void)(address), (void)(bytes))
#endif

#endif
