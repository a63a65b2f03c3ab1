#include "hiptest/common/preload.h"

#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/device/gate_state.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(ht_kernel_entry *) newest;
static const ht_kernel_entry *newest_loaded[HT_MAX_DEVICES];

void ht_kernel_enrol(ht_kernel_entry *entry) {
  pthread_mutex_lock(&lock);
  entry->older = newest;
  newest = entry;
  pthread_mutex_unlock(&lock);
}

const ht_kernel_entry *ht_newest_kernel(void) {
  return atomic_load_explicit(&newest, memory_order_acquire);
}

void ht_preload_kernels(ht_test *t) {
  int device;
  HT_SETUP(hipGetDevice(&device));
  pthread_mutex_lock(&lock);
  for (const ht_kernel_entry *entry = newest; entry != newest_loaded[device];
       entry = entry->older) {
    // A kernel that cannot load may be another family's. Its own launch reports that.
    hipFuncAttributes attributes;
    if (hipFuncGetAttributes(&attributes, entry->kernel) != hipSuccess) (void)hipGetLastError();
  }
  newest_loaded[device] = newest;
  pthread_mutex_unlock(&lock);
}
