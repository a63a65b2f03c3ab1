#ifndef HIPTEST_ENDURANCE_PROGRAM_KERNEL_H_
#define HIPTEST_ENDURANCE_PROGRAM_KERNEL_H_

#ifdef __cplusplus
extern "C" {
#endif

// The kernel that takes a job of hiptest/support/program/job.h.
const void *job_kernel(void);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_ENDURANCE_PROGRAM_KERNEL_H_
