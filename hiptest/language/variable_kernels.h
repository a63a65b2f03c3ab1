// Variables with initial values, in each memory space.
#ifndef HIPTEST_LANGUAGE_VARIABLE_KERNELS_H_
#define HIPTEST_LANGUAGE_VARIABLE_KERNELS_H_

#include <stdint.h>

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// It has no padding, and its last elements have no initializer.
typedef struct {
  double real;
  int64_t whole;
  char text[16];
  uint16_t table[240];
} variable_record;

#define INITIAL_RECORD {-2.5, -0x123456789abcdef, "initial value", {1, 0, 0xffff, 3}}

typedef enum { IN_DEVICE, IN_CONSTANT, IN_MANAGED } variable_space;

// The first has INITIAL_RECORD, and the second no initializer. Nothing writes either.
typedef enum { INITIALIZED, BLANK } variable_kind;

const void *variable_symbol(variable_space space, variable_kind kind);
hipError_t launch_read_variable(variable_space space, variable_kind kind, variable_record *copy);

// Only the build with managed variables has these. The host reads and writes them by their names.
variable_record read_managed_on_host(variable_kind kind);
uint64_t swap_managed_on_host(uint64_t value);
hipError_t launch_add_to_managed(unsigned threads);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_LANGUAGE_VARIABLE_KERNELS_H_
