// Three of the templates in HIP's headers cannot be instantiated. The bug shows as compile errors,
// for a GPU that has images and with the macro defined:
//   hipcc --offload-arch=gfx90a -DINSTANTIATE image_templates_do_not_compile.hip
#include <hip/hip_runtime.h>

#ifdef INSTANTIATE
__global__ void use(float4 *value, hipTextureObject_t object, hipSurfaceObject_t surface) {
  tex2DLayered(value, object, 0, 0, 0);
  tex2Dgather(value, object, 0, 0, 0);
  surfCubemapLayeredwrite(value, surface, 0, 0, 0, 0);
}
#endif

int main() {}
