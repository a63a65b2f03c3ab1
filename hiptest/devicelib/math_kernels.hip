#include "hiptest/devicelib/form_kernel.h"

namespace {

// Takes an output that another row checks.
template <typename T>
struct Scratch {
  T value;
  __device__ T *address() {
    return &value;
  }
};

template <typename T>
struct Coordinates {
  T values[4];
};

__device__ uint64_t evaluate(int form, operand_bits in) {
  switch (form) {
#include "hiptest/devicelib/math_forms.h"
    default:
      return 0;
  }
}

__device__ double bound_at(int form, double x) {
  switch (form) {
#include "hiptest/devicelib/math_bounds.h"
    default:
      return 0;
  }
}

// Neighbouring floats have neighbouring ranks.
__device__ long long rank(float value) {
  const long long magnitude = __float_as_int(value) & 0x7fffffff;
  return ht_to_bits(value) >> 31 ? -magnitude : magnitude;
}

__device__ float excess_at(sweep_plan plan, uint32_t input) {
  const double x = ht_from_bits<float>(input);
  const double bound = bound_at(plan.float_form, x);
  if (bound == UNSPECIFIED) return -INFINITY;
  const uint64_t narrow_bits = evaluate(plan.float_form, {{input}});
  // Widening may lose the sign of a NaN.
  const uint64_t wide_bits =
      evaluate(plan.double_form, {{ht_to_bits(x) << 1 >> 1 | uint64_t{input} >> 31 << 63}});
  if (plan.gives_integer) return narrow_bits != wide_bits;

  const float narrow = ht_from_bits<float>(narrow_bits);
  const double wide = ht_from_bits<double>(wide_bits);
  if (isnan(narrow) || isnan(wide)) return isnan(narrow) && isnan(wide) ? -INFINITY : INFINITY;
  if (bound < 0) return fabs(narrow - wide) > -bound ? 1 : -INFINITY;
  const long long distance = rank(narrow) - rank(static_cast<float>(wide));
  return static_cast<float>(distance < 0 ? -distance : distance) - static_cast<float>(bound);
}

__global__ void sweep(sweep_plan plan, sweep_finding *findings) {
  const uint64_t thread = blockIdx.x * blockDim.x + threadIdx.x;
  const uint64_t stride = uint64_t{gridDim.x} * blockDim.x * plan.step;
  sweep_finding worst = {-INFINITY, 0, 0};
  for (uint64_t input = plan.first + thread * plan.step; input <= UINT32_MAX; input += stride) {
    const float excess = excess_at(plan, input);
    if (excess > worst.excess) {
      worst.excess = excess;
      worst.input = input;
    }
    worst.visited++;
  }
  findings[thread] = worst;
}

}  // namespace

hipError_t launch_math(int form, const operand_bits *operands, uint64_t *results, unsigned count) {
  return launch_form(form, operands, results, count);
}

bool has_math(int form) {
  switch (form) {
#include "hiptest/devicelib/math_present.h"
    return true;
    default:
      return false;
  }
}

hipError_t launch_sweep(sweep_plan plan, sweep_finding *findings, unsigned blocks) {
  return ht_launch<sweep>(blocks, unsigned{SWEEP_BLOCK_THREADS}, nullptr, plan, findings);
}
