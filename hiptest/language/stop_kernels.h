// Kernels that assert or trap. They are built without optimisation, and with no printf beside them,
// since a runtime may prepare for an assertion's message only where it finds a printf.
#ifndef HIPTEST_LANGUAGE_STOP_KERNELS_H_
#define HIPTEST_LANGUAGE_STOP_KERNELS_H_

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { BY_ASSERT, BY_TRAP } stop_cause;

// The threads from `limit` on stop. The last thread marks `marks[0]` before that, and `marks[1]`
// after it.
hipError_t launch_stop(stop_cause cause, unsigned threads, unsigned limit, unsigned *marks);

// What the assertion's message has to name.
typedef struct {
  const char *file, *expression;
  int line;
} assertion_source;

assertion_source source_of_assertion(void);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_LANGUAGE_STOP_KERNELS_H_
