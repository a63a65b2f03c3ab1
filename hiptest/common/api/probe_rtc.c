// Finds the version of the hiprtc that is loaded, which need not be that of the headers.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/api/routing.h"

#ifdef __HIP_PLATFORM_NVIDIA__

static bool find_version(char *version, size_t size) {
  int major, minor;
  if (ht_runtime.on_hiprtcVersion(&major, &minor) == HIPRTC_SUCCESS) {
    snprintf(version, size, "%d.%d", major, minor);
  }
  return true;
}

#else

// Copies what follows `lead`, if that has at least a major and a minor number.
static bool take_version(const char *text, const char *lead, char *version, size_t size) {
  for (const char *found = text; (found = strstr(found, lead));) {
    found += strlen(lead);
    int length = (int)strspn(found, "0123456789.");
    while (length && found[length - 1] == '.') length--;
    if (!memchr(found, '.', (size_t)length)) continue;
    snprintf(version, size, "%.*s", length, found);
    return true;
  }
  return false;
}

// As in libhiprtc.so.7.2.53211.
static bool read_file_name(char *version, size_t size) {
  Dl_info library;
  char path[PATH_MAX];
  return dladdr(*(void **)&ht_runtime.on_hiprtcCompileProgram, &library) &&
         realpath(library.dli_fname, path) &&
         take_version(strrchr(path, '/'), ".so.", version, size);
}

// hiprtc defines its version's macros for each program, and an error puts them in the log.
static void ask_compiler(char *version, size_t size) {
  static const char SOURCE[] =
      "#define QUOTE(x) #x\n"
      "#define TEXT(x) QUOTE(x)\n"
      "static_assert(false, \"version=\" TEXT(HIP_VERSION_MAJOR) \".\" TEXT(HIP_VERSION_MINOR) "
      "\".\"\n"
      "              TEXT(HIP_VERSION_PATCH));\n";
  const char *options[] = {"--gpu-architecture=gfx90a"};
  hiprtcProgram program;
  if (ht_runtime.on_hiprtcCreateProgram(&program, SOURCE, "version.cu", 0, NULL, NULL)) return;
  (void)ht_runtime.on_hiprtcCompileProgram(program, 1, options);
  size_t log_size = 0;
  (void)ht_runtime.on_hiprtcGetProgramLogSize(program, &log_size);
  char *log = calloc(log_size + 1, 1);
  if (log && ht_runtime.on_hiprtcGetProgramLog(program, log) == HIPRTC_SUCCESS) {
    take_version(log, "version=", version, size);
  }
  free(log);
  (void)ht_runtime.on_hiprtcDestroyProgram(&program);
}

// AMD's hiprtcVersion says 9.0 in every release. A copy of the library, such as a remote worker
// gets, may have only its soname for a name.
static bool find_version(char *version, size_t size) {
  if (read_file_name(version, size)) return true;
  ask_compiler(version, size);
  return false;
}

#endif

bool ht_probe_rtc(const char *libraries, char *version, size_t size) {
  version[0] = '\0';
  const char *problem = ht_bind_rtc(libraries);
  return problem || find_version(version, size);
}
