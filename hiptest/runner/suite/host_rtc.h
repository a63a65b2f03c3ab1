// A bundle of the CPU reference carries no hiprtc, and uses that of the host where it runs.
#ifndef HIPTEST_RUNNER_SUITE_HOST_RTC_H_
#define HIPTEST_RUNNER_SUITE_HOST_RTC_H_

#include "hiptest/runner/suite/setup.h"

// Puts first the hiprtc of the ROCm that ROCM_PATH or HIP_PATH names, if that has one.
void setup_prefer_host_rtc(struct setup *setup);

#endif  // HIPTEST_RUNNER_SUITE_HOST_RTC_H_
