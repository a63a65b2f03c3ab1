// Conversions to and from the floating-point formats of 8 bits and fewer, on both sides.
#ifndef HIPTEST_LANGUAGE_SMALL_SMALL_FLOAT_KERNELS_H_
#define HIPTEST_LANGUAGE_SMALL_SMALL_FLOAT_KERNELS_H_

#include <stdbool.h>
#include <stdint.h>

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { E4M3, E5M2, E4M3_FNUZ, E5M2_FNUZ, E2M3, E3M2, E2M1 } small_format;
typedef enum { WIDE_FLOAT, WIDE_DOUBLE, WIDE_HALF, WIDE_BFLOAT16 } wide_format;

// The function for one value, the one for a pair, or the format's class, which takes a float.
typedef enum { AS_SINGLE, AS_PAIR, AS_CLASS } small_form;

typedef struct {
  small_format format;
  wide_format wide;
  small_form form;
  bool widens, saturates;
} small_conversion;

// Bits, for each lane. To widen, the first holds the codes of both.
typedef struct {
  uint64_t lanes[2];
} small_operands;

// The result where the SDK, or the architecture, has no such format.
#define SMALL_IS_MISSING 0x1ac41ac41ac41ac4U

uint64_t convert_on_host(small_conversion conversion, small_operands operands);
hipError_t launch_conversion(small_conversion conversion, const small_operands *operands,
                             uint64_t *results, unsigned count);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_LANGUAGE_SMALL_SMALL_FLOAT_KERNELS_H_
