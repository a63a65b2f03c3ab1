// hiprtcCompileProgram with a wrong verdict.
#include <string.h>

#include "hiptest/faults/kit/fault.h"

// The compiler runs, and the status `from` is reported as `to`.
#define WRONG_VERDICT(name, description, from, to)                                   \
  static hiprtcResult name(hiprtcProgram program, int count, const char **options) { \
    const hiprtcResult status = hiprtcCompileProgram(program, count, options);       \
    if (status != from) return status;                                               \
    ht_fault_fired();                                                                \
    return to;                                                                       \
  }                                                                                  \
  HT_CATCH_ALL(name, description) {                                                  \
    ht_hooks.on_hiprtcCompileProgram = name;                                         \
  }

WRONG_VERDICT(compile_accepts_bad_source, "A compile that failed is reported as a success.",
              HIPRTC_ERROR_COMPILATION, HIPRTC_SUCCESS)
WRONG_VERDICT(compile_error_is_called_internal, "An error in the source is called an internal one.",
              HIPRTC_ERROR_COMPILATION, HIPRTC_ERROR_INTERNAL_ERROR)
WRONG_VERDICT(compile_refuses_everything, "Valid source is reported as not compiling.",
              HIPRTC_SUCCESS, HIPRTC_ERROR_COMPILATION)

static hiprtcResult refuse_cxx11(hiprtcProgram program, int count, const char **options) {
  for (int i = 0; i < count; i++) {
    if (strcmp(options[i], "-std=c++11") != 0) continue;
    ht_fault_fired();
    return HIPRTC_ERROR_COMPILATION;
  }
  return hiprtcCompileProgram(program, count, options);
}

HT_FAULT(cxx11_is_refused, "hiprtc's own headers do not compile as C++11.") {
  ht_hooks.on_hiprtcCompileProgram = refuse_cxx11;
}
