// For LD_PRELOAD: a runtime that drops a thread's host functions unless it has created a stream.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>

static _Thread_local int streams_created;

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags) {
  __typeof__(&hipStreamCreateWithFlags) real;
  *(void **)&real = dlsym(RTLD_NEXT, "hipStreamCreateWithFlags");
  streams_created++;
  return real(stream, flags);
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t fn, void *userData) {
  __typeof__(&hipLaunchHostFunc) real;
  *(void **)&real = dlsym(RTLD_NEXT, "hipLaunchHostFunc");
  return stream && !streams_created ? hipSuccess : real(stream, fn, userData);
}
