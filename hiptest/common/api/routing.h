// Every runtime call takes one of two routes, and both leave its name for the watchdog.
//   ht_call_NAME    is a scenario's: recorded, entered in the ledger, and open to faults.
//   ht_direct_NAME  is the harness's, so that no fault can change what is read back.
#ifndef HIPTEST_COMMON_API_ROUTING_H_
#define HIPTEST_COMMON_API_ROUTING_H_

#include <stdbool.h>

#include "hiptest/common/api/graph_types.h"
#include "hiptest/common/api/launch.h"
#include "hiptest/common/api/launch_types.h"
#include "hiptest/common/api/texture_types.h"

#ifndef __cplusplus
#include "hiptest/common/execution.h"
#else
extern "C" {
#endif

#define HT_API(name, parameters, ...)   \
  hipError_t ht_call_##name parameters; \
  hipError_t ht_direct_##name parameters;
#define HT_TEXT_API(name, parameters, ...) \
  const char *ht_call_##name parameters;   \
  const char *ht_direct_##name parameters;
#include "hiptest/common/api/functions.def"

#define HT_API(name, parameters, ...)     \
  hiprtcResult ht_call_##name parameters; \
  hiprtcResult ht_direct_##name parameters;
#define HT_TEXT_API(name, parameters, ...) \
  const char *ht_call_##name parameters;   \
  const char *ht_direct_##name parameters;
#define HT_AMD_API HT_API
#include "hiptest/common/api/rtc.def"
#undef HT_API

typedef struct {
  const char *(*status_name)(hipError_t status);
#define HT_API(name, parameters, ...) hipError_t(*on_##name) parameters;
#define HT_TEXT_API(name, parameters, ...) const char *(*on_##name)parameters;
#include "hiptest/common/api/functions.def"
#define HT_API(name, parameters, ...) hiprtcResult(*on_##name) parameters;
#define HT_TEXT_API(name, parameters, ...) const char *(*on_##name)parameters;
#define HT_AMD_API HT_API
#include "hiptest/common/api/rtc.def"
#undef HT_API
#undef HT_AMD_API
} ht_api_table;

// The runtime under test. An entry is null if it lacks the function.
extern ht_api_table ht_runtime;

// A fault takes over a scenario's calls by setting entries here.
extern ht_api_table ht_hooks;

// Fills the HIP entries of ht_runtime. The device harness defines it for its backend.
void ht_bind_runtime(void);

// Loads hiprtc and fills its entries, once. Returns null, or why it cannot.
const char *ht_bind_rtc(const char *libraries);

const char *ht_status_name(hipError_t status);

// The function that a scenario called last, on any thread.
const char *ht_last_scenario_call(void);

#ifdef __cplusplus
}
#else
// These bracket a scenario. The end fills in the outcome's calls and refusals.
void ht_api_begin(const ht_request *next);
void ht_api_end(ht_outcome *outcome);

// Counts the calls and refusals of another process as this scenario's.
void ht_api_adopt(const ht_outcome *outcome);

// For HIP's statuses and hiprtc's. "Not ready" answers a question.
static inline bool ht_is_refusal(intptr_t status) {
  return status != hipSuccess && status != hipErrorNotReady;
}
#endif

#endif  // HIPTEST_COMMON_API_ROUTING_H_
