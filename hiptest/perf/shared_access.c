// Shared memory's bandwidth by direction, access width and bank conflicts.
#include "hiptest/perf/bench.h"
#include "hiptest/perf/shared_access_kernels.h"

static void model_sums(uint32_t *sums, const access_job *job) {
  uint32_t round_from[ACCESS_THREADS] = {0};
  for (unsigned start = 0; start < ACCESS_THREADS; start++) {
    for (unsigned i = 0; i < ACCESSES * job->words; i++) {
      round_from[start] += access_word(start + i / job->words * ACCESS_STEP, i % job->words);
    }
  }
  for (unsigned thread = 0; thread < ACCESS_THREADS; thread++) {
    uint32_t sum = 0;
    for (unsigned round = 0; round < (job->writes ? 1 : job->rounds); round++) {
      sum += round_from[access_start(thread, round, job->stride)];
    }
    for (size_t i = 0; i < job->blocks; i++) sums[i * ACCESS_THREADS + thread] = sum;
  }
}

// Every compute unit gets the same work, and a large device gets longer launches.
static void measure_shared_access(ht_test *t, const char *name, access_job job) {
  const unsigned units = compute_units(t);
  job.blocks = 2 * units;
  job.rounds = 64 * units / job.words / job.stride;
  ht_buffer *sums =
      ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, job.blocks * ACCESS_THREADS * sizeof(uint32_t));
  job.sums = sums->ptr;
  model_sums((uint32_t *)sums->model, &job);
  ht_workload workload =
      bandwidth_of(name, sums->width * job.rounds * ACCESSES * job.words, launch_access, &job);
  workload.limit = shared_memory_limit(t) / job.stride;
  workload.is_device_bound = true;
  ht_measure(t, ht_stream(t, "non_blocking"), workload);
  HT_EXPECT_MODEL(sums);
}

// This measures the bandwidth of shared memory for reads and writes of 4, 8 and 16 bytes.
// Source: the limit is compute units x 128 bytes x clock, and is known for NVIDIA's Hopper only.
HT_SCENARIO(shared_width) {
  const bool writes = ht_axis_either(t, "access", "write", "read");
  measure_shared_access(
      t, ht_axis(t, "access"),
      (access_job){.words = ht_axis_number(t, "bytes") / 4, .stride = 1, .writes = writes});
}

// Threads that are `ways` words apart share their banks that many ways, which divides the limit.

// This measures the bandwidth of shared memory under bank conflicts, which divide its limit.
// Source: the limit is compute units x 128 bytes x clock, and is known for NVIDIA's Hopper only.
HT_SCENARIO(shared_conflicts) {
  measure_shared_access(t, "read", (access_job){.words = 1, .stride = ht_axis_number(t, "ways")});
}
