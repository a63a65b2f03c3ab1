// Stands in for HIP's header of this name, so that a host C++ compiler can build .hip sources for
// the reference runtime.
#ifndef HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_RUNTIME_H_
#define HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_RUNTIME_H_

#define __HIP_REFERENCE__ 1

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

#ifdef __cplusplus

// The headers that declare malloc, free, abort and assert must come before the macros below.
#include <malloc.h>
#include <math.h>
#include <stdlib.h>

#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <utility>

#include "hiptest/reference/language/device_atomics.h"
#include "hiptest/reference/language/device_bits.h"
#include "hiptest/reference/language/device_conversions.h"
#include "hiptest/reference/language/device_integers.h"
#include "hiptest/reference/language/device_intrinsics.h"
#include "hiptest/reference/language/device_lanes.h"
#include "hiptest/reference/language/device_math.h"
#include "hiptest/reference/language/device_threads.h"
#include "hiptest/reference/launch/kernel_abi.h"
#include "hiptest/reference/texture/device_images.h"

// The API header has defined __global__, __device__, __host__ and __constant__ as nothing. A host
// thread runs one block at a time, so its own variables are that block's.
#undef __shared__
#define __shared__ thread_local
#define HIP_DYNAMIC_SHARED(type, name) \
  type *name = static_cast<type *>(hipReferenceDynamicShared());
#define __launch_bounds__(...)
#undef __managed__
#define __managed__
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

namespace std {
using ::hipReferenceAbort;
using ::hipReferenceFree;
using ::hipReferenceMalloc;
}  // namespace std
#define malloc(size) hipReferenceMalloc(size)
#define free(pointer) hipReferenceFree(pointer)
#define abort() hipReferenceAbort()
#define __assert_fail(...) hipReferenceAssertFail(__VA_ARGS__)

namespace hip_reference {

template <typename... P, size_t... I>
void call(void (*kernel)(P...), [[maybe_unused]] void *const *arguments,
          std::index_sequence<I...>) {
  kernel(*static_cast<P *>(arguments[I])...);
}

template <typename... P>
void thunk(hipReferenceFunction kernel, void *const *arguments) {
  call(reinterpret_cast<void (*)(P...)>(kernel), arguments, std::index_sequence_for<P...>());
}

}  // namespace hip_reference

// Makes a kernel known to hipLaunchKernel, as hipcc's start-up code does on a GPU.
template <typename... P>
void hipReferenceRegisterKernel(void (*kernel)(P...)) {
  const size_t sizes[] = {sizeof(P)..., 0};
  hipReferenceAddKernel(reinterpret_cast<hipReferenceFunction>(kernel), hip_reference::thunk<P...>,
                        sizeof...(P), sizes);
}

namespace hip_reference {

// As with <<<...>>>, hipGetLastError gives the status.
template <typename... P>
void launch(void (*kernel)(P...), dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
            exactly<P>... values) {
  hipReferenceRegisterKernel(kernel);
  void *arguments[] = {&values..., nullptr};
  (void)hipLaunchKernel(reinterpret_cast<const void *>(kernel), grid, block, arguments,
                        shared_bytes, stream);
}

}  // namespace hip_reference

namespace hip_reference {

template <typename... P>
struct Layout {
  static constexpr size_t sizes[] = {sizeof(P)..., 0};
  static constexpr size_t alignments[] = {alignof(P)..., 0};
};

template <typename... P>
hipReferenceExport describe(const char *name, void (*kernel)(P...), unsigned max_threads,
                            size_t static_shared) {
  return {name,
          reinterpret_cast<hipReferenceFunction>(kernel),
          thunk<P...>,
          sizeof...(P),
          Layout<P...>::sizes,
          Layout<P...>::alignments,
          max_threads,
          nullptr,
          static_shared};
}

}  // namespace hip_reference

// The rows of a table of hipReferenceExport.
#define HIP_REFERENCE_KERNEL(name, max_threads, static_shared) \
  ::hip_reference::describe(#name, name, max_threads, static_shared)
#define HIP_REFERENCE_VARIABLE(name) \
  {#name, nullptr, nullptr, 0, nullptr, nullptr, 0, &(name), sizeof(name)}

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(...) ::hip_reference::launch(__VA_ARGS__)

#endif  // __cplusplus

#endif  // HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_RUNTIME_H_
