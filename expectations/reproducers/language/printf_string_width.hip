// printf in a kernel works as on the host (HIP's "Kernel language C++ support").
//   hipcc printf_string_width.hip -o printf_string_width
#include <hip/hip_runtime.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

__global__ void print() {
  printf("[%10s] %d %d [%.3s] %d\n", "abc", 1, 2, "12345678", 3);
}

int main() {
  FILE *caught = tmpfile();
  if (!caught || dup2(fileno(caught), STDOUT_FILENO) < 0) return 2;
  hipLaunchKernelGGL(print, 1, 1, 0, 0);
  if (hipDeviceSynchronize() != hipSuccess) return 2;
  fflush(stdout);
  char got[100] = "";
  if (pread(fileno(caught), got, sizeof got - 1, 0) < 0) return 2;
  const char *due = "[       abc] 1 2 [123] 3\n";
  fprintf(stderr, "The kernel printed\n%s\nand this is due\n%s", got, due);
  return strcmp(got, due) != 0;
}
