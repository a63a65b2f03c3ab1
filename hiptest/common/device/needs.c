#include "hiptest/common/device/needs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/api/absence.h"
#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"

static bool is_amd(void) {
  return strcmp(HT_BACKEND, "amd") == 0;
}

// A query that fails says nothing about the capability, so the scenario runs and shows the fault.
static bool has(int device, hipDeviceAttribute_t attribute) {
  int value = 0;
  const hipError_t status = hipDeviceGetAttribute(&value, attribute, device);
  return status == hipSuccess ? value != 0
                              : status != hipErrorInvalidValue && status != hipErrorNotSupported;
}

// HIP on CUDA has images, but no attribute for them.
static bool has_images(int device) {
  int value = 0;
  if (hipDeviceGetAttribute(&value, hipDeviceAttributeImageSupport, device) == hipSuccess)
    return value;
  const hipChannelFormatDesc format = {.x = 8, .f = hipChannelFormatKindUnsigned};
  hipArray_t array;
  hipError_t status = hipSetDevice(device);
  if (status == hipSuccess) status = hipMallocArray(&array, &format, 1, 1, hipArrayDefault);
  if (status == hipSuccess) (void)hipFreeArray(array);
  return status != hipErrorNotSupported;
}

// AMD's attribute says whether the link to the host carries atomics, and before HIP 6 the query
// fails. NVIDIA's is about system scope, and its GPUs do atomics on host memory without it.
static bool atomics_reach_host(int device) {
  int value = 0;
  return !is_amd() ||
         hipDeviceGetAttribute(&value, hipDeviceAttributeHostNativeAtomicSupported, device) !=
             hipSuccess ||
         value;
}

// Since CUDA 12 every device can, and the attribute that HIP asks CUDA for has been retired.
static bool streams_wait_for_values(int device) {
  return strcmp(HT_BACKEND, "nvidia") == 0 || has(device, hipDeviceAttributeCanUseStreamWaitValue);
}

// Of every other device, since a scenario may be given any pair.
static bool has_peer(int device) {
  int count = 0, peers = 0;
  (void)hipGetDeviceCount(&count);
  for (int peer = 0; peer < count; peer++) {
    int can = 0;
    if (peer != device) peers += hipDeviceCanAccessPeer(&can, device, peer) != hipSuccess || can;
  }
  return peers > 0 && peers == count - 1;
}

static const struct {
  const char *tag;
  const char *meaning;
} CAPABILITIES[] = {
#define HT_CAPABILITY(tag, meaning, probe) {tag, meaning},
#include "hiptest/common/device/capabilities.def"
#undef HT_CAPABILITY
};

static bool ask(int device, size_t capability) {
  size_t index = 0;
#define HT_CAPABILITY(tag, meaning, probe) \
  if (index++ == capability) return probe;
#include "hiptest/common/device/capabilities.def"
#undef HT_CAPABILITY
  return false;
}

static bool meets(int device, size_t capability) {
  static enum { UNKNOWN, MET, LACKING } answers[HT_MAX_DEVICES][HT_COUNT(CAPABILITIES)];
  if (answers[device][capability] == UNKNOWN) {
    answers[device][capability] = ask(device, capability) ? MET : LACKING;
    (void)hipGetLastError();
  }
  return answers[device][capability] == MET;
}

void ht_probe_capabilities(int device, char *tags, size_t size) {
  // The runner learns from this whether a runtime hangs as it opens a device.
  if (hipSetDevice(device) == hipSuccess) (void)hipDeviceSynchronize();
  tags[0] = '\0';
  for (size_t i = 0; i < HT_COUNT(CAPABILITIES); i++) {
    if (meets(device, i)) ht_append(tags, size, "%s%s", *tags ? "," : "", CAPABILITIES[i].tag);
  }
}

static void note_missing(ht_test *t, const char *tag) {
  snprintf(t->outcome->missing_need, sizeof t->outcome->missing_need, "%s", tag);
}

// `min_hip` is about AMD's releases. CUDA and the reference have versions of their own.
static void check_version(ht_test *t) {
  const ht_family_attribute declared = ht_find_attribute(t->request->attributes, "min_hip");
  const char *min_hip = t->request->min_hip ? t->request->min_hip : declared.text;
  if (!*min_hip || !is_amd()) return;
  char *dot;
  const long major = strtol(min_hip, &dot, 10);
  const long minor = *dot ? strtol(dot + 1, NULL, 10) : 0;
  const int release = ht_runtime_release();
  if (release >= major * 100 + minor) return;
  ht_skip(t, "AMD promises this from HIP %s, and the runtime is %d.%d", min_hip, release / 100,
          release % 100);
}

void ht_check_needs(ht_test *t) {
  const ht_request *request = t->request;
  const int wanted = ht_has_need(t, "device-count-2") ? 2 : 1;
  if (request->device_count < 1) HT_CANNOT_RUN("there is no device");
  if (request->device_count < wanted) {
    note_missing(t, "device-count-2");
    ht_skip(t, "needs two devices, and there is one");
  }
  check_version(t);
  for (size_t i = 0; i < HT_COUNT(CAPABILITIES); i++) {
    if (!ht_has_need(t, CAPABILITIES[i].tag)) continue;
    for (const int *device = request->devices; device < request->devices + wanted; device++) {
      if (meets(*device, i)) continue;
      // A runtime that cannot be asked has not denied the capability.
      if (!ht_runtime.on_hipDeviceGetAttribute) ht_end_for_lack_of(t, "hipDeviceGetAttribute");
      note_missing(t, CAPABILITIES[i].tag);
      ht_skip(t, "device %d has no %s", *device, CAPABILITIES[i].meaning);
    }
  }
}
