/* Ends the translation unit of one level's batches on one back end. Defines UNIT_NAME. */
#ifndef PRIMATES_LIBRARY_UNITS_BATCH_H
#define PRIMATES_LIBRARY_UNITS_BATCH_H

#include "../primitive.h"

batch_function UNIT_NAME;

void UNIT_NAME(const primates_primitive *primitive, direction way, primates_message *messages,
               size_t count)
{
    batch_run(primitive, way, messages, count);
}

#endif
