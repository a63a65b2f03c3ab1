// Device memory's bandwidth and latency.
#include "hiptest/perf/bench.h"
#include "hiptest/perf/memory_kernels.h"

// With 132 compute units an array is 1 GiB, many times any cache.
enum { BYTES_PER_UNIT = 8 << 20 };

static hipError_t runtime_copy(const void *argument, hipStream_t stream) {
  const stream_job *job = argument;
  return hipMemcpyAsync(job->out, job->a, job->size, hipMemcpyDeviceToDevice, stream);
}

// Reading leaves no trace while all is well, so one more launch has to find a spoilt word.
static void expect_last_word_is_read(ht_test *t, stream_job job, hipStream_t stream) {
  ht_buffer *mismatch = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(uint32_t));
  ht_model_fill(ht_whole(mismatch), 0);
  ht_write_model(mismatch);
  ht_buffer *last = ht_buffer_view(t, (char *)job.a + job.size - sizeof(uint32_t),
                                   (ht_buffer_spec){HT_DEVICE, .width = sizeof(uint32_t)});
  *(uint32_t *)last->model = ~pattern_word(job.seed, job.size / sizeof(uint32_t) - 1);
  ht_write_model(last);
  job.out = mismatch->ptr;
  HT_OK(launch_read(&job, stream));
  HT_OK(hipStreamSynchronize(stream));
  *(uint32_t *)mismatch->model = 1;
  HT_EXPECT_MODEL(mismatch);
}

// This measures the bandwidth of device memory. A figure counts the bytes of each array that is
// read or written, and may not exceed the hardware's limit.
// Source: the limit is 2 x memory clock x bus width, from the device's attributes, on NVIDIA only.
HT_SCENARIO(device_bandwidth) {
  static const struct kernel {
    const char *name;
    launcher *launch;
    size_t reads, writes;
  } KERNELS[] = {{"read", launch_read, 1, 0},
                 {"write", launch_write, 0, 1},
                 {"copy", launch_copy, 1, 1},
                 {"triad", launch_triad, 2, 1},
                 {"runtime_copy", runtime_copy, 1, 1}};
  const struct kernel *kernel = HT_AXIS_ROW(t, "kernel", KERNELS);
  const size_t size = compute_units(t) * (size_t)BYTES_PER_UNIT;
  const block out = new_block(t, HT_DEVICE, kernel->writes ? size : 4);
  const block a = new_block(t, HT_DEVICE, kernel->reads > 0 ? size : 4);
  const block b = new_block(t, HT_DEVICE, kernel->reads > 1 ? size : 4);
  const stream_job job = {out.ptr, a.ptr, b.ptr, size, a.seed};

  ht_workload workload =
      bandwidth_of(kernel->name, (kernel->reads + kernel->writes) * size, kernel->launch, &job);
  workload.limit = device_memory_limit(t);
  workload.is_device_bound = true;
  hipStream_t stream = ht_stream(t, "non_blocking");
  ht_measure(t, stream, workload);
  expect_pattern(t, out,
                 !kernel->writes     ? out.seed
                 : kernel->reads > 1 ? a.seed + TRIAD_FACTOR * b.seed
                                     : a.seed);
  if (!kernel->writes) expect_last_word_is_read(t, job, stream);
}

// One thread follows a chain through the lines of a working set, so each load waits for the last.

// This measures the time of one load from device memory, in working sets of several sizes.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(device_latency) {
  const size_t size = axis_bytes(t, "working_set");
  ht_buffer *state = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 2 * sizeof(uint32_t));
  ht_model_fill(ht_whole(state), 0);
  ht_write_model(state);
  const chase_job job = {new_block(t, HT_DEVICE, size).ptr, size / LINE_BYTES, state->ptr};
  HT_SETUP(launch_link_chain(&job));
  HT_SETUP(hipStreamSynchronize(NULL));

  // Where the pages fall in the caches differs from run to run, so this is not taken to be steady.
  ht_measure(
      t, ht_stream(t, "non_blocking"),
      (ht_workload){"load", "ns", 1e9 / CHASE_STEPS, .launch = launch_chase, .argument = &job});

  const uint32_t *reached = ht_read_payload(state);
  uint32_t line = 0;
  for (size_t step = reached[1] * (size_t)CHASE_STEPS % job.lines; step > 0; step--)
    line = next_line(line, job.lines);
  HT_EXPECT(reached[1] > 0, "no launch ran");
  HT_EXPECT_EQ(reached[0], line);
}
