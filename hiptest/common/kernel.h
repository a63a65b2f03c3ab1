// For .hip files, which include it first. It launches kernels by the route that HIP calls take.
#ifndef HIPTEST_COMMON_KERNEL_H_
#define HIPTEST_COMMON_KERNEL_H_

#include <hip/hip_runtime.h>

#include <typeinfo>

#include "hiptest/common/api/launch.h"
#include "hiptest/common/preload.h"

// Every target of the harness but kernel_headers defines this.
#ifdef HT_HAS_FUNCTION_LIST
#include "hiptest/common/api/routing.h"
#endif

// NVIDIA's GPUs have only the shuffles that name their lanes, and HIP 6 stopped hiding that.
#if defined(__HIP_PLATFORM_NVIDIA__) && !defined(__shfl)
#define __shfl(...) __shfl_sync(~0U, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(~0U, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(~0U, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(~0U, __VA_ARGS__)
#endif

// hip_kernels defines it.
#ifndef HT_KERNEL_SOURCE
#define HT_KERNEL_SOURCE ""
#endif

namespace ht_detail {

template <typename T>
struct Exactly {
  using Type = T;
};

template <auto kernel>
struct Named {};

// With the kernel as an argument, `sizes` is as local as the kernel. A shared one would keep its
// library from being unloaded.
template <auto kernel, typename... Parameters>
ht_kernel_entry *enrol(void (*)(Parameters...), ht_kernel_entry *entry) {
  static constexpr unsigned short sizes[] = {sizeof(Parameters)..., 0};
#ifdef __HIP_REFERENCE__
  hipReferenceRegisterKernel(kernel);
#endif
  entry->kernel = reinterpret_cast<const void *>(kernel);
  entry->named_by = typeid(Named<kernel>).name();
  entry->type = typeid(void(Parameters...)).name();
  entry->source = HT_KERNEL_SOURCE;
  entry->parameter_sizes = sizes;
  ht_kernel_enrol(entry);
  return entry;
}

// Naming a kernel in a launch enrols it as its library loads.
template <auto kernel>
struct Enrolled {
  static inline ht_kernel_entry storage;
  static inline const ht_kernel_entry *const entry = enrol<kernel>(kernel, &storage);
};

template <typename... Parameters>
hipError_t launch(void (*)(Parameters...), const void *kernel, dim3 grid, dim3 block, size_t shared,
                  hipStream_t stream, typename Exactly<Parameters>::Type... arguments) {
  void *pointers[] = {static_cast<void *>(&arguments)..., nullptr};
  return HT_ROUTE(hipLaunchKernel)(kernel, grid, block, pointers, shared, stream);
}

}  // namespace ht_detail

// The kernel as hipLaunchKernel and a graph's kernel node take it.
template <auto kernel>
const void *ht_kernel_address() {
  return ht_detail::Enrolled<kernel>::entry->kernel;
}

// A __device__ or __constant__ variable as the symbol calls take it.
template <typename T>
const void *ht_symbol(T &variable) {
#ifdef __HIP_REFERENCE__
  hipReferenceAddSymbol(&variable, sizeof variable);
#endif
  return &variable;
}

template <auto kernel, typename... Arguments>
hipError_t ht_launch_with_shared(dim3 grid, dim3 block, size_t shared, hipStream_t stream,
                                 Arguments... arguments) {
  return ht_detail::launch(kernel, ht_kernel_address<kernel>(), grid, block, shared, stream,
                           arguments...);
}

// ht_launch<add<float>>(blocks, threads, stream, out, a, b)
template <auto kernel, typename... Arguments>
hipError_t ht_launch(dim3 grid, dim3 block, hipStream_t stream, Arguments... arguments) {
  return ht_launch_with_shared<kernel>(grid, block, 0, stream, arguments...);
}

#endif  // HIPTEST_COMMON_KERNEL_H_
