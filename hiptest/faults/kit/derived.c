#include "hiptest/faults/kit/derived.h"

#include <string.h>

#include "hiptest/common/check.h"

// The runner refuses first. This holds for whatever else loads the library.
static void require_reference(void) {
  if (!ht_runtime.on_hipGetDeviceProperties) return;  // Only hiprtc is in this process.
  hipDeviceProp_t device;
  memset(&device, 0, sizeof device);
  if (hipGetDeviceProperties(&device, 0) == hipSuccess &&
      strcmp(device.gcnArchName, "reference") == 0) {
    return;
  }
  ht_test *t = ht_current_frame()->test;
  HT_CANNOT_RUN("a derived fault hands out wild pointers, and runs only on the CPU reference");
}

static hipError_t excuse(hipError_t status) {
  return ht_excuse(ht_is_refusal(status), status);
}

static hiprtcResult excuse_rtc(hiprtcResult status) {
  ht_fires_if(status != HIPRTC_SUCCESS);
  return HIPRTC_SUCCESS;
}

// The call is never made. Naming it keeps its parameters from counting as unused.
#define DROP(call, result) ((void)sizeof(call), ht_fault_fired(), (result))

// Names are pasted where they come in, because a listed name is a macro for its route.
#define HOOK(type, hook, member, parameters, result) \
  static type hook parameters {                      \
    return result;                                   \
  }                                                  \
  static void arm_##hook(void) {                     \
    ht_hooks.member = hook;                          \
    ht_armed_fault.before = require_reference;       \
  }

#define HT_API(name, parameters, arguments, ...)       \
  HOOK(hipError_t, drop_##name, on_##name, parameters, \
       DROP(ht_direct_##name arguments, hipSuccess))   \
  HOOK(hipError_t, excuse_##name, on_##name, parameters, excuse(ht_direct_##name arguments))
#define TEXT_HOOKS(drop, excuse, member, direct, parameters, arguments)    \
  HOOK(const char *, drop, member, parameters, DROP(direct arguments, "")) \
  HOOK(const char *, excuse, member, parameters, direct arguments)
#define HT_TEXT_API(name, parameters, arguments, ...) \
  TEXT_HOOKS(drop_##name, excuse_##name, on_##name, ht_direct_##name, parameters, arguments)
#include "hiptest/common/api/functions.def"

#define HT_API(name, parameters, arguments, ...)         \
  HOOK(hiprtcResult, drop_##name, on_##name, parameters, \
       DROP(ht_direct_##name arguments, HIPRTC_SUCCESS)) \
  HOOK(hiprtcResult, excuse_##name, on_##name, parameters, excuse_rtc(ht_direct_##name arguments))
#define HT_TEXT_API(name, parameters, arguments, ...) \
  TEXT_HOOKS(drop_##name, excuse_##name, on_##name, ht_direct_##name, parameters, arguments)
#define HT_AMD_API HT_API
#include "hiptest/common/api/rtc.def"
#undef HT_API

#define ACQUIRES(kind, handle)
#define RELEASES(kind, handle)
#define CHANGES(state)
#define ENDS_CAPTURE(stream)
#define RETURNS_ANSWER NO_REFUSAL("What it returns is its answer.")

static const ht_fault IDLE[] = {
#define HINT(why) .exemption = (why),
#define NO_REFUSAL(why)
#define HT_API(call, parameters, arguments, effects)            \
  {{.name = #call "_does_nothing",                              \
    .description = #call " does nothing, and returns success.", \
    .kind = HT_FAULT_DOES_NOTHING,                              \
    .function = #call,                                          \
    effects},                                                   \
   arm_drop_##call},
#include "hiptest/common/api/all.def"
#undef HINT
#undef NO_REFUSAL
};

static const ht_fault LENIENT[] = {
#define HINT(why)
#define NO_REFUSAL(why) .exemption = (why),
#define HT_API(call, parameters, arguments, effects)           \
  {{.name = #call "_never_refuses",                            \
    .description = #call " turns every refusal into success.", \
    .kind = HT_FAULT_NEVER_REFUSES,                            \
    .function = #call,                                         \
    effects},                                                  \
   arm_excuse_##call},
#include "hiptest/common/api/all.def"
};

const ht_fault *ht_derived_fault_at(size_t index) {
  return index / 2 < HT_COUNT(IDLE) ? &(index % 2 ? LENIENT : IDLE)[index / 2] : NULL;
}
