#include "hiptest/common/kernel.h"

#include <stdio.h>

#include "hiptest/common/noise.h"
#include "hiptest/language/print_kernels.h"

namespace {

__global__ void print_case(int which, const print_values *v){
#define PRINT(name, ...) \
  if (which-- == 0) printf(__VA_ARGS__);
    PRINT_CASES(PRINT)}

__global__ void print_threads(unsigned lines, int diverges) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  for (unsigned line = 0; line < lines; line++) {
    const unsigned long long noise = ht_noise(thread, line);
    if (diverges && thread % 3 == 0) {
      printf(OTHER_THREAD_FORMAT, thread, line, noise);
    } else {
      printf(THREAD_FORMAT, thread, line, noise);
    }
  }
}

}  // namespace

hipError_t launch_print_case(int which, const print_values *values) {
  return ht_launch<print_case>(1, 1, nullptr, which, values);
}

hipError_t launch_print_threads(unsigned blocks, unsigned threads, unsigned lines, int diverges) {
  return ht_launch<print_threads>(blocks, threads, nullptr, lines, diverges);
}
