#include "hiptest/reference/core/runtime.h"

#include <search.h>
#include <stdio.h>
#include <unistd.h>

#include "hiptest/reference/core/support.h"

pthread_mutex_t runtime_lock = PTHREAD_MUTEX_INITIALIZER;
settings runtime_settings;
_Atomic hipError_t kernel_failure;

static pthread_once_t started = PTHREAD_ONCE_INIT;
static hipError_t start_status;
static void *live_handles;

static void start_runtime(void) {
  char error[256];
  if (!settings_read(&runtime_settings, error, sizeof error)) {
    fprintf(stderr, "hip reference: %s\n", error);
    start_status = hipErrorNotInitialized;
  } else if (runtime_settings.device_count == 0) {
    start_status = hipErrorNoDevice;
  } else if (runtime_settings.start_milliseconds) {
    usleep((useconds_t)runtime_settings.start_milliseconds * 1000);
  }
}

bool api_enter(void) {
  pthread_once(&started, start_runtime);
  if (start_status != hipSuccess) return false;
  pthread_mutex_lock(&runtime_lock);
  return true;
}

hipError_t api_leave(hipError_t status) {
  pthread_mutex_unlock(&runtime_lock);
  return record_status(kernel_failure != hipSuccess ? kernel_failure : status);
}

hipError_t api_refuse(void) {
  return record_status(start_status);
}

void handle_open(handle_kind *object, handle_kind kind) {
  *object = kind;
  must_have(tsearch(object, &live_handles, compare_addresses));
}

void handle_close(handle_kind *object) {
  tdelete(object, &live_handles, compare_addresses);
}

bool handle_is(const void *object, handle_kind kind) {
  return object && tfind(object, &live_handles, compare_addresses) &&
         *(const handle_kind *)object == kind;
}

hipError_t hipInit(unsigned flags) {
  return API_CALL(flags == 0 ? hipSuccess : hipErrorInvalidValue);
}

static hipError_t get_version(int *version, int value) {
  if (!version) return record_status(hipErrorInvalidValue);
  *version = value;
  return record_status(hipSuccess);
}

hipError_t hipRuntimeGetVersion(int *version) {
  return get_version(version, HIP_VERSION);
}

hipError_t hipDriverGetVersion(int *version) {
  pthread_once(&started, start_runtime);
  const int chosen = runtime_settings.driver_version;
  return get_version(version, chosen ? chosen : HIP_VERSION);
}
