// The elements that an aggregate's initializer leaves out are zero (C++17, [dcl.init.aggr]).
//   nvcc -x cu -D__HIP_PLATFORM_NVIDIA__ -I$HIP_PATH/include aggregate_after_case_is_not_zeroed.hip
#include <hip/hip_runtime.h>

#include <stdio.h>

struct Pair {
  double elements[2];
};

__device__ Pair choose(int way, double x, double y) {
  switch (way) {
    case 0:
      return {{x, y}};
    case 1:
      return {{y, -y}};
    default:
      return {{x}};
  }
}

__global__ void compute(int way, double x, double y, Pair *got) {
  *got = choose(way, x, y);
}

int main() {
  Pair got, *device;
  if (hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  compute<<<1, 1>>>(2, 3, 4, device);
  if (hipGetLastError() != hipSuccess) return 2;
  if (hipMemcpy(&got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  printf("the second element is %g, and 0 is due\n", got.elements[1]);
  return got.elements[1] != 0;
}
