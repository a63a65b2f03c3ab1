// Wrong statuses from every function in the list.
#include "hiptest/faults/kit/fault.h"

static hipError_t garble(hipError_t status) {
  return status == hipSuccess || status == hipErrorNotReady ? status : ht_fires(hipErrorUnknown);
}

#define HT_API(name, parameters, arguments, effects) \
  static hipError_t garble_##name parameters {       \
    return garble(ht_direct_##name arguments);       \
  }
#define HT_TEXT_API(...)
#include "hiptest/common/api/functions.def"

HT_CATCH_ALL(errors_are_unknown, "Every refusal is reported as hipErrorUnknown.") {
#define HT_API(name, ...) ht_hooks.on_##name = garble_##name;
#define HT_TEXT_API(...)
#include "hiptest/common/api/functions.def"
}
