// A mutations header includes this, wraps a device function, and then renames it to the wrapper:
//   template <typename T> __device__ T mutant_add(T *address, T value) {
//     return atomicAdd(address, value) + (HT_MUTATION(add_returns_new_value) ? value : 0);
//   }
//   #define atomicAdd mutant_add
#ifndef HIPTEST_FAULTS_KIT_MUTANT_H_
#define HIPTEST_FAULTS_KIT_MUTANT_H_

#include "hiptest/common/kernel.h"
#include "hiptest/faults/kit/mutant_switch.h"

// Whether the fault is armed. True counts as firing, so test this last in a condition.
#define HT_MUTATION(name) ht_mutant::fires<ht_mutant::id(#name)>()

// The same in a function that the host calls too, where it is false.
#if defined(__HIP_REFERENCE__)
// Only a thread that runs kernels has a block.
#define HT_MUTATION_ON_DEVICE(name) (blockDim.x != 0 && HT_MUTATION(name))
#elif defined(__HIP_DEVICE_COMPILE__)
#define HT_MUTATION_ON_DEVICE(name) HT_MUTATION(name)
#else
#define HT_MUTATION_ON_DEVICE(name) false
#endif

namespace {
namespace ht_mutant {

__device__ unsigned long long armed;
__device__ unsigned long long fired;

// FNV-1a, which spares a list of numbers that host and device would have to share.
__host__ __device__ constexpr unsigned long long id(const char *name) {
  unsigned long long hash = 0xcbf29ce484222325;
  for (; *name; name++) hash = (hash ^ static_cast<unsigned char>(*name)) * 0x100000001b3;
  return hash;
}

template <unsigned long long mutation>
__device__ bool fires() {
  if (armed != mutation) return false;
  atomicAdd(&fired, 1ULL);
  return true;
}

__global__ void swap(unsigned long long next, unsigned long long *count) {
  *count = fired;
  fired = 0;
  armed = next;
}

const void *swap_address() {
  return ht_kernel_address<swap>();
}

unsigned long long id_of(const char *name) {
  return id(name);
}

ht_mutant_unit unit = {swap_address, id_of, nullptr};

__attribute__((constructor)) void enrol() {
  ht_mutant_enrol(&unit);
}

}  // namespace ht_mutant
}  // namespace

#endif  // HIPTEST_FAULTS_KIT_MUTANT_H_
