// What launches, waits, atomics and allocations cost. Each kernel counts its own work, and the
// count must match the launches.
#include "hiptest/perf/bench.h"
#include "hiptest/perf/overhead_kernels.h"

typedef struct {
  count_job job;
  hipError_t (*kernel)(const count_job *job, hipStream_t stream);
  ht_buffer *counters;
  size_t launches;
  hipStream_t stream;
  hipEvent_t event;
  hipGraphExec_t graph;
} counted;

static counted *new_counted(ht_test *t, count_job job, __typeof__(launch_tick) *kernel) {
  counted *made = ht_alloc(t, 1, sizeof *made);
  ht_buffer *counters =
      ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, job.cells * CELL_WORDS * sizeof(uint32_t));
  job.counters = counters->ptr;
  *made = (counted){job, kernel, counters, .stream = ht_stream(t, "non_blocking"),
                    .event = ht_event(t)};
  return made;
}

static counted *new_ticker(ht_test *t) {
  return new_counted(t, (count_job){.cells = 1}, launch_tick);
}

static void expect_counted(ht_test *t, counted *work, size_t per_cell_and_launch) {
  uint32_t *model = (uint32_t *)work->counters->model;
  for (size_t cell = 0; cell < work->job.cells; cell++)
    model[cell * CELL_WORDS] += work->launches * per_cell_and_launch;
  work->launches = 0;
  HT_EXPECT_MODEL(work->counters);
}

static hipError_t launch(const void *argument, hipStream_t stream) {
  counted *work = (counted *)argument;
  work->launches++;
  return work->graph ? hipGraphLaunch(work->graph, stream) : work->kernel(&work->job, stream);
}

// This measures the device's time for each of many kernels that are queued back to back.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(kernel_launch) {
  counted *work = new_ticker(t);
  ht_measure(t, work->stream, time_of("launch", launch, work));
  expect_counted(t, work, 1);
}

#define ROUND_TRIP(name, wait)                                       \
  static hipError_t name(const void *argument, hipStream_t unused) { \
    (void)unused;                                                    \
    const counted *work = argument;                                  \
    const hipError_t status = launch(work, work->stream);            \
    return status == hipSuccess ? (wait) : status;                   \
  }

static hipError_t record_and_wait(const counted *work) {
  const hipError_t status = hipEventRecord(work->event, work->stream);
  return status == hipSuccess ? hipEventSynchronize(work->event) : status;
}

ROUND_TRIP(wait_for_stream, hipStreamSynchronize(work->stream))
ROUND_TRIP(wait_for_event, record_and_wait(work))
ROUND_TRIP(wait_for_device, hipDeviceSynchronize())

// This measures the host's time to launch one kernel, and to learn that it has run.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(synchronize) {
  static const struct wait {
    const char *name;
    launcher *round_trip;
  } WAITS[] = {{"stream", wait_for_stream}, {"event", wait_for_event}, {"device", wait_for_device}};
  counted *work = new_ticker(t);
  ht_measure_on_host(t, time_of("round trip", HT_AXIS_ROW(t, "on", WAITS)->round_trip, work));
  expect_counted(t, work, 1);
}

// Many large graphs would fill a launch queue.

// This measures the host's time to launch a graph with a chain of kernels, and to learn that it has
// run.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(graph_launch) {
  const size_t kernels = ht_axis_number(t, "kernels");
  counted *work = new_ticker(t);
  hipGraph_t graph;
  HT_SETUP(hipStreamBeginCapture(work->stream, hipStreamCaptureModeGlobal));
  for (size_t i = 0; i < kernels; i++) HT_SETUP(launch_tick(&work->job, work->stream));
  HT_SETUP(hipStreamEndCapture(work->stream, &graph));
  HT_SETUP(hipGraphInstantiate(&work->graph, graph, NULL, NULL, 0));
  ht_measure_on_host(t, time_of("round trip", wait_for_stream, work));
  expect_counted(t, work, kernels);
  HT_SETUP(hipGraphExecDestroy(work->graph));
  HT_SETUP(hipGraphDestroy(graph));
}

// A runtime has copied registered memory back and forth around kernels that never touched it.

// This measures a launch and its wait with and without 256 MiB of registered memory that the kernel
// never touches. Taking 4 times as long with it is a cliff.
// Source: the factor is hiptest's own bound. A cliff does not fail the run.
HT_SCENARIO(launch_beside_registered_memory) {
  const block host = new_block(t, HT_PAGEABLE, 256 << 20);
  counted *work = new_ticker(t);
  HT_SETUP(hipHostRegister(host.ptr, host.size, hipHostRegisterDefault));
  ht_measure_on_host(t, time_of("registered", wait_for_stream, work));
  HT_SETUP(hipHostUnregister(host.ptr));
  ht_measure_on_host(t, time_of("not registered", wait_for_stream, work));
  ht_flag_cliff(t, 4);
  expect_counted(t, work, 1);
  expect_pattern(t, host, host.seed);
}

// This measures the rate of atomicAdd, with the same adds spread over fewer or more cells.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(atomic_contention) {
  const count_job job = {
      .cells = ht_axis_number(t, "cells"), .blocks = 1024, .rounds = compute_units(t) / 16 + 1};
  const size_t adds = (size_t)job.blocks * COUNT_THREADS * job.rounds;
  counted *work = new_counted(t, job, launch_contend);
  ht_measure(t, work->stream,
             (ht_workload){"atomicAdd", "Gadds/s", (double)adds / 1e9, .launch = launch,
                           .argument = work});
  expect_counted(t, work, adds / job.cells);
}

// This measures the rate at which a kernel's threads call malloc and free.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(device_heap) {
  const size_t threads = ht_axis_number(t, "threads");
  counted *work =
      new_counted(t, (count_job){.cells = 1, .blocks = threads / COUNT_THREADS}, launch_use_heap);
  ht_measure(t, work->stream,
             (ht_workload){"malloc and free", "Mpairs/s", (double)threads / 1e6, .launch = launch,
                           .argument = work});
  expect_counted(t, work, threads);
}
