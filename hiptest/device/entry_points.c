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

typedef enum { BY_ADDRESS, BY_ENTRY, BY_ENTRY_SPT } look_up_kind;

// Its function becomes the subject.
static look_up_kind chosen_kind(ht_test *t) {
  static const char *const KINDS[] = {"address", "entry", "entry_spt"};
  static const char *const FUNCTIONS[] = {"hipGetProcAddress", "hipGetDriverEntryPoint",
                                          "hipGetDriverEntryPoint_spt"};
  const look_up_kind by = (look_up_kind)(HT_AXIS_ROW(t, "by", KINDS) - KINDS);
  ht_subject(t, "%s", FUNCTIONS[by]);
  return by;
}

// `finding` may be null.
static hipError_t look_up(look_up_kind by, const char *name, void **address, int flags,
                          int *finding) {
  ht_address_finding of_address = (ht_address_finding)TOO_NEW;
  ht_entry_finding of_entry = (ht_entry_finding)TOO_NEW;
  const bool by_entry = by != BY_ADDRESS;
  const hipError_t status =
      by_entry ? (by == BY_ENTRY_SPT ? hipGetDriverEntryPoint_spt : hipGetDriverEntryPoint)(
                     name, address, flags, finding ? &of_entry : NULL)
               : hipGetProcAddress(name, address, VERSION, flags, finding ? &of_address : NULL);
  if (finding) *finding = by_entry ? (int)of_entry : (int)of_address;
  return status;
}

static void *address_of(ht_test *t, look_up_kind by, const char *name, int flags) {
  void *address = NULL;
  HT_OK(look_up(by, name, &address, flags, NULL));
  HT_EXPECT(address, "%s has no address", name);
  return address;
}

// A function that is looked up by its name is reported as found, and can be called.
// Source: HIP's header, on hipGetProcAddress and hipGetDriverEntryPoint.
HT_SCENARIO(entry_point) {
  const look_up_kind by = chosen_kind(t);
  int (*count_devices)(int *count) = NULL;
  int finding, count = -1, due = 0;
  HT_OK(look_up(by, COUNTER, (void **)&count_devices, DEFAULT_STREAM, &finding));
  HT_EXPECT_EQ(finding, FOUND);
  HT_EXPECT_EQ(*(void **)&count_devices, address_of(t, by, COUNTER, DEFAULT_STREAM));
  HT_EXPECT_EQ(count_devices(&count), 0);
  HT_SETUP(hipGetDeviceCount(&due));
  HT_EXPECT_EQ(count, due);
}

// CUDA succeeds when it finds nothing, and AMD's runtime fails. Both say what they found.

// A look-up of an unknown name gives no address, and reports that it was not found. A null pointer
// for the result is refused.
// Source: HIP's header, on hipGetProcAddress, and AMD's runtime for a null result.
HT_SCENARIO(entry_point_refuses) {
  const look_up_kind by = chosen_kind(t);
  if (ht_axis_either(t, "lacks", "function", "result")) {
    void *address = NULL;
    int finding;
    HT_STATUS(look_up(by, COUNTER "OfNoRuntime", &address, DEFAULT_STREAM, &finding), hipSuccess,
              hipErrorInvalidValue, hipErrorNotFound);
    HT_EXPECT_EQ(finding, NOT_FOUND);
    HT_EXPECT_EQ(address, NULL);
  } else {
    HT_STATUS(look_up(by, COUNTER, NULL, DEFAULT_STREAM, NULL), hipErrorInvalidValue);
  }
  address_of(t, by, COUNTER, DEFAULT_STREAM);
}

// The flags choose between a function's two forms, and the default is the look-up's own. A function
// with one form is found under every flag.
static void expect_two_forms(ht_test *t, look_up_kind by) {
  void *legacy = address_of(t, by, COPIER, LEGACY_STREAM);
  void *per_thread = address_of(t, by, COPIER, PER_THREAD_STREAM);
  HT_EXPECT(legacy != per_thread, "both flags give the same function");
  HT_EXPECT_EQ(address_of(t, by, COPIER, DEFAULT_STREAM), by == BY_ENTRY_SPT ? per_thread : legacy);
  HT_EXPECT_EQ(address_of(t, by, COUNTER, PER_THREAD_STREAM),
               address_of(t, by, COUNTER, LEGACY_STREAM));
}

// The flags of a look-up choose between a function's legacy and per-thread forms. A function with
// one form is found under every flag.
// Source: HIP's header, on hipGetDriverEntryPoint.
HT_SCENARIO(entry_point_streams) {
  expect_two_forms(t, chosen_kind(t));
}

// Up to HIP 7.2, hipGetProcAddress supports only the default flag.

// The flags of hipGetProcAddress choose between a function's legacy and per-thread forms.
// Source: HIP's header, on hipGetProcAddress, after version 7.2.
HT_SCENARIO(proc_address_streams) {
  ht_subject(t, "hipGetProcAddress");
  expect_two_forms(t, BY_ADDRESS);
}

// HIP 6 changed hipDeviceProp_t, and a look-up for that version or a later one gives the new form.
// Source: HIP's header, on hipGetProcAddress.
HT_SCENARIO(entry_point_version) {
  ht_subject(t, "hipGetProcAddress");
  hipError_t (*get_properties)(hipDeviceProp_t *properties, int device) = NULL;
  HT_OK(hipGetProcAddress("hipGetDeviceProperties", (void **)&get_properties, VERSION,
                          DEFAULT_STREAM, NULL));
  HT_EXPECT(get_properties, "it has no address");
  const hipDeviceProp_t due = properties_of(t, ht_device(t, 0));
  hipDeviceProp_t found = {0};
  HT_BLAMING("hipGetProcAddress", HT_OK(get_properties(&found, ht_device(t, 0))));
  HT_EXPECT_EQ(found.totalGlobalMem, due.totalGlobalMem);
  HT_EXPECT_EQ(found.warpSize, due.warpSize);
}

// The numbers by which profilers know the functions are in hip_prof_str.h, and are the same in HIP
// 5.2 and 7.2. AMD's runtime has a word for any other number.

// hipApiName gives the name of the function that has a number, and "unknown" for any other number.
// Source: HIP's hip_prof_str.h, and AMD's runtime for an unknown number.
HT_SCENARIO(function_numbers) {
  ht_subject(t, "hipApiName");
  static const struct {
    uint32_t id;
    const char *name;
  } FUNCTIONS[] = {{69, "hipFree"},          {107, "hipLaunchKernel"}, {108, "hipMalloc"},
                   {192, "hipStreamCreate"}, {0, "unknown"},           {1 << 16 | 69, "unknown"}};
  for (size_t i = 0; i < HT_COUNT(FUNCTIONS); i++) {
    const char *name = hipApiName(FUNCTIONS[i].id);
    HT_EXPECT(name && strcmp(name, FUNCTIONS[i].name) == 0, "function %u is %s, and should be %s",
              FUNCTIONS[i].id, name ? name : "null", FUNCTIONS[i].name);
  }
}
