#include <string.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/devicelib/operation_kernels.h"

enum { PATIENCE = 1 << 18 };

static const char *const TIMERS[] = {"clock", "clock64", "wall_clock64"};

// A timer advances while a thread runs, and never goes back. `clock` may have only 32 bits, and
// wrap.
// Source: HIP's C++ language extensions, "Timer functions".
HT_SCENARIO(timer) {
  const timer_kind kind = HT_AXIS_ROW(t, "function", TIMERS) - TIMERS;
  ht_subject(t, "%s", TIMERS[kind]);
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, TIMER_READINGS * sizeof(long long));
  memset(buffer->model, 0, buffer->width);
  ht_write_model(buffer);
  HT_OK(launch_timer(kind, buffer->ptr, PATIENCE));
  HT_OK(hipDeviceSynchronize());

  const long long *readings = ht_read_payload(buffer);
  for (size_t i = 1; i < TIMER_READINGS; i++) {
    const long long step = readings[i] - readings[i - 1];
    HT_EXPECT(kind == TIMER_CLOCK ? (int32_t)step > 0 : step > 0,
              "reading %zu is %lld, and the one before it %lld", i, readings[i], readings[i - 1]);
  }
}
