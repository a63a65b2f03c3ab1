// Kernels that apply one form of a table's operation to many operands.
#ifndef HIPTEST_DEVICELIB_OPERATION_KERNELS_H_
#define HIPTEST_DEVICELIB_OPERATION_KERNELS_H_

#include <stdbool.h>
#include <stdint.h>

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// Besides a count of ULP, a bound can be one of these.
#define ABSOLUTE(error) (-(error))
#define UNSPECIFIED 1e30

enum { MAX_OPERANDS = 4, SWEEP_BLOCK_THREADS = 256 };

typedef struct {
  uint64_t bits[MAX_OPERANDS];
} operand_bits;

typedef hipError_t form_launcher(int form, const operand_bits *operands, uint64_t *results,
                                 unsigned count);
form_launcher launch_math;
form_launcher launch_intrinsic;

// Whether the SDK that compiled the kernels has the form.
bool has_math(int form);
bool has_intrinsic(int form);

// Compares a float function with its double twin at first, first + step and so on, below 2^32.
typedef struct {
  int float_form, double_form;
  bool gives_integer;
  uint32_t first, step;
} sweep_plan;

// One thread's worst input.
typedef struct {
  float excess;  // Above zero if the error is past the bound.
  uint32_t input;
  uint64_t visited;
} sweep_finding;

hipError_t launch_sweep(sweep_plan plan, sweep_finding *findings, unsigned blocks);

typedef enum { TIMER_CLOCK, TIMER_CLOCK64, TIMER_WALL_CLOCK64 } timer_kind;
enum { TIMER_READINGS = 16 };

// Stores each new value of the timer, until it has them all or has read it `patience` times.
hipError_t launch_timer(timer_kind timer, long long *readings, unsigned patience);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_DEVICELIB_OPERATION_KERNELS_H_
