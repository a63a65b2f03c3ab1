// HIP on CUDA is inline functions, and some of them exist only for nvcc. This gives each an
// address.
#include "hiptest/common/api/cuda_driver.h"

#include <hip/hip_runtime.h>

#include <type_traits>

#include "hiptest/common/api/routing.h"

// Deprecated functions are tested too.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma nv_diag_suppress 1444

// The list has virtual addresses as hipDeviceptr_t, which is a number here. Later headers take
// pointers. Where a header takes the number, its own function is the better match.
template <typename Address>
hipError_t hipMemAddressReserve(Address *ptr, size_t size, size_t alignment, Address hint,
                                unsigned long long flags) {
  return hipMemAddressReserve(reinterpret_cast<void **>(ptr), size, alignment,
                              reinterpret_cast<void *>(hint), flags);
}

#define TAKES_A_POINTER(name)                            \
  template <typename Address, typename... Rest>          \
  hipError_t name(Address ptr, Rest... rest) {           \
    return name(reinterpret_cast<void *>(ptr), rest...); \
  }
TAKES_A_POINTER(hipMemAddressFree)
TAKES_A_POINTER(hipMemMap)
TAKES_A_POINTER(hipMemUnmap)
TAKES_A_POINTER(hipMemSetAccess)

template <typename Address>
hipError_t hipMemGetAccess(unsigned long long *flags, const hipMemLocation *location, Address ptr) {
  return hipMemGetAccess(flags, location, reinterpret_cast<void *>(ptr));
}

// Older headers take the driver's type for these, which has the same values.
template <typename Config>
hipError_t hipCtxGetCacheConfig(Config *config) {
  return hipCtxGetCacheConfig(reinterpret_cast<hipFuncCache *>(config));
}

template <typename Config>
hipError_t hipCtxSetCacheConfig(Config config) {
  return hipCtxSetCacheConfig(static_cast<hipFuncCache>(config));
}

// Leaves the entry null if `Call` names a function that these headers do not declare.
template <typename Call, typename... Parameters>
void bind_if_declared(hipError_t (*&entry)(Parameters...)) {
  if constexpr (std::is_invocable_v<Call, Parameters...>) {
    entry = [](Parameters... values) { return Call{}(values...); };
  }
}

#define HT_API(...)
#define HT_LATE_API(name, ...)                                       \
  struct call_##name {                                               \
    template <typename... Values>                                    \
    auto operator()(Values... values) -> decltype(name(values...)) { \
      return name(values...);                                        \
    }                                                                \
  };
#include "hiptest/common/api/functions.def"

void ht_bind_runtime(void) {
  ht_runtime.status_name = hipGetErrorName;
#define HT_API(name, parameters, arguments, effects) \
  ht_runtime.on_##name = [] parameters { return name arguments; };
#define HT_LATE_API(name, ...) bind_if_declared<call_##name>(ht_runtime.on_##name);
#define HT_AMD_API(...)
#include "hiptest/common/api/functions.def"
}
