#include <string.h>

#include "hiptest/device/plain.h"

static const struct {
  hipError_t code;
  const char *name;
} STATUSES[] = {
#define STATUS(member) {member, #member},
#include "hiptest/device/statuses.def"
};

// HIP on CUDA answers with CUDA's words, so only where CUDA has the status.
static bool has_words(hipError_t code, bool by_driver) {
  if (!IS_ON_CUDA) return true;
  if (code > hipErrorUnknown || code == hipErrorContextAlreadyCurrent) return false;
  return !by_driver || code <= hipErrorProfilerDisabled ||
         (code >= hipErrorNoDevice && code <= hipErrorGraphExecUpdateFailure);
}

static const char *words_for(ht_test *t, hipError_t code, bool is_name, bool by_driver) {
  const char *words = NULL;
  if (by_driver) HT_OK((is_name ? hipDrvGetErrorName : hipDrvGetErrorString)(code, &words));
  if (!by_driver) words = (is_name ? hipGetErrorName : hipGetErrorString)(code);
  HT_EXPECT(words && *words, "there is no text");
  return words;
}

static bool is_a_name_of(hipError_t code, const char *name) {
  for (size_t i = 0; i < HT_COUNT(STATUSES); i++) {
    if (STATUSES[i].code == code && strcmp(STATUSES[i].name, name) == 0) return true;
  }
  return false;
}

// The statuses of capture have the same names in CUDA, but for the prefix.
static void expect_cuda_name(ht_test *t, const char *hip_name, const char *name) {
  if (!strstr(hip_name, "Capture")) return;
  HT_EXPECT(strcmp(name, ht_format(t, "cuda%s", hip_name + strlen("hip"))) == 0, "its name is %s",
            name);
}

// Every member of hipError_t has its own name, and from HIP 6 a text that is more than that name.
// On CUDA, the words are CUDA's.
// Source: HIP's header, on hipGetErrorName and hipGetErrorString.
HT_SCENARIO(status_words) {
  const bool is_name = ht_axis_either(t, "words", "name", "text");
  const bool by_driver = ht_axis_either(t, "api", "driver", "runtime");
  ht_subject(t, "hip%sGetError%s", by_driver ? "Drv" : "", is_name ? "Name" : "String");
  const char *unknown = words_for(t, hipErrorUnknown, is_name, by_driver);
  for (size_t i = 0; i < HT_COUNT(STATUSES); i++) {
    const hipError_t code = STATUSES[i].code;
    if (!has_words(code, by_driver)) continue;
    ht_subcase(t, "%s", STATUSES[i].name);
    const char *words = words_for(t, code, is_name, by_driver);
    HT_EXPECT(code == hipErrorUnknown || strcmp(words, unknown) != 0, "it is \"%s\"", words);
    if (is_name && !IS_ON_CUDA) HT_EXPECT(is_a_name_of(code, words), "its name is %s", words);
    if (is_name && IS_ON_CUDA && !by_driver) expect_cuda_name(t, STATUSES[i].name, words);
    // Older runtimes document that the text is the name.
    if (!is_name && (IS_ON_CUDA || HIP_VERSION_MAJOR >= 6))
      HT_EXPECT(strcmp(words, words_for(t, code, true, by_driver)) != 0, "its text is its name");
  }
  ht_subcase(t, "a number that is no status");
  if (!by_driver) words_for(t, (hipError_t)2000, is_name, false);
}
