// The architectures and the runtime version that a scenario meets, or that a bundle was built for.
#ifndef HIPTEST_RUNNER_SUITE_PLATFORM_H_
#define HIPTEST_RUNNER_SUITE_PLATFORM_H_

#include "hiptest/common/execution.h"
#include "hiptest/runner/suite/setup.h"

#define SCOPED_PLATFORM SCOPED(platform_free) struct platform

struct platform {
  struct words architectures;  // Without feature flags such as ":xnack-".
  char *runtime_version;
  bool emulated;
};

void platform_of_host(struct platform *platform, const ht_environment *environment, bool emulated);
void platform_of_build(struct platform *platform, const struct setup *setup);
// Adds a sentence if the host's runtime is not what the build was made for.
void explain_mismatches(const struct setup *setup, const struct platform *host,
                        struct words *notes);
void platform_free(struct platform *platform);

#endif  // HIPTEST_RUNNER_SUITE_PLATFORM_H_
