#include "hiptest/support/program/frame.h"

#include <string.h>

#include "hiptest/support/program/machine.h"

_Static_assert(BUFFERS == 6 && MAX_BUFFER_SIZE <= 1 << 18 && ALL_STREAMS == 6 && EVENTS == 3 &&
                   GRAPHS == 2 && MAX_NODES == 12 && MAX_STEPS == 200 && THREADS == 3 &&
                   JOB_BLOCKS == 2 && JOB_THREADS == 64,
               "the text below spells these out");

// A stall is longer than in the run, because a new process's first calls are slow.
static const char FRAME[] =
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "#include <unistd.h>\n"
    "#define OK(call) if ((call) != hipSuccess) puts(\"failed: \" #call), exit(1)\n"
    "unsigned char *b[6], model[6][1 << 18];\n"
    "__thread unsigned char seen[1 << 18];\n"
    "hipStream_t s[6];\n"
    "hipEvent_t e[3];\n"
    "__thread hipEvent_t event;\n"
    "__thread hipGraph_t graph;\n"
    "hipGraphExec_t executable;\n"
    "void stall(void *unused) { (void)unused; usleep(20000); }\n"
    "void noise(int i, unsigned size, unsigned seed) {\n"
    "  for (unsigned k = 0; k < size; k++) model[i][k] = (k + seed * 7919) * 2654435761u >> 21;\n"
    "}\n"
    "void fill(unsigned char *to, int pitch, unsigned word, int width, int height) {\n"
    "  for (int y = 0; y < height; y++)\n"
    "    for (int x = 0; x < width; x++) to[y * pitch + x] = word >> x % 4 * 8;\n"
    "}\n"
    "void copy(unsigned char *to, int to_pitch, unsigned char *from, int pitch, int width, int "
    "height) {\n"
    "  for (int y = 0; y < height; y++) memcpy(to + y * to_pitch, from + y * pitch, width);\n"
    "}\n"
    "void compare(int i, int size) {\n"
    "  for (int k = 0; k < size; k++) {\n"
    "    if (seen[k] == model[i][k]) continue;\n"
    "    printf(\"b[%d][%d] is 0x%02x, and should be 0x%02x\\n\", i, k, seen[k], model[i][k]);\n"
    "    exit(1);\n"
    "  }\n"
    "}\n";

// Each is printed only if the calls mention it.
static const struct {
  const char *mention, *text;
} PARTS[] = {
    {"plan(",
     "typedef struct { unsigned char *to, *from; unsigned size, value, delay; } job;\n"
     "job jobs[200];\n"
     "void *arguments[200];\n"
     "void plan(int i, unsigned char *to, unsigned char *from, unsigned size, unsigned value,\n"
     "          unsigned delay) {\n"
     "  const job it = {to, from, size, value, delay};\n"
     "  jobs[i] = it, arguments[i] = &jobs[i];\n"
     "}\n"
     "void mix(unsigned char *to, unsigned char *from, unsigned size, unsigned value) {\n"
     "  for (unsigned i = 0; i < size; i++) to[i] = 5 * to[i] + from[i] + value;\n"
     "}\n"},
    {"host",
     "void host(void *argument) {\n"
     "  const job *it = (job *)argument;\n"
     "  usleep(it->delay / 4), mix(it->to, it->from, it->size, it->value);\n"
     "}\n"},
    {"kernel",
     "__global__ void kernel(job it) {\n"
     "  for (volatile unsigned i = 0; threadIdx.x == 0 && i < it.delay;) i = i + 1;\n"
     "  for (unsigned i = blockIdx.x * 64 + threadIdx.x; i < it.size; i += 128)\n"
     "    it.to[i] = 5 * it.to[i] + it.from[i] + it.value;\n"
     "}\n"},
    {"pool",
     "hipMemPool_t pool;\n"
     "hipMemPoolProps *pool_properties(void) {\n"
     "  static hipMemPoolProps p;\n"
     "  p.allocType = hipMemAllocationTypePinned, p.location.type = hipMemLocationTypeDevice;\n"
     "  return &p;\n"
     "}\n"},
    {"hipGraphCreate",
     "hipGraph_t g[2];\n"
     "hipGraphExec_t x[2];\n"
     "hipGraphNode_t n[2][12];\n"
     "__thread hipGraphNode_t after[2];\n"
     "__thread hipGraphExecUpdateResult result;\n"},
    {"fill_node",
     "hipMemsetParams *fill_node(void *to, unsigned value, unsigned size, size_t width) {\n"
     "  static __thread hipMemsetParams p;\n"
     "  p.dst = to, p.value = value, p.elementSize = size, p.width = width, p.height = 1;\n"
     "  return &p;\n"
     "}\n"},
    {"host_node",
     "hipHostNodeParams *host_node(int i) {\n"
     "  static __thread hipHostNodeParams p;\n"
     "  p.fn = host, p.userData = &jobs[i];\n"
     "  return &p;\n"
     "}\n"},
    {"kernel_node",
     "hipKernelNodeParams *kernel_node(int i) {\n"
     "  static thread_local hipKernelNodeParams p;\n"
     "  p.func = (void *)kernel, p.gridDim = 2, p.blockDim = 64, p.kernelParams = &arguments[i];\n"
     "  return &p;\n"
     "}\n"},
    {"turn(",
     "#include <pthread.h>\n"
     "int progress[3];\n"
     "void past(long me, int step) { __atomic_store_n(&progress[me], step, __ATOMIC_SEQ_CST); }\n"
     "int turn(int first, int second, int third) {\n"
     "  const int steps[] = {first, second, third};\n"
     "  for (int i = 0; i < 3; i++)\n"
     "    while (__atomic_load_n(&progress[i], __ATOMIC_SEQ_CST) < steps[i]) sched_yield();\n"
     "  return 1;\n"
     "}\n"},
};

static const char REGISTRATION[] =
    "#ifdef __HIP_REFERENCE__\n"
    "  hipReferenceRegisterKernel(kernel);\n"
    "#endif\n";

static const char THREADS_RUN[] =
    "  pthread_t threads[3];\n"
    "  for (long i = 0; i < 3; i++) pthread_create(&threads[i], NULL, run, (void *)i);\n"
    "  for (long i = 0; i < 3; i++) pthread_join(threads[i], NULL);\n";

const char *frame_transcript(ht_test *t, const transcript *made) {
  const char *calls = made->calls;
  const bool has_kernel = strstr(calls, "kernel");
  const char *text =
      ht_format(t, "#include <hip/hip_runtime%s.h>\n%s", has_kernel ? "" : "_api", FRAME);
  for (size_t i = 0; i < HT_COUNT(PARTS); i++) {
    if (strstr(calls, PARTS[i].mention)) text = ht_format(t, "%s%s", text, PARTS[i].text);
  }
  const int begin = (int)made->threads_begin, end = (int)made->threads_end;
  if (end > begin) {
    text = ht_format(t,
                     "%svoid *run(void *index) {\n  const long me = (long)index;\n%.*s"
                     "  return NULL;\n}\n",
                     text, end - begin, calls + begin);
    calls = ht_format(t, "%.*s%s%s", begin, calls, THREADS_RUN, calls + end);
  }
  return ht_format(t, "%sint main(void) {\n%s%s  return 0;\n}\n", text,
                   has_kernel ? REGISTRATION : "", calls);
}
