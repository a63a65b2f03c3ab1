#include "hiptest/common/measure.h"

#include "hiptest/common/core.h"
#include "hiptest/common/device.h"
#include "hiptest/common/gate.h"

enum { SMALL_DEVICE_UNITS = 8 };

typedef struct {
  hipStream_t stream;
  hipEvent_t start, stop;
} stopwatch;

double ht_seconds_between(ht_test *t, hipEvent_t start, hipEvent_t stop) {
  float milliseconds = 0;
  HT_SETUP(hipEventSynchronize(stop));
  HT_SETUP(hipEventElapsedTime(&milliseconds, start, stop));
  return milliseconds / 1e3;
}

static double time_batch(ht_test *t, const void *context, const ht_workload *workload,
                         size_t batch) {
  const stopwatch *watch = context;
  ht_gate *gate = ht_gate_close(t, watch->stream);
  HT_SETUP(hipEventRecord(watch->start, watch->stream));
  for (size_t i = 0; i < batch; i++) HT_OK(workload->launch(workload->argument, watch->stream));
  HT_SETUP(hipEventRecord(watch->stop, watch->stream));
  ht_gate_open(gate);
  return ht_seconds_between(t, watch->start, watch->stop);
}

ht_figure ht_measure(ht_test *t, hipStream_t stream, ht_workload workload) {
  // A first use may load the runtime's own kernels, which would block behind a gate.
  HT_OK(workload.launch(workload.argument, stream));
  HT_SETUP(hipStreamSynchronize(stream));
  const bool is_small = ht_attribute(t, hipDeviceAttributeMultiprocessorCount) < SMALL_DEVICE_UNITS;
  const ht_timer timer = {.name = "device",
                          .budget_seconds = is_small ? 0.05 : 0.5,
                          .clock_mhz = ht_attribute(t, hipDeviceAttributeClockRate) / 1e3,
                          .time = time_batch,
                          .context = &(stopwatch){stream, ht_event(t), ht_event(t)}};
  return ht_sample(t, timer, workload);
}
