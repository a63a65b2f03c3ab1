// Threads may compile programs of their own at the same time (parity with NVRTC). AMD's hiprtc 5.2
// races on LLVM's global options and sometimes crashes, so this tries many fresh processes. Link it
// with -pthread and -lhiprtc, or with -lamdhip64 before HIP 5.3.
#include <hip/hiprtc.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 8, TRIES = 100 };

static void *compile(void *unused) {
  hiprtcProgram program;
  const char *option = "--gpu-architecture=gfx90a";
  if (hiprtcCreateProgram(&program, "__global__ void valid() {}", "a.cu", 0, NULL, NULL) ||
      hiprtcCompileProgram(program, 1, &option))
    _exit(1);
  return unused;
}

static void compile_together_and_exit(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    if (pthread_create(&threads[i], NULL, compile, NULL)) _exit(2);
  }
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  _exit(0);
}

int main(void) {
  for (int attempt = 1; attempt <= TRIES; attempt++) {
    int status;
    const pid_t child = fork();
    if (child == 0) compile_together_and_exit();
    if (child < 0 || waitpid(child, &status, 0) < 0 || WEXITSTATUS(status) == 2) return 2;
    if (status == 0) continue;
    printf("try %d ended with the wait status %#x, and should end with 0\n", attempt, status);
    return 1;
  }
  puts("every compile succeeded, as it should");
  return 0;
}
