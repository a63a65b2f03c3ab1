// The last error, and the statuses' names.
#include "hiptest/reference/core/runtime.h"

static _Thread_local hipError_t last_error;
static _Thread_local hipError_t last_status;

hipError_t record_status(hipError_t status) {
  last_status = status;
  // "Not ready" answers a question, and is no failure.
  if (status != hipSuccess && status != hipErrorNotReady) last_error = status;
  return status;
}

hipError_t hipPeekAtLastError(void) {
  return last_error;
}

hipError_t hipGetLastError(void) {
  hipError_t status = last_error;
  last_error = hipSuccess;
  return status;
}

#if HAS_EXT_GET_LAST_ERROR
// What AMD's hipGetLastError did before HIP 7: a call that succeeds hides an earlier failure.
hipError_t hipExtGetLastError(void) {
  hipError_t status = last_status;
  last_status = hipSuccess;
  return status;
}
#endif

typedef struct {
  hipError_t status;
  const char *name;
  const char *meaning;
} status_text;

#define STATUS(status, meaning) {status, #status, meaning}

static const status_text status_texts[] = {
    STATUS(hipSuccess, "no error"),
    STATUS(hipErrorInvalidValue, "invalid argument"),
    STATUS(hipErrorOutOfMemory, "out of memory"),
    STATUS(hipErrorNotInitialized, "the runtime could not start"),
    STATUS(hipErrorDeinitialized, "the runtime has shut down"),
    STATUS(hipErrorProfilerDisabled, "the profiler is disabled"),
    STATUS(hipErrorProfilerNotInitialized, "the profiler is not set up"),
    STATUS(hipErrorProfilerAlreadyStarted, "the profiler is already running"),
    STATUS(hipErrorProfilerAlreadyStopped, "the profiler has already stopped"),
    STATUS(hipErrorInvalidConfiguration, "invalid launch configuration"),
    STATUS(hipErrorInvalidPitchValue, "invalid pitch"),
    STATUS(hipErrorInvalidSymbol, "invalid device symbol"),
    STATUS(hipErrorInvalidDevicePointer, "invalid device pointer"),
    STATUS(hipErrorInvalidMemcpyDirection, "invalid copy direction"),
    STATUS(hipErrorInsufficientDriver, "the driver is too old"),
    STATUS(hipErrorMissingConfiguration, "the launch has no configuration"),
    STATUS(hipErrorPriorLaunchFailure, "an earlier launch failed"),
    STATUS(hipErrorInvalidDeviceFunction, "not a registered kernel"),
    STATUS(hipErrorNoDevice, "no device is visible"),
    STATUS(hipErrorInvalidDevice, "invalid device index"),
    STATUS(hipErrorInvalidImage, "invalid code object"),
    STATUS(hipErrorInvalidContext, "invalid context"),
    STATUS(hipErrorContextAlreadyCurrent, "the context is already current"),
    STATUS(hipErrorMapFailed, "mapping failed"),
    STATUS(hipErrorUnmapFailed, "unmapping failed"),
    STATUS(hipErrorArrayIsMapped, "the array is mapped"),
    STATUS(hipErrorAlreadyMapped, "already mapped"),
    STATUS(hipErrorNoBinaryForGpu, "no code for this device"),
    STATUS(hipErrorAlreadyAcquired, "already acquired"),
    STATUS(hipErrorNotMapped, "not mapped"),
    STATUS(hipErrorNotMappedAsArray, "not mapped as an array"),
    STATUS(hipErrorNotMappedAsPointer, "not mapped as a pointer"),
    STATUS(hipErrorECCNotCorrectable, "uncorrectable memory error"),
    STATUS(hipErrorUnsupportedLimit, "unsupported limit"),
    STATUS(hipErrorContextAlreadyInUse, "the context is in use"),
    STATUS(hipErrorPeerAccessUnsupported, "the devices cannot be peers"),
    STATUS(hipErrorInvalidKernelFile, "invalid kernel file"),
    STATUS(hipErrorInvalidGraphicsContext, "invalid graphics context"),
    STATUS(hipErrorInvalidSource, "invalid kernel source"),
    STATUS(hipErrorFileNotFound, "file not found"),
    STATUS(hipErrorSharedObjectSymbolNotFound, "a shared object lacks a symbol"),
    STATUS(hipErrorSharedObjectInitFailed, "a shared object could not start"),
    STATUS(hipErrorOperatingSystem, "a system call failed"),
    STATUS(hipErrorInvalidHandle, "invalid handle"),
    STATUS(hipErrorIllegalState, "not allowed in the present state"),
    STATUS(hipErrorNotFound, "not found"),
    STATUS(hipErrorNotReady, "the work has not finished"),
    STATUS(hipErrorIllegalAddress, "a kernel used an illegal address"),
    STATUS(hipErrorLaunchOutOfResources, "the launch needs too many resources"),
    STATUS(hipErrorLaunchTimeOut, "the kernel timed out"),
    STATUS(hipErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
    STATUS(hipErrorPeerAccessNotEnabled, "peer access is not enabled"),
    STATUS(hipErrorSetOnActiveProcess, "cannot be set once the device is in use"),
    STATUS(hipErrorContextIsDestroyed, "the context was destroyed"),
    STATUS(hipErrorAssert, "an assertion failed in a kernel"),
    STATUS(hipErrorHostMemoryAlreadyRegistered, "the memory is already registered"),
    STATUS(hipErrorHostMemoryNotRegistered, "the memory is not registered"),
    STATUS(hipErrorLaunchFailure, "the kernel failed"),
    STATUS(hipErrorCooperativeLaunchTooLarge, "too many blocks for a cooperative launch"),
    STATUS(hipErrorNotSupported, "not supported"),
    STATUS(hipErrorStreamCaptureUnsupported, "not allowed during a capture"),
    STATUS(hipErrorStreamCaptureInvalidated, "an earlier error broke the capture"),
    STATUS(hipErrorStreamCaptureMerge, "would merge two captures"),
    STATUS(hipErrorStreamCaptureUnmatched, "the capture began on another stream"),
    STATUS(hipErrorStreamCaptureUnjoined, "the capture has a branch that was not joined"),
    STATUS(hipErrorStreamCaptureIsolation, "would depend on work outside the capture"),
    STATUS(hipErrorStreamCaptureImplicit, "the null stream would depend on a capture"),
    STATUS(hipErrorCapturedEvent, "the event was recorded in a capture"),
    STATUS(hipErrorStreamCaptureWrongThread, "the capture began on another thread"),
    STATUS(hipErrorGraphExecUpdateFailure, "the graph cannot be updated"),
#if HAS_TEXTURE_STATUSES
    STATUS(hipErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    STATUS(hipErrorInvalidTexture, "invalid texture"),
#endif
    STATUS(hipErrorRuntimeMemory, "a memory call failed inside the runtime"),
    STATUS(hipErrorRuntimeOther, "a call failed inside the runtime"),
};

static const status_text *describe(hipError_t status) {
  static const status_text unknown = STATUS(hipErrorUnknown, "unknown error");
  for (size_t i = 0; i < sizeof status_texts / sizeof *status_texts; i++) {
    if (status_texts[i].status == status) return &status_texts[i];
  }
  return &unknown;
}

const char *hipGetErrorName(hipError_t hip_error) {
  return describe(hip_error)->name;
}

const char *hipGetErrorString(hipError_t hipError) {
  return describe(hipError)->meaning;
}

static hipError_t give_text(hipError_t status, const char *text, const char **result) {
  if (!result) return hipErrorInvalidValue;
  const bool is_known = describe(status)->status == status;
  *result = is_known ? text : NULL;
  return is_known ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipDrvGetErrorName(hipError_t hipError, const char **errorString) {
  return give_text(hipError, describe(hipError)->name, errorString);
}

hipError_t hipDrvGetErrorString(hipError_t hipError, const char **errorString) {
  return give_text(hipError, describe(hipError)->meaning, errorString);
}
