// Part of the device header: a thread's place, barriers, fences, clocks and warps.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_THREADS_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_THREADS_H_

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

#include <cstdint>
#include <cstring>
#include <ctime>

#include "hiptest/reference/launch/kernel_abi.h"

struct hipReferenceIndex {
  uint32_t x, y, z;
  operator dim3() const {
    return dim3(x, y, z);
  }
  operator uint3() const {
    return make_uint3(x, y, z);
  }
};

// Variables and not macros, since API structs have members of the same names.
extern __thread const hipReferenceIndex threadIdx __asm__("hipReferenceThreadIdx");
extern __thread const hipReferenceIndex blockIdx __asm__("hipReferenceBlockIdx");
extern __thread const hipReferenceIndex blockDim __asm__("hipReferenceBlockDim");
extern __thread const hipReferenceIndex gridDim __asm__("hipReferenceGridDim");
extern __thread const int warpSize __asm__("hipReferenceWarpSize");

inline void __syncthreads() {
  hipReferenceBarrier(0);
}
inline int __syncthreads_count(int predicate) {
  return static_cast<int>(hipReferenceBarrier(predicate).votes);
}
inline int __syncthreads_or(int predicate) {
  return hipReferenceBarrier(predicate).votes != 0;
}
inline int __syncthreads_and(int predicate) {
  hipReferenceTally tally = hipReferenceBarrier(predicate);
  return tally.votes == tally.threads;
}

inline void __threadfence_block() {
  hipReferenceFence();
}
inline void __threadfence() {
  hipReferenceFence();
}
inline void __threadfence_system() {
  hipReferenceFence();
}

inline long long clock64() {
  return hipReferenceClock();
}
inline long long wall_clock64() {
  return hipReferenceClock();
}

// Host code, which has no block, keeps the C library's.
inline clock_t hipReference_clock() {
  return blockDim.x ? hipReferenceClock() : clock();
}
// NOLINTNEXTLINE(cert-dcl58-cpp)
namespace std {
using ::hipReference_clock;
}  // namespace std
#define clock() hipReference_clock()

inline unsigned __lane_id() {
  return hipReferenceLane();
}

namespace hip_reference {

inline hipReferenceWarpResult vote(uint64_t mask, int line, int predicate) {
  return hipReferenceWarpMeet(mask, line, predicate != 0, 0);
}

inline int all_agree(hipReferenceWarpResult result) {
  return result.ballot == result.active;
}

template <typename T>
T shuffle(uint64_t mask, int line, T value, unsigned source_lane) {
  static_assert(sizeof(T) <= sizeof(uint64_t));
  uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  bits = hipReferenceWarpMeet(mask, line, bits, source_lane).value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

// The lane that each shuffle reads, when the warp is cut into groups of `width`.
inline unsigned lane_at(unsigned index, unsigned width) {
  return (__lane_id() & ~(width - 1)) | (index & (width - 1));
}

inline unsigned lane_below(unsigned distance, unsigned width) {
  unsigned lane = __lane_id();
  return distance <= lane % width ? lane - distance : lane;
}

inline unsigned lane_above(unsigned distance, unsigned width) {
  unsigned lane = __lane_id();
  return distance < width - lane % width ? lane + distance : lane;
}

inline unsigned lane_across(unsigned bits, unsigned width) {
  unsigned lane = __lane_id();
  return (lane ^ bits) / width <= lane / width ? lane ^ bits : lane;
}

}  // namespace hip_reference

// Callers leave `line` out. It tells apart the calls of lanes that have diverged.
inline unsigned long long __ballot(int predicate, int line = __builtin_LINE()) {
  return hip_reference::vote(0, line, predicate).ballot;
}
inline int __any(int predicate, int line = __builtin_LINE()) {
  return __ballot(predicate, line) != 0;
}
inline int __all(int predicate, int line = __builtin_LINE()) {
  return hip_reference::all_agree(hip_reference::vote(0, line, predicate));
}
inline unsigned long long __activemask(int line = __builtin_LINE()) {
  return __ballot(1, line);
}

inline unsigned long long __ballot_sync(unsigned long long mask, int predicate) {
  return hip_reference::vote(mask, 0, predicate).ballot;
}
inline int __any_sync(unsigned long long mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
inline int __all_sync(unsigned long long mask, int predicate) {
  return hip_reference::all_agree(hip_reference::vote(mask, 0, predicate));
}
inline void __syncwarp(unsigned long long mask = ~0ULL) {
  hip_reference::vote(mask, 0, 0);
}

#define HIP_REFERENCE_SHUFFLE(name, choose_lane)                                               \
  template <typename T>                                                                        \
  T name(T value, unsigned operand, int width = warpSize, int line = __builtin_LINE()) {       \
    return hip_reference::shuffle(0, line, value, hip_reference::choose_lane(operand, width)); \
  }                                                                                            \
  template <typename T>                                                                        \
  T name##_sync(unsigned long long mask, T value, unsigned operand, int width = warpSize) {    \
    return hip_reference::shuffle(mask, 0, value, hip_reference::choose_lane(operand, width)); \
  }

HIP_REFERENCE_SHUFFLE(__shfl, lane_at)
HIP_REFERENCE_SHUFFLE(__shfl_up, lane_below)
HIP_REFERENCE_SHUFFLE(__shfl_down, lane_above)
HIP_REFERENCE_SHUFFLE(__shfl_xor, lane_across)

#undef HIP_REFERENCE_SHUFFLE

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_THREADS_H_
