#include "hiptest/common/kernel.h"

#include "hiptest/endurance/program/kernel.h"
#include "hiptest/support/program/job.h"

namespace {

__global__ void do_job(job it) {
  for (volatile unsigned i = 0; threadIdx.x == 0 && i < it.delay;) i = i + 1;
  for (unsigned i = blockIdx.x * JOB_THREADS + threadIdx.x; i < it.size;
       i += JOB_BLOCKS * JOB_THREADS) {
    it.to[i] = 5 * it.to[i] + it.from[i] + it.value;
  }
}

}  // namespace

const void *job_kernel() {
  return ht_kernel_address<do_job>();
}
