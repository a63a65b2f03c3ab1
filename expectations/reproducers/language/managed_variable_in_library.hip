// A kernel can use a __managed__ variable (HIP's "Memory space qualifiers"), also in a library that
// is loaded late. This kernel only reports the variable's address, since a wrong one would fault.
//   hipcc -DLIBRARY -shared -fPIC managed_variable_in_library.hip -o late.so
//   hipcc managed_variable_in_library.hip -o managed_variable_in_library
//   ./managed_variable_in_library ./late.so
#include <hip/hip_runtime.h>

#include <dlfcn.h>
#include <stdio.h>

#ifdef LIBRARY
__managed__ int variable;

__global__ void find(void **address) {
  *address = &variable;
}

extern "C" void *launch_find(void **address) {
  hipLaunchKernelGGL(find, 1, 1, 0, 0, address);
  return &variable;
}
#else
__global__ void nothing() {}

int main(int argc, char **argv) {
  void *got, **device;
  if (argc != 2 || hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  hipLaunchKernelGGL(nothing, 1, 1, 0, 0);
  void *library = dlopen(argv[1], RTLD_NOW);
  if (!library) return 2;
  void *due = reinterpret_cast<void *(*)(void **)>(dlsym(library, "launch_find"))(device);
  if (hipMemcpy(&got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  printf("The kernel has the variable at %p, and the host at %p\n", got, due);
  return got != due;
}
#endif
