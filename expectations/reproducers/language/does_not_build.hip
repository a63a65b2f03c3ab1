// Four valid programs that do not build. Each of these commands should succeed.
//   hipcc -DBOTH_HEADERS does_not_build.hip
//   hipcc -DSCALAR_SHIFT does_not_build.hip
//   hipcc -DOCML_BASIC_ROUNDED_OPERATIONS does_not_build.hip
//   hipcc -O2 -DMANAGED_CHOICE does_not_build.hip
#if defined(BOTH_HEADERS)
#include <hip/hip_runtime.h>

#include <hip/hip_fp4.h>
#include <hip/hip_fp6.h>

#elif defined(SCALAR_SHIFT)
#include <hip/hip_runtime.h>

int2 powers_of_two(int2 exponents) {
  return 1 << exponents;
}

#elif defined(OCML_BASIC_ROUNDED_OPERATIONS)
#include <hip/hip_runtime.h>

__global__ void divide(float *x) {
  x[0] = __fdiv_ru(x[1], x[2]);
}

#elif defined(MANAGED_CHOICE)
#include <hip/hip_runtime.h>

struct pair {
  int values[2];
};
__managed__ pair first, second;

pair choose(bool wants_first) {
  return wants_first ? first : second;
}
#endif

int main() {}
