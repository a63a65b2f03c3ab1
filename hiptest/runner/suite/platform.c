#include "hiptest/runner/suite/platform.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/suite/architecture.h"

void platform_of_host(struct platform *platform, const ht_environment *environment, bool emulated) {
  platform->emulated = emulated;
  platform->runtime_version = copy_string(environment->runtime_version);
  for (int i = 0; i < environment->device_count; i++) {
    add_processor(&platform->architectures, environment->devices[i].architecture);
  }
}

void platform_of_build(struct platform *platform, const struct setup *setup) {
  platform->runtime_version = copy_string(or_empty(setup->hip_version));
  for (size_t i = 0; i < setup->gpu_archs.count; i++) {
    add_processor(&platform->architectures, setup->gpu_archs.items[i]);
  }
}

void explain_mismatches(const struct setup *setup, const struct platform *host,
                        struct words *notes) {
  // On NVIDIA, HIP is only headers, and the runtime's version is CUDA's.
  if (strcmp(setup->backend, "nvidia") == 0) return;
  const long built = strtol(or_empty(setup->hip_version), NULL, 10);
  const long found = strtol(or_empty(host->runtime_version), NULL, 10);
  if (built == 0 || found == 0 || built == found) return;
  words_adopt(notes, format_string("this was built against HIP %s, but the runtime here is %s. "
                                   "Major versions differ in their ABI, so results may be wrong. "
                                   "Build again against HIP %ld.",
                                   setup->hip_version, host->runtime_version, found));
}

void platform_free(struct platform *platform) {
  words_free(&platform->architectures);
  free(platform->runtime_version);
  *platform = (struct platform){0};
}
