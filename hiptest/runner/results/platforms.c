#include "hiptest/runner/results/platforms.h"

#include "hiptest/runner/results/report.h"
#include "hiptest/runner/suite/architecture.h"

void platform_of_run(struct platform *platform, const json_t *environment) {
  platform->emulated = environment_is_emulated(environment);
  platform->runtime_version = copy_string(or_empty(member_string(environment, "runtime_version")));
  const json_t *devices = json_object_get(environment, "devices");
  for (size_t i = 0; i < json_array_size(devices); i++) {
    const char *architecture = member_string(json_array_get(devices, i), "architecture");
    if (architecture) add_processor(&platform->architectures, architecture);
  }
}
