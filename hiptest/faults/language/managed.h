// A mutation of managed variables. variable_faults.c describes it.
#ifndef HIPTEST_FAULTS_LANGUAGE_MANAGED_H_
#define HIPTEST_FAULTS_LANGUAGE_MANAGED_H_

#include "hiptest/faults/kit/mutant.h"

namespace {
namespace ht_mutant {

__device__ unsigned long long own_copy;

__device__ inline void add(unsigned long long *address, unsigned long long value) {
  atomicAdd(HT_MUTATION(kernel_has_own_copy_of_managed_variable) ? &own_copy : address, value);
}

}  // namespace ht_mutant
}  // namespace

#define atomicAdd ht_mutant::add

#endif  // HIPTEST_FAULTS_LANGUAGE_MANAGED_H_
