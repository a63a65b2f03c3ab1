// How fast threads read shared memory. A figure counts the bytes that threads read, and not the
// writes that set the array up.
#include "hiptest/perf/bench.h"
#include "hiptest/perf/shared_read_kernels.h"

enum { LAUNCHES = 1000 };

static const struct {
  const char *name;
  size_t bytes;
} OUTPUTS[] = {{"256k", 256 << 10}, {"1m", 1 << 20}, {"4m", 4 << 20}, {"16m", 16 << 20}};

static void measure(ht_test *t, ht_buffer *sums, size_t bytes_per_thread, ht_workload workload) {
  const size_t threads = sums->width / sizeof(uint32_t);
  workload.name = ht_axis(t, "kernel");
  workload.unit = "GB/s";
  workload.work = (double)(threads * bytes_per_thread) / 1e9;
  workload.launches = LAUNCHES;
  ht_measure(t, ht_stream(t, "non_blocking"), workload);
  HT_EXPECT_MODEL(sums);
}

static void read_floats(ht_test *t, bool is_strided) {
  const size_t threads = HT_AXIS_ROW(t, "output", OUTPUTS)->bytes / sizeof(float);
  ht_buffer *sums = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, threads * sizeof(float));
  for (size_t i = 0; i < threads; i++) {
    const size_t sum =
        is_strided ? STRIDED_READS * (i % READ_THREADS) : BROADCAST_READS * (READ_THREADS - 1) / 2;
    ((float *)sums->model)[i] = (float)sum;
  }
  // A broadcast serves a whole warp from one bank, so the banks do not limit its figure.
  const read_job job = {.sums = sums->ptr, .blocks = threads / READ_THREADS};
  measure(t, sums, (is_strided ? STRIDED_READS : BROADCAST_READS) * sizeof(float),
          (ht_workload){.launch = is_strided ? launch_strided : launch_broadcast,
                        .argument = &job,
                        .limit = is_strided ? shared_memory_limit(t) : 0});
}

static void model_peak(uint32_t *sums, const read_job *job) {
  uint32_t round_from[PEAK_THREADS] = {0};
  for (unsigned start = 0; start < PEAK_THREADS; start++) {
    for (unsigned word = 0; word < PEAK_READS * 4; word++) {
      round_from[start] += peak_word(start + word / 4 * PEAK_STRIDE, word % 4);
    }
  }
  for (unsigned thread = 0; thread < PEAK_THREADS; thread++) {
    uint32_t sum = 0;
    for (unsigned round = 0; round < job->rounds; round++) {
      sum += round_from[peak_start(thread, round)];
    }
    for (size_t i = 0; i < job->blocks; i++) sums[i * PEAK_THREADS + thread] = sum;
  }
}

// Every compute unit gets the same work, and a large device gets longer launches.
static void read_at_peak(ht_test *t) {
  const unsigned units = compute_units(t);
  read_job job = {.blocks = 2 * units, .rounds = 16 * units};
  ht_buffer *sums = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, job.blocks * PEAK_THREADS * 4);
  job.sums = sums->ptr;
  model_peak((uint32_t *)sums->model, &job);
  measure(t, sums, job.rounds * PEAK_READS * 16,
          (ht_workload){.launch = launch_peak,
                        .argument = &job,
                        .limit = shared_memory_limit(t),
                        .is_device_bound = true});
}

// This measures how fast threads read shared memory. A broadcast has no limit.
// Source: the limit is compute units x 128 bytes x clock, and is known for NVIDIA's Hopper only.
HT_SCENARIO(shared_read) {
  if (ht_axis_is(t, "output", "fitted")) {
    HT_AXIS_VALUES(t, "kernel", "peak");
    read_at_peak(t);
  } else {
    read_floats(t, ht_axis_either(t, "kernel", "strided", "broadcast"));
  }
}
