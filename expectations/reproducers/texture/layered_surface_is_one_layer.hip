// surf2DLayeredwrite writes to the layer that it is given (HIP's "Surface object" reference).
//   hipcc layered_surface_is_one_layer.hip -o layered_surface_is_one_layer
#include <hip/hip_runtime.h>

#include <stdio.h>

enum { SIDE = 4, LAYERS = 3 };

__global__ void number_layers([[maybe_unused]] hipSurfaceObject_t surface) {
#if !__HIP_NO_IMAGE_SUPPORT
  for (int layer = 0; layer < LAYERS; layer++)
    surf2DLayeredwrite(layer + 1.0F, surface, threadIdx.x * sizeof(float), threadIdx.y, layer);
#endif
}

int main() {
  const hipChannelFormatDesc format = {32, 0, 0, 0, hipChannelFormatKindFloat};
  float got[LAYERS][SIDE][SIDE] = {};
  hipMemcpy3DParms copy = {};
  copy.dstPtr = {got, sizeof got[0][0], SIDE, SIDE};
  copy.extent = {SIDE, SIDE, LAYERS};
  copy.kind = hipMemcpyDeviceToHost;
  if (hipMalloc3DArray(&copy.srcArray, &format, copy.extent,
                       hipArrayLayered | hipArraySurfaceLoadStore) != hipSuccess) {
    return 2;
  }
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = copy.srcArray;
  hipSurfaceObject_t surface;
  if (hipCreateSurfaceObject(&surface, &resource) != hipSuccess) return 2;
  hipLaunchKernelGGL(number_layers, 1, dim3(SIDE, SIDE), 0, 0, surface);
  if (hipGetLastError() != hipSuccess || hipMemcpy3D(&copy) != hipSuccess) return 2;
  bool is_wrong = false;
  for (int layer = 0; layer < LAYERS; layer++) {
    printf("layer %d holds %g, and %d is due\n", layer, got[layer][0][0], layer + 1);
    is_wrong |= got[layer][0][0] != layer + 1.0F;
  }
  return is_wrong;
}
