// A stream's writes of words in memory, and its waits for them.
#include <string.h>
#include <unistd.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/memory/allocation.h"
#include "hiptest/reference/stream/stream.h"

enum { MAX_STEPS = 255, POLL_MICROSECONDS = 50, MAX_POLLS = 10 * 1000 * 1000 };

typedef struct {
  bool is_wait;
  size_t size;
  void *address;
  uint64_t value;
  unsigned condition;
  uint64_t mask;
} step;

typedef struct {
  size_t count;
  step steps[];
} batch;

static bool is_satisfied(const step *wait) {
  const uint64_t word =
      wait->mask & (wait->size == 4 ? __atomic_load_n((uint32_t *)wait->address, __ATOMIC_ACQUIRE)
                                    : __atomic_load_n((uint64_t *)wait->address, __ATOMIC_ACQUIRE));
  switch (wait->condition) {
    case hipStreamWaitValueGte:
      return word >= wait->value;
    case hipStreamWaitValueEq:
      return word == wait->value;
    case hipStreamWaitValueAnd:
      return word & wait->value;
    default:
      return ~(word | wait->value) & wait->mask;
  }
}

static void run_step(const step *next) {
  if (next->is_wait) {
    for (int polls = 0; !is_satisfied(next); polls++) {
      if (polls == MAX_POLLS) fatal("a stream waits for a value that nobody writes");
      usleep(POLL_MICROSECONDS);
    }
  } else if (next->size == 4) {
    __atomic_store_n((uint32_t *)next->address, (uint32_t)next->value, __ATOMIC_RELEASE);
  } else {
    __atomic_store_n((uint64_t *)next->address, next->value, __ATOMIC_RELEASE);
  }
}

static void run_batch(void *attached) {
  const batch *all = attached;
  for (size_t i = 0; i < all->count; i++) run_step(&all->steps[i]);
}

static hipError_t check_step(const step *wanted) {
  memory_kind kind;
  TRY(classify_range(wanted->address, wanted->size, &kind));
  const bool is_valid = kind != MEMORY_PAGEABLE && (uintptr_t)wanted->address % wanted->size == 0 &&
                        wanted->condition <= hipStreamWaitValueNor;
  return is_valid ? hipSuccess : hipErrorInvalidValue;
}

static hipError_t operation_for_steps(const step *steps, size_t count, operation *work) {
  for (size_t i = 0; i < count; i++) TRY(check_step(&steps[i]));
  batch *all = operation_for_host(work, run_batch, sizeof *all + count * sizeof *steps);
  all->count = count;
  memcpy(all->steps, steps, count * sizeof *steps);
  return hipSuccess;
}

static hipError_t submit_steps(hipStream_t handle, const step *steps, size_t count) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  operation work;
  TRY(operation_for_steps(steps, count, &work));
  stream_submit(queue, work);
  return hipSuccess;
}

// HIP ignores the flags of a write.
hipError_t hipStreamWriteValue32(hipStream_t stream_handle, void *ptr, uint32_t value,
                                 unsigned flags) {
  (void)flags;
  const step only = {.size = sizeof value, .address = ptr, .value = value};
  return API_CALL(submit_steps(stream_handle, &only, 1));
}

hipError_t hipStreamWriteValue64(hipStream_t stream_handle, void *ptr, uint64_t value,
                                 unsigned flags) {
  (void)flags;
  const step only = {.size = sizeof value, .address = ptr, .value = value};
  return API_CALL(submit_steps(stream_handle, &only, 1));
}

hipError_t hipStreamWaitValue32(hipStream_t stream_handle, void *ptr, uint32_t value,
                                unsigned flags, uint32_t mask) {
  const step only = {true, sizeof value, ptr, value, flags, mask};
  return API_CALL(submit_steps(stream_handle, &only, 1));
}

hipError_t hipStreamWaitValue64(hipStream_t stream_handle, void *ptr, uint64_t value,
                                unsigned flags, uint64_t mask) {
  const step only = {true, sizeof value, ptr, value, flags, mask};
  return API_CALL(submit_steps(stream_handle, &only, 1));
}

#if HAS_VALUE_BATCHES
// A wait and a write are laid out alike.
static hipError_t read_step(const hipStreamBatchMemOpParams *given, step *result) {
  const hipStreamBatchMemOpType type = given->operation;
  const bool is_wait = type == hipStreamMemOpWaitValue32 || type == hipStreamMemOpWaitValue64;
  const bool is_wide = type == hipStreamMemOpWaitValue64 || type == hipStreamMemOpWriteValue64;
  if (!is_wait && !is_wide && type != hipStreamMemOpWriteValue32) return hipErrorInvalidValue;
  *result = (step){.is_wait = is_wait,
                   .size = is_wide ? 8 : 4,
                   .address = given->waitValue.address,
                   .value = is_wide ? given->waitValue.value64 : given->waitValue.value,
                   .condition = is_wait ? given->waitValue.flags : 0,
                   .mask = is_wide ? UINT64_MAX : UINT32_MAX};
  return hipSuccess;
}

hipError_t operation_for_batch(const hipStreamBatchMemOpParams *given, size_t count, unsigned flags,
                               operation *work) {
  if (!given || count == 0 || count > MAX_STEPS || flags != 0) return hipErrorInvalidValue;
  step steps[MAX_STEPS];
  for (size_t i = 0; i < count; i++) TRY(read_step(&given[i], &steps[i]));
  return operation_for_steps(steps, count, work);
}

static hipError_t submit_batch(hipStream_t handle, const hipStreamBatchMemOpParams *given,
                               size_t count, unsigned flags) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  operation work;
  TRY(operation_for_batch(given, count, flags, &work));
  stream_submit(queue, work);
  return hipSuccess;
}

hipError_t hipStreamBatchMemOp(hipStream_t stream_handle, unsigned count,
                               hipStreamBatchMemOpParams *paramArray, unsigned flags) {
  return API_CALL(submit_batch(stream_handle, paramArray, count, flags));
}
#endif
