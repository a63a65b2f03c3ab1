// The formats of arrays, and arrays that have a model.
#ifndef HIPTEST_MEMORY_ARRAY_ARRAYS_H_
#define HIPTEST_MEMORY_ARRAY_ARRAYS_H_

#include "hiptest/support/operation.h"

typedef struct {
  const char *name;
  hipChannelFormatKind kind;
  int bits;
  hipArray_Format driver_name;
} array_format;

// "u8", "s16", "f32" and so on.
const array_format *array_format_named(ht_test *t, const char *name);
hipChannelFormatDesc array_channels(const array_format *format, unsigned count);

// An array of noise that lasts until the scenario ends. The extent is hipMalloc3DArray's.
ht_store *array_new(ht_test *t, size_t element_size, hipExtent extent, unsigned flags);

// Models an array that the scenario must free itself.
ht_store *array_adopt(ht_test *t, hipArray_t array, size_t element_size, hipExtent extent);

#endif  // HIPTEST_MEMORY_ARRAY_ARRAYS_H_
