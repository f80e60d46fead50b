/* What the rest of the library's front asks of dispatch.c. */
#ifndef PRIMATES_LIBRARY_DISPATCH_H
#define PRIMATES_LIBRARY_DISPATCH_H

#include "primitive.h"

/* The permutations of level 80 or 120 on the back end in use, or NULL if there is no such. */
permutation_function *primates_permutations_in_use(unsigned level);

#endif
