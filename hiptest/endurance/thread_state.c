#include <pthread.h>
#include <time.h>

#include "hiptest/endurance/kit/board.h"
#include "hiptest/memory/allocation/allocators.h"

// These make no check, so that no thread leaves the others at a barrier. Reading gives -1 for a
// call that failed, and 0 in a new thread.
typedef struct {
  const char *name, *functions;
  int values;
  void (*set)(ht_test *t, int value);
  int (*take)(ht_test *t);
} state_kind;

static void cause_error(ht_test *t, int value) {
  (void)t;
  if (value == 1) (void)hipSetDevice(-1);
  if (value == 2) (void)hipMalloc(NULL, 1);
  (void)hipPeekAtLastError();
}

static int take_error(ht_test *t) {
  (void)t;
  const hipError_t peeked = hipPeekAtLastError(), error = hipGetLastError();
  if (peeked != error) return -1;
  return error == hipSuccess              ? 0
         : error == hipErrorInvalidDevice ? 1
         : error == hipErrorInvalidValue  ? 2
                                          : -1;
}

static void set_mode(ht_test *t, int value) {
  (void)t, (void)hipThreadExchangeStreamCaptureMode(&(hipStreamCaptureMode){value});
}

static int take_mode(ht_test *t) {
  (void)t;
  hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
  return hipThreadExchangeStreamCaptureMode(&mode) ? -1 : (int)mode;
}

static void begin_capture(ht_test *t, int value) {
  (void)t;
  if (value) (void)hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeThreadLocal);
}

static int end_capture(ht_test *t) {
  (void)t;
  hipStreamCaptureStatus status = hipStreamCaptureStatusInvalidated;
  hipGraph_t graph = NULL;
  if (hipStreamIsCapturing(hipStreamPerThread, &status)) return -1;
  if (status == hipStreamCaptureStatusNone) return 0;
  return hipStreamEndCapture(hipStreamPerThread, &graph) || hipGraphDestroy(graph) ? -1 : 1;
}

static void choose_device(ht_test *t, int value) {
  (void)hipSetDevice(ht_device(t, value));
}

static int take_device(ht_test *t) {
  int device = -1;
  void *ptr = NULL;
  hipPointerAttribute_t attributes = {.device = -1};
  if (hipGetDevice(&device) || hipMalloc(&ptr, 1) || hipPointerGetAttributes(&attributes, ptr) ||
      hipFree(ptr) || attributes.device != device)
    return -1;
  return device == ht_device(t, 1);
}

typedef struct {
  const state_kind *kind;
  size_t shift, threads, arrivals;
  pthread_mutex_t lock;
  pthread_cond_t all_here;
} gathering;

// A barrier with a deadline, which pthread's lacks.
static void meet(ht_test *t, gathering *all) {
  const struct timespec deadline = {.tv_sec = time(NULL) + 1 + (time_t)ht_scale_time(t, 30)};
  int error = 0;
  pthread_mutex_lock(&all->lock);
  const size_t full = (all->arrivals / all->threads + 1) * all->threads;
  if (++all->arrivals == full) pthread_cond_broadcast(&all->all_here);
  while (all->arrivals < full && !error)
    error = pthread_cond_timedwait(&all->all_here, &all->lock, &deadline);
  pthread_mutex_unlock(&all->lock);
  if (error) ht_fail(HT_HERE, "a call on another thread has not returned");
}

static void set_and_take(ht_test *t, size_t thread, void *shared) {
  gathering *all = shared;
  const state_kind *kind = all->kind;
  const int value = (int)((thread + all->shift) % kind->values), at_first = kind->take(t);
  meet(t, all);
  kind->set(t, value);
  meet(t, all);
  // Those that have set nothing look first, while all the others still hold their values.
  int found = value ? -1 : kind->take(t);
  meet(t, all);
  if (value) found = kind->take(t);
  // For the thread that comes after it. A capture has to be ended.
  if (kind->set != begin_capture) kind->set(t, value);
  HT_EXPECT_EQ(at_first, 0);
  HT_EXPECT_EQ(found, value);
}

// The last error, the capture mode, the per-thread stream and the device stay with their thread,
// however many threads there are. A new thread inherits none from an old one.
// Source: HIP's header, on hipGetLastError, hipThreadExchangeStreamCaptureMode, hipStreamPerThread
// and hipSetDevice.
HT_SCENARIO(state_stays_in_thread) {
  static const state_kind KINDS[] = {
      {"last_error", "hipGetLastError,hipPeekAtLastError", 3, cause_error, take_error},
      {"capture_mode", "hipThreadExchangeStreamCaptureMode", 3, set_mode, take_mode},
      {"own_stream", "hipStreamBeginCapture,hipStreamIsCapturing", 2, begin_capture, end_capture},
      {"device", "hipSetDevice,hipGetDevice", 2, choose_device, take_device}};
  gathering all = {.kind = HT_AXIS_ROW(t, "state", KINDS),
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .all_here = PTHREAD_COND_INITIALIZER};
  ht_subject(t, "%s", all.kind->functions);
  // A lone thread tries each value first, so that a missing function leaves none waiting.
  const size_t crowds[] = {1, 1, 1, 2, 3, by_effort(t, 5, 270, 1100), 7};
  for (; all.shift < HT_COUNT(crowds); all.shift++) {
    ht_variant(t, "%zu threads", crowds[all.shift]);
    all.threads = crowds[all.shift];
    all.arrivals = 0;
    ht_threads(t, all.threads, set_and_take, &all);
    HT_EXPECT(all.kind->take(t) == 0, "the main thread's state has changed");
  }
  expect_runtime_works(t);
}
