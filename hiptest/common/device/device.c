#include "hiptest/common/device.h"

#include "hiptest/common/api/ledger.h"
#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/journal/journal.h"

int ht_device(ht_test *t, int index) {
  if (index < 0 || index > (ht_has_need(t, "device-count-2") ? 1 : 0)) {
    HT_CANNOT_RUN("the scenario uses device %d, which its `needs` do not ask for", index);
  }
  return t->request->devices[index];
}

int ht_attribute(ht_test *t, hipDeviceAttribute_t attribute) {
  int value = 0;
  HT_SETUP(hipDeviceGetAttribute(&value, attribute, ht_device(t, 0)));
  return value;
}

static void destroy_stream(void *stream) {
  ht_test *t = ht_current_frame()->test;
  HT_SETUP(hipStreamDestroy(stream));
}

hipStream_t ht_stream(ht_test *t, const char *kind) {
  enum { CREATED, NON_BLOCKING, PER_THREAD, LEGACY, BACKGROUND };
  static const char *const KINDS[] = {"created", "non_blocking", "per_thread", "null",
                                      "background"};
  const size_t index = ht_find_row(t, "stream kind", kind, KINDS, sizeof *KINDS, HT_COUNT(KINDS));
  if (index == PER_THREAD) return hipStreamPerThread;
  if (index == LEGACY) return NULL;
  hipStream_t stream;
  if (index == BACKGROUND) {
    int lowest, highest;
    HT_SETUP(hipDeviceGetStreamPriorityRange(&lowest, &highest));
    HT_SHOWN_SETUP(hipStreamCreateWithPriority(&stream, hipStreamNonBlocking, lowest));
  } else {
    HT_SHOWN_SETUP(hipStreamCreateWithFlags(
        &stream, index == CREATED ? hipStreamDefault : hipStreamNonBlocking));
  }
  ht_defer(t, destroy_stream, stream);
  return stream;
}

static void destroy_event(void *event) {
  ht_test *t = ht_current_frame()->test;
  HT_SETUP(hipEventDestroy(event));
}

hipEvent_t ht_event(ht_test *t) {
  hipEvent_t event;
  HT_SHOWN_SETUP(hipEventCreate(&event));
  ht_defer(t, destroy_event, event);
  return event;
}

void ht_own_pool(ht_test *t, hipMemPool_t pool) {
  if (!ht_ledger_entrust(HT_RESOURCE_POOL, pool)) HT_CANNOT_RUN("the scenario has no such pool");
}
