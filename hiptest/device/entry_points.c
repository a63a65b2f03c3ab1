// Finding a function by its name (HIP's header). On CUDA, the names are those of CUDA's driver.
#include <string.h>

#include "hiptest/device/plain.h"

#ifdef __HIP_PLATFORM_NVIDIA__
enum { VERSION = 12000 };
#define COUNTER "cuDeviceGetCount"
#define COPIER "cuMemcpy"
#else
enum { VERSION = HIP_VERSION / 100000 };
#define COUNTER "hipGetDeviceCount"
#define COPIER "hipMemcpy"
#endif

// Every kind of look-up numbers these alike, and older headers lack their names.
enum { DEFAULT_STREAM, LEGACY_STREAM, PER_THREAD_STREAM };
enum { FOUND, NOT_FOUND, TOO_NEW };

static bool is_per_thread(ht_test *t) {
  return strstr(ht_axis(t, "by"), "_spt");
}

// `finding` may be null.
static hipError_t look_up(ht_test *t, const char *name, void **address, int flags, int *finding) {
  HT_AXIS_VALUES(t, "by", "address", "address_spt", "entry", "entry_spt");
  ht_address_finding of_address = (ht_address_finding)TOO_NEW;
  ht_entry_finding of_entry = (ht_entry_finding)TOO_NEW;
  const bool by_entry = strstr(ht_axis(t, "by"), "entry");
  const hipError_t status =
      by_entry ? (is_per_thread(t) ? hipGetDriverEntryPoint_spt : hipGetDriverEntryPoint)(
                     name, address, flags, finding ? &of_entry : NULL)
               : (is_per_thread(t) ? hipGetProcAddress_spt : hipGetProcAddress)(
                     name, address, VERSION, flags, finding ? &of_address : NULL);
  if (finding) *finding = by_entry ? (int)of_entry : (int)of_address;
  return status;
}

static void *address_of(ht_test *t, const char *name, int flags) {
  void *address = NULL;
  HT_OK(look_up(t, name, &address, flags, NULL));
  HT_EXPECT(address, "%s has no address", name);
  return address;
}

HT_SCENARIO(entry_point) {
  int (*count_devices)(int *count) = NULL;
  int finding, count = -1, due = 0;
  HT_OK(look_up(t, COUNTER, (void **)&count_devices, DEFAULT_STREAM, &finding));
  HT_EXPECT_EQ(finding, FOUND);
  HT_EXPECT_EQ(*(void **)&count_devices, address_of(t, COUNTER, DEFAULT_STREAM));
  HT_EXPECT_EQ(count_devices(&count), 0);
  HT_SETUP(hipGetDeviceCount(&due));
  HT_EXPECT_EQ(count, due);
}

// CUDA succeeds when it finds nothing, and AMD's runtime fails. Both say what they found.
HT_SCENARIO(entry_point_refuses) {
  if (ht_axis_either(t, "lacks", "function", "result")) {
    void *address = NULL;
    int finding;
    HT_STATUS(look_up(t, COUNTER "OfNoRuntime", &address, DEFAULT_STREAM, &finding), hipSuccess,
              hipErrorInvalidValue, hipErrorNotFound);
    HT_EXPECT_EQ(finding, NOT_FOUND);
    HT_EXPECT_EQ(address, NULL);
  } else {
    HT_STATUS(look_up(t, COUNTER, NULL, DEFAULT_STREAM, NULL), hipErrorInvalidValue);
  }
  address_of(t, COUNTER, DEFAULT_STREAM);
}

// The flags choose between a function's two forms, and the default is the look-up's own. A function
// with one form is found under every flag.
static void expect_two_forms(ht_test *t) {
  void *legacy = address_of(t, COPIER, LEGACY_STREAM);
  void *per_thread = address_of(t, COPIER, PER_THREAD_STREAM);
  HT_EXPECT(legacy != per_thread, "both flags give the same function");
  HT_EXPECT_EQ(address_of(t, COPIER, DEFAULT_STREAM), is_per_thread(t) ? per_thread : legacy);
  HT_EXPECT_EQ(address_of(t, COUNTER, PER_THREAD_STREAM), address_of(t, COUNTER, LEGACY_STREAM));
}

HT_SCENARIO(entry_point_streams) {
  expect_two_forms(t);
}

// Up to HIP 7.2, hipGetProcAddress supports only the default flag.
HT_SCENARIO(proc_address_streams) {
  expect_two_forms(t);
}

// HIP 6 changed hipDeviceProp_t, and a look-up for that version or a later one gives the new form.
HT_SCENARIO(entry_point_version) {
  hipError_t (*get_properties)(hipDeviceProp_t *properties, int device) = NULL;
  HT_OK(hipGetProcAddress("hipGetDeviceProperties", (void **)&get_properties, VERSION,
                          DEFAULT_STREAM, NULL));
  HT_EXPECT(get_properties, "it has no address");
  const hipDeviceProp_t due = properties_of(t, ht_device(t, 0));
  hipDeviceProp_t found = {0};
  HT_OK(get_properties(&found, ht_device(t, 0)));
  HT_EXPECT_EQ(found.totalGlobalMem, due.totalGlobalMem);
  HT_EXPECT_EQ(found.warpSize, due.warpSize);
}
