#include "hiptest/stream/kit/word.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { DEADLINE_MILLISECONDS = 2000 };

struct word {
  uint64_t *address;
  uint64_t ends_wait;
  double deadline;
  atomic_bool is_over, has_expired;
  pthread_t keeper;
};

// HIP's header asks for signal memory. CUDA has none, and takes any memory that the device can
// address.
#ifdef __HIP_PLATFORM_NVIDIA__
#define ALLOCATE(address) hipHostMalloc(address, 8, hipHostMallocMapped)
#define FREE(address) hipHostFree(address)
#else
#define ALLOCATE(address) hipExtMallocWithFlags(address, 8, hipMallocSignalMemory)
#define FREE(address) hipFree(address)
#endif

static void free_memory(void *address) {
  (void)FREE(address);
}

// It goes on storing, in case a late store of the scenario's takes the value away again.
static void *keep_deadline(void *argument) {
  word *w = argument;
  for (size_t waited = 0; !w->is_over; waited++) {
    sleep_milliseconds(1);
    if ((double)waited < w->deadline) continue;
    w->has_expired = true;
    word_store(w, w->ends_wait);
  }
  return NULL;
}

static void dismiss_keeper(void *argument) {
  word *w = argument;
  w->is_over = true;
  pthread_join(w->keeper, NULL);
}

word *word_new(ht_test *t, uint64_t first, uint64_t ends_wait) {
  if (ht_launches_block(t)) ht_skip(t, "launches block, so no work can be queued behind a wait");
  word *w = ht_alloc(t, 1, sizeof *w);
  HT_SETUP(ALLOCATE((void **)&w->address));
  if (!w->address) HT_CANNOT_RUN("allocating a word succeeded, and gave none");
  ht_defer(t, free_memory, w->address);
  word_store(w, first);
  w->ends_wait = ends_wait;
  w->deadline = ht_scale_time(t, DEADLINE_MILLISECONDS);
  const int error = pthread_create(&w->keeper, NULL, keep_deadline, w);
  if (error) HT_CANNOT_RUN("cannot start a word's thread: %s", strerror(error));
  ht_defer(t, dismiss_keeper, w);
  return w;
}

void *word_address(const word *w) {
  return w->address;
}

void word_store(word *w, uint64_t value) {
  __atomic_store_n(w->address, value, __ATOMIC_SEQ_CST);
}

void word_expect_holds(ht_test *t, const word *w, ht_buffer *result) {
  sleep_milliseconds(ht_scale_time(t, 1));
  HT_EXPECT(!w->has_expired, "the host was blocked behind a stream's wait for a value");
  HT_EXPECT_UNTOUCHED(result);
}

void word_expect_passed(ht_test *t, word *w, hipStream_t stream, ht_buffer *result) {
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT(!w->has_expired, "the stream still waited for its value after %g ms", w->deadline);
  w->is_over = true;
  HT_EXPECT_MODEL(result);
}

hipError_t write_value(size_t bits, hipStream_t stream, void *ptr, uint64_t value) {
  return bits == 32 ? hipStreamWriteValue32(stream, ptr, (uint32_t)value, 0)
                    : hipStreamWriteValue64(stream, ptr, value, 0);
}

hipError_t wait_value(size_t bits, hipStream_t stream, void *ptr, uint64_t value,
                      unsigned condition, uint64_t mask) {
  return bits == 32 ? hipStreamWaitValue32(stream, ptr, (uint32_t)value, condition, (uint32_t)mask)
                    : hipStreamWaitValue64(stream, ptr, value, condition, mask);
}

// The 32-bit value is the low half of the 64-bit one, and a wait is laid out like a write.
hipStreamBatchMemOpParams batch_write(size_t bits, void *ptr, uint64_t value) {
  hipStreamBatchMemOpParams step;
  memset(&step, 0, sizeof step);
  step.writeValue.operation = bits == 32 ? hipStreamMemOpWriteValue32 : hipStreamMemOpWriteValue64;
  step.writeValue.address = (hipDeviceptr_t)ptr;
  step.writeValue.value64 = bits == 32 ? (uint32_t)value : value;
  return step;
}

hipStreamBatchMemOpParams batch_wait(size_t bits, void *ptr, uint64_t value, unsigned condition) {
  hipStreamBatchMemOpParams step = batch_write(bits, ptr, value);
  step.waitValue.operation = bits == 32 ? hipStreamMemOpWaitValue32 : hipStreamMemOpWaitValue64;
  step.waitValue.flags = condition;
  return step;
}

void model_value(ht_buffer *buffer, size_t offset, size_t bits, uint64_t value) {
  memcpy(buffer->model + offset, &value, bits / 8);
}
