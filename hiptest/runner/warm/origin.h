// Where a process comes from: which job of the machine it belongs to, and what started it.
#ifndef HIPTEST_RUNNER_WARM_ORIGIN_H_
#define HIPTEST_RUNNER_WARM_ORIGIN_H_

#include <stdint.h>
#include <sys/types.h>

#include "hiptest/runner/base/text.h"

// A hash of this process's control group and root folder. Bazel's sandbox changes neither.
uint64_t own_container(void);
// The same with its GPUs, whose files may appear only when the driver is first used.
uint64_t own_confinement(void);
// A hash of the id that a scheduler such as Slurm gave the process's job, or 0. Bazel keeps that
// from a test, so it comes from the nearest ancestor that has one.
uint64_t scheduler_job(pid_t process);
// Whether Bazel started this test through another program, as --run_under does.
bool is_run_under_another_program(void);

#endif  // HIPTEST_RUNNER_WARM_ORIGIN_H_
