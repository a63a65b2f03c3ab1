// Loads the real hiprtc, or NVRTC, when a scenario first calls it. It is too large to bundle.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static void *library;

#ifdef __HIP_PLATFORM_NVIDIA__
// HIP's inline functions call these.
#include <nvrtc.h>
#define LAZY(name) (__extension__(__typeof__(&name)) dlsym(library, #name))
#define nvrtcAddNameExpression LAZY(nvrtcAddNameExpression)
#define nvrtcCompileProgram LAZY(nvrtcCompileProgram)
#define nvrtcCreateProgram LAZY(nvrtcCreateProgram)
#define nvrtcDestroyProgram LAZY(nvrtcDestroyProgram)
#define nvrtcGetErrorString LAZY(nvrtcGetErrorString)
#define nvrtcGetLoweredName LAZY(nvrtcGetLoweredName)
#define nvrtcGetPTX LAZY(nvrtcGetPTX)
#define nvrtcGetPTXSize LAZY(nvrtcGetPTXSize)
#define nvrtcGetProgramLog LAZY(nvrtcGetProgramLog)
#define nvrtcGetProgramLogSize LAZY(nvrtcGetProgramLogSize)
#define nvrtcVersion LAZY(nvrtcVersion)
#endif

#include "hiptest/common/api/routing.h"
#include "hiptest/common/core/context.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#define TELLTALE "nvrtcCompileProgram"
#define HT_API(name, ...) ht_runtime.on_##name = name;
#define HT_AMD_API(...)
#else
#define TELLTALE "hiprtcCompileProgram"
#define HT_API(name, ...) *(void **)&ht_runtime.on_##name = dlsym(library, #name);
#define HT_AMD_API HT_API
#endif

static char problem[2048];

static void load(const char *libraries) {
  snprintf(
      problem, sizeof problem, "hiprtc is not available: %s",
      *libraries ? "no library that holds it could be loaded" : "the target's `needs` lack it");
  for (const char *rest = libraries; *rest && !library; rest += *rest == ':') {
    char path[4096];
    const int length = (int)strcspn(rest, ":");
    snprintf(path, sizeof path, "%.*s", length, rest);
    rest += length;
    void *loaded = dlopen(path, RTLD_NOW);
    if (loaded && dlsym(loaded, TELLTALE)) {
      library = loaded;
    } else {
      ht_append(problem, sizeof problem, "\n  %s", dlerror());
    }
  }
  if (!library) return;
#include "hiptest/common/api/rtc.def"
}

const char *ht_bind_rtc(const char *libraries) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  if (!library) load(libraries ? libraries : "");
  const bool loaded = library;
  pthread_mutex_unlock(&lock);
  return loaded ? NULL : problem;
}
