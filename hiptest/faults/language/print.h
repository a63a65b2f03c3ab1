// Mutations of printf. print_faults.c describes them.
#ifndef HIPTEST_FAULTS_LANGUAGE_PRINT_H_
#define HIPTEST_FAULTS_LANGUAGE_PRINT_H_

#include "hiptest/faults/kit/mutant.h"

#include <stdio.h>

namespace {
namespace ht_mutant {

// Whether the format starts with a field that is 10 wide.
__device__ inline bool stops(const char *format) {
  return format[0] == '[' && format[2] == '1' && HT_MUTATION(printf_stops_at_padded_field);
}

__device__ inline bool is_lost() {
  return threadIdx.x % warpSize == warpSize - 1U && HT_MUTATION(printf_loses_last_lane);
}

}  // namespace ht_mutant
}  // namespace

// The format stays a literal, since AMD's compiler reads it to find the strings.
#define HT_FORMAT_OF(format, ...) format
#define printf(...)                                                       \
  (ht_mutant::is_lost()                             ? 0                   \
   : ht_mutant::stops(HT_FORMAT_OF(__VA_ARGS__, 0)) ? printf("[%10d]", 0) \
                                                    : printf(__VA_ARGS__))

#endif  // HIPTEST_FAULTS_LANGUAGE_PRINT_H_
