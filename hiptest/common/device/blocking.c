// The host launches two kernels that wait for a counter, which another thread raises after a while.
// If the launches return before that even once, they do not block. The while is several times what
// the same launches have just taken with nothing to wait for, so slowness does not look like
// blocking, and there are several rounds, so neither does a thread that loses its core.
#include "hiptest/common/device/blocking.h"

#include <pthread.h>
#include <time.h>

#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/device/harness_kernels.h"
#include "hiptest/common/device/waiting.h"
#include "hiptest/common/sampling.h"

enum { ROUNDS = 8, MARGIN = 3 };
static const double LEAST_HOLD_SECONDS = 0.004;

// For a host that cannot raise the counter.
static const double KERNEL_SECONDS = 8;

typedef struct {
  hipStream_t stream;
  unsigned *counter;
  const unsigned *counter_on_device;
  unsigned ticket;
  double kernel_seconds;
  double deadline;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  bool has_returned;
} trial;

// The second launch is for a runtime that waits before it queues a kernel, and not after.
static hipError_t launch_two(const trial *self) {
  hipError_t status = hipSuccess;
  for (int i = 0; i < 2 && status == hipSuccess; i++) {
    status =
        ht_launch_gate(self->counter_on_device, self->ticket, self->kernel_seconds, self->stream);
  }
  return status;
}

static void *raise_counter(void *argument) {
  trial *self = argument;
  const struct timespec deadline = ht_timespec_of(self->deadline);
  pthread_mutex_lock(&self->lock);
  while (!self->has_returned && !pthread_cond_timedwait(&self->changed, &self->lock, &deadline)) {
  }
  pthread_mutex_unlock(&self->lock);
  __atomic_store_n(self->counter, self->ticket, __ATOMIC_RELEASE);
  return NULL;
}

static hipError_t try_once(const ht_test *t, trial *self, bool *was_held) {
  const double start = ht_now();
  hipError_t status = launch_two(self);
  const double unheld = ht_now() - start;
  if (status != hipSuccess) return status;

  self->ticket++;
  self->has_returned = false;
  self->deadline = ht_now() + MARGIN * unheld + ht_scale_time(t, LEAST_HOLD_SECONDS);
  pthread_t raiser;
  if (pthread_create(&raiser, NULL, raise_counter, self)) return hipErrorOutOfMemory;
  status = launch_two(self);
  *was_held = __atomic_load_n(self->counter, __ATOMIC_ACQUIRE) == self->ticket;
  pthread_mutex_lock(&self->lock);
  self->has_returned = true;
  pthread_mutex_unlock(&self->lock);
  pthread_cond_signal(&self->changed);
  pthread_join(raiser, NULL);
  return status == hipSuccess ? hipStreamSynchronize(self->stream) : status;
}

hipError_t ht_try_launches(const ht_test *t, hipStream_t stream, unsigned *counter,
                           const unsigned *counter_on_device, bool *they_block) {
  trial self = {.stream = stream,
                .counter_on_device = counter_on_device,
                .ticket = *counter,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .kernel_seconds = ht_scale_time(t, KERNEL_SECONDS)};
  self.counter = counter;
  ht_init_monotonic_condition(&self.changed);

  // Waiting for any stream would break a capture in global mode.
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  const bool relaxed = hipThreadExchangeStreamCaptureMode(&mode) == hipSuccess;
  hipError_t status = hipSuccess;
  *they_block = true;
  for (int round = 0; round < ROUNDS && *they_block && status == hipSuccess; round++)
    status = try_once(t, &self, they_block);
  if (relaxed) (void)hipThreadExchangeStreamCaptureMode(&mode);
  pthread_cond_destroy(&self.changed);
  return status;
}
