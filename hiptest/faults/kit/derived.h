// The two faults that follow from the list of functions, for each function in it.
#ifndef HIPTEST_FAULTS_KIT_DERIVED_H_
#define HIPTEST_FAULTS_KIT_DERIVED_H_

#include "hiptest/faults/kit/fault.h"

// Null past the end.
const ht_fault *ht_derived_fault_at(size_t index);

#endif  // HIPTEST_FAULTS_KIT_DERIVED_H_
