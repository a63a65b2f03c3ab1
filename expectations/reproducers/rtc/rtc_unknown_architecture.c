// AMD's hiprtc crashes where it should return an error. Link it with -lhiprtc, or with -lamdhip64
// before HIP 5.3.
#include <hip/hiprtc.h>
#include <stdio.h>

int main(void) {
  hiprtcProgram program;
  if (hiprtcCreateProgram(&program, "__global__ void valid() {}", "a.cu", 0, NULL, NULL)) return 2;
  const char *option = "--gpu-architecture=abacus";
  const hiprtcResult status = hiprtcCompileProgram(program, 1, &option);
  printf("the compile returned %s\n", hiprtcGetErrorString(status));
  return status == HIPRTC_SUCCESS;
}
