// What allocating and freeing cost the host.
#include "hiptest/memory/allocation/allocators.h"
#include "hiptest/perf/bench.h"

typedef struct {
  const allocator *from;
  size_t size;
} request;

static hipError_t allocate_and_free(const void *argument, hipStream_t stream) {
  (void)stream;
  const request *job = argument;
  void *ptr = NULL;
  const hipError_t status = job->from->allocate(&ptr, job->size);
  return status != hipSuccess ? status : ptr ? job->from->release(ptr) : hipErrorOutOfMemory;
}

// A pool is told to keep its memory, as a program that cares about speed would.

// This measures the host's time to allocate a block and free it.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(allocation_cost) {
  const request job = {chosen_allocator(t), axis_bytes(t, "size")};
  if (ht_axis_is(t, "allocator", "pool")) {
    hipMemPool_t pool;
    HT_SETUP(hipDeviceGetDefaultMemPool(&pool, ht_device(t, 0)));
    HT_SETUP(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &(uint64_t){UINT64_MAX}));
  }
  ht_measure_on_host(t, time_of("allocate and free", allocate_and_free, &job));
  ht_buffer *one_more = allocate_buffer(t, job.from, job.size);
  expect_usable(t, one_more);
  HT_OK(job.from->release(one_more->ptr));
}
