// Faults of the last error, of the texts of statuses, and of look-ups by name.
#include "hiptest/faults/kit/call.h"

#define CLEARS_ERROR(name, description, function)                           \
  HT_ONE_HOOK(name, description, on_##function, HT_PARAMETERS_##function) { \
    const hipError_t status = ht_direct_##function HT_ARGUMENTS_##function; \
    if (status == hipSuccess) ht_fires_if(hipGetLastError() != hipSuccess); \
    return status;                                                          \
  }

CLEARS_ERROR(launch_clears_last_error, "A launch that succeeds wipes out the last error.",
             hipLaunchKernel)
CLEARS_ERROR(selecting_a_device_clears_last_error,
             "A hipSetDevice that succeeds wipes out the last error.", hipSetDevice)

#define LEAVES_NO_ERROR(name, description, function)                        \
  HT_ONE_HOOK(name, description, on_##function, HT_PARAMETERS_##function) { \
    const hipError_t status = ht_direct_##function HT_ARGUMENTS_##function; \
    if (ht_fires_if(ht_is_refusal(status))) (void)hipGetLastError();        \
    return status;                                                          \
  }

LEAVES_NO_ERROR(refused_launch_leaves_no_error, "A refused launch does not set the last error.",
                hipLaunchKernel)
LEAVES_NO_ERROR(refused_graph_call_leaves_no_error,
                "A refused hipGraphCreate does not set the last error.", hipGraphCreate)

HT_INSTEAD(pending_event_sets_last_error,
           "An event that is not ready leaves an error for hipGetLastError.", hipEventQuery) {
  const hipError_t status = HT_PASS_ON(hipEventQuery);
  if (ht_fires_if(status == hipErrorNotReady)) (void)hipEventCreate(NULL);
  return status;
}

HT_SKIPPED_CALL(extended_last_error_is_kept, "hipExtGetLastError does not reset the error.",
                hipExtGetLastError, hipPeekAtLastError() != hipSuccess, hipPeekAtLastError())

static const char *name_like_neighbour(hipError_t code) {
  const bool is_wrong = ht_fires_if(code == hipErrorStreamCaptureUnjoined);
  return hipGetErrorName(is_wrong ? hipErrorStreamCaptureUnmatched : code);
}

HT_FAULT(one_status_has_neighbours_name,
         "hipErrorStreamCaptureUnjoined has the name of hipErrorStreamCaptureUnmatched.") {
  ht_hooks.on_hipGetErrorName = name_like_neighbour;
}

static const char *describe_as_unknown(hipError_t code) {
  return hipGetErrorString(ht_fires_if(code == hipErrorGraphExecUpdateFailure) ? (hipError_t)1023
                                                                               : code);
}

HT_FAULT(late_status_has_no_text,
         "hipErrorGraphExecUpdateFailure has the text of a code that is not known.") {
  ht_hooks.on_hipGetErrorString = describe_as_unknown;
}

HT_SKIPPED_CALL(driver_text_is_the_name, "hipDrvGetErrorString gives the status's name.",
                hipDrvGetErrorString, text &&code != hipSuccess, hipDrvGetErrorName(code, text))

HT_INSTEAD(missing_function_reads_as_found,
           "hipGetProcAddress says that it found a function that does not exist.",
           hipGetProcAddress) {
  const hipError_t status = HT_PASS_ON(hipGetProcAddress);
  if (finding && ht_fires_if(*finding != 0)) *finding = 0;
  return status;
}

HT_SKIPPED_CALL(entry_point_needs_a_finding,
                "hipGetDriverEntryPoint refuses a null pointer for its optional result.",
                hipGetDriverEntryPoint, name &&address && !finding, hipErrorInvalidValue)
