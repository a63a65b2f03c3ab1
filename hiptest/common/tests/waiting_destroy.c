// For LD_PRELOAD over the reference: destroying an event waits for it, as AMD's runtime does for
// one that is shared between processes.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>

__attribute__((visibility("default"))) hipError_t hipEventDestroy(hipEvent_t event) {
  hipError_t (*synchronize)(hipEvent_t), (*destroy)(hipEvent_t);
  void *reference = dlopen("libhip_reference.so", RTLD_NOW | RTLD_NOLOAD);
  *(void **)&synchronize = dlsym(reference, "hipEventSynchronize");
  *(void **)&destroy = dlsym(reference, "hipEventDestroy");
  (void)synchronize(event);
  return destroy(event);
}
