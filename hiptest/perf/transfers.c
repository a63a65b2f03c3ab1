// Copies between the host and a device, and between devices.
#include "hiptest/perf/bench.h"

typedef struct {
  block to, from;
  hipMemcpyKind kind;
} transfer;

static transfer new_transfer(ht_test *t, ht_memory to, ht_memory from, size_t size) {
  return (transfer){new_block(t, to, size), new_block(t, from, size),
                    to == HT_DEVICE ? hipMemcpyHostToDevice : hipMemcpyDeviceToHost};
}

static hipError_t copy_async(const void *argument, hipStream_t stream) {
  const transfer *job = argument;
  return hipMemcpyAsync(job->to.ptr, job->from.ptr, job->to.size, job->kind, stream);
}

static hipError_t copy_and_wait(const void *argument, hipStream_t stream) {
  const hipError_t status = copy_async(argument, stream);
  return status == hipSuccess ? hipStreamSynchronize(stream) : status;
}

typedef struct {
  transfer up, down;
  hipStream_t second;
  hipEvent_t fork, join;
} duplex;

static hipError_t copy_both_ways(const void *argument, hipStream_t stream) {
  const duplex *job = argument;
  hipError_t status = hipEventRecord(job->fork, stream);
  if (status == hipSuccess) status = hipStreamWaitEvent(job->second, job->fork, 0);
  if (status == hipSuccess) status = copy_async(&job->down, job->second);
  if (status == hipSuccess) status = hipEventRecord(job->join, job->second);
  if (status == hipSuccess) status = copy_async(&job->up, stream);
  return status == hipSuccess ? hipStreamWaitEvent(stream, job->join, 0) : status;
}

// A small copy is all latency, so its figure is a time.
static ht_workload describe(const char *name, size_t bytes, launcher *launch, const void *job) {
  return bytes < 1 << 20 ? time_of(name, launch, job) : bandwidth_of(name, bytes, launch, job);
}

// A copy of pageable memory needs the host's help, so the host times it.

// This measures copies between the host and the device: the time of a small one, and the bandwidth
// of a large one.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(transfer_one_way) {
  const ht_memory host = ht_memory_named(t, ht_axis(t, "memory"));
  const size_t size = axis_bytes(t, "size");
  const transfer job = ht_axis_either(t, "direction", "upload", "download")
                           ? new_transfer(t, HT_DEVICE, host, size)
                           : new_transfer(t, host, HT_DEVICE, size);
  if (host == HT_PAGEABLE) {
    ht_measure_on_host(t, describe("copy", size, copy_and_wait, &job));
  } else {
    ht_measure(t, ht_stream(t, "non_blocking"), describe("copy", size, copy_async, &job));
  }
  expect_pattern(t, job.to, job.from.seed);
}

// This measures an upload and a download that run at once. The figure counts the bytes of both
// directions.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(transfer_both_ways) {
  const size_t size = axis_bytes(t, "size");
  const duplex job = {new_transfer(t, HT_DEVICE, HT_PINNED, size),
                      new_transfer(t, HT_PINNED, HT_DEVICE, size), ht_stream(t, "non_blocking"),
                      ht_event(t), ht_event(t)};
  ht_measure(t, ht_stream(t, "non_blocking"), describe("copies", 2 * size, copy_both_ways, &job));
  expect_pattern(t, job.up.to, job.up.from.seed);
  expect_pattern(t, job.down.to, job.down.from.seed);
}

// This measures copies from another device, with peer access enabled.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(transfer_peer) {
  const size_t size = axis_bytes(t, "size");
  HT_SETUP(hipSetDevice(ht_device(t, 1)));
  const block remote = new_block(t, HT_DEVICE, size);
  HT_SETUP(hipSetDevice(ht_device(t, 0)));
  HT_SETUP(hipDeviceEnablePeerAccess(ht_device(t, 1), 0));
  const transfer job = {new_block(t, HT_DEVICE, size), remote, hipMemcpyDeviceToDevice};
  ht_measure(t, ht_stream(t, "non_blocking"), describe("copy", size, copy_async, &job));
  expect_pattern(t, job.to, job.from.seed);
}
