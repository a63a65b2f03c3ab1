// Puts a fault of the catalogue in front of the reference, for a program that knows nothing of
// hiptest. It is linked before the runtime, and the program defines ht_linked_fault as the name.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "hiptest/common/api/routing.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/extents.h"

__attribute__((weak)) extern const char *const ht_linked_fault;

// A call that the runtime or the fault makes on the way goes straight to the runtime.
static _Thread_local bool is_inside;

// Newer headers rename some functions, so the name is expanded first.
#define SYMBOL(name) #name
#define FRONT(type, symbol, front, call, direct, parameters, arguments, ...) \
  type front parameters __asm__(symbol);                                     \
  type front parameters {                                                    \
    if (is_inside) return direct arguments;                                  \
    is_inside = true;                                                        \
    type status = call arguments;                                            \
    is_inside = false;                                                       \
    return status;                                                           \
  }
#define HT_API(name, ...) \
  FRONT(hipError_t, SYMBOL(name), front_##name, ht_call_##name, ht_direct_##name, __VA_ARGS__)
#define HT_TEXT_API(name, ...) \
  FRONT(const char *, SYMBOL(name), front_##name, ht_call_##name, ht_direct_##name, __VA_ARGS__)
#include "hiptest/common/api/functions.def"
#define HT_API(name, ...) \
  FRONT(hiprtcResult, SYMBOL(name), front_##name, ht_call_##name, ht_direct_##name, __VA_ARGS__)
#define HT_TEXT_API(name, ...) \
  FRONT(const char *, SYMBOL(name), front_##name, ht_call_##name, ht_direct_##name, __VA_ARGS__)
#define HT_AMD_API HT_API
#include "hiptest/common/api/rtc.def"
#undef HT_API

// Faults write astray only inside a buffer that they know, so they learn of each allocation.
static ht_api_table real;

static void add_extent(const void *begin, size_t size) {
  ht_extent *extent = malloc(sizeof *extent);
  if (!extent) return;
  *extent = (ht_extent){.begin = begin, .size = size};
  ht_extent_add(extent);
}

#define NOTING(name, parameters, arguments, begin, size) \
  static hipError_t noting_##name parameters {           \
    const hipError_t status = real.on_##name arguments;  \
    if (status == hipSuccess) add_extent(begin, size);   \
    return status;                                       \
  }
NOTING(hipMalloc, (void **ptr, size_t size), (ptr, size), *ptr, size)
NOTING(hipHostMalloc, (void **ptr, size_t size, unsigned flags), (ptr, size, flags), *ptr, size)
NOTING(hipMallocManaged, (void **ptr, size_t size, unsigned flags), (ptr, size, flags), *ptr, size)
NOTING(hipMallocPitch, (void **ptr, size_t *pitch, size_t width, size_t height),
       (ptr, pitch, width, height), *ptr, *pitch *height)
NOTING(hipMalloc3D, (hipPitchedPtr * pitched, hipExtent extent), (pitched, extent), pitched->ptr,
       pitched->pitch *extent.height *extent.depth)

void *aligned_alloc(size_t alignment, size_t size) {
  void *memory = NULL;
  if (posix_memalign(&memory, alignment, size) == 0 && !is_inside) add_extent(memory, size);
  return memory;
}

__attribute__((constructor)) static void arm(void) {
#define BIND(member, name) *(void **)&real.member = dlsym(RTLD_NEXT, SYMBOL(name));
#define HT_API(name, ...) BIND(on_##name, name)
#include "hiptest/common/api/functions.def"
  ht_runtime = real;
  ht_runtime.on_hipMalloc = noting_hipMalloc;
  ht_runtime.on_hipHostMalloc = noting_hipHostMalloc;
  ht_runtime.on_hipMallocManaged = noting_hipMallocManaged;
  ht_runtime.on_hipMallocPitch = noting_hipMallocPitch;
  ht_runtime.on_hipMalloc3D = noting_hipMalloc3D;
  Dl_info rtc;
  const void *compile = dlsym(RTLD_NEXT, "hiprtcCompileProgram");
  if (compile && dladdr(compile, &rtc)) ht_bind_rtc(rtc.dli_fname);
  const char *name = &ht_linked_fault ? ht_linked_fault : "";
  if (!*name || !ht_fault_arm(name, NULL)) {
    fprintf(stderr, "hiptest: '%s' is no host fault of the catalogue\n", name);
    exit(2);
  }
  if (ht_armed_fault.before) ht_armed_fault.before();
}
