// Compiled code loads as a module, and computes what its source says.
#include "hiptest/common/hiptest.h"
#include "hiptest/rtc/output.h"

enum { THREADS = 64 };

static void unload(void *module) {
  (void)hipModuleUnload(module);
}

static hipModule_t load(ht_test *t, const void *code) {
  hipModule_t module;
  HT_OK(hipModuleLoadData(&module, code));
  ht_defer(t, unload, module);
  return module;
}

// The kernel takes (int *out, int start), and thread i stores start + step * i.
static void expect_series(ht_test *t, hipModule_t module, const char *name, int step) {
  hipFunction_t kernel;
  HT_OK(hipModuleGetFunction(&kernel, module, name));
  ht_buffer *out = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, THREADS * sizeof(int));
  int start = (int)(ht_random(t) % 1000000);
  HT_OK(hipModuleLaunchKernel(kernel, 1, 1, 1, THREADS, 1, 1, 0, NULL,
                              (void *[]){&out->ptr, &start}, NULL));
  HT_OK(hipStreamSynchronize(NULL));
  for (int i = 0; i < THREADS; i++) ((int *)out->model)[i] = start + step * i;
  HT_EXPECT_MODEL(out);
}

#define SERIES(term) "series(int *out, int start) { int i = threadIdx.x; " term " }\n"
#define STEPPING KERNEL SERIES("out[i] = start + STEP * i;")

// Code that is compiled under each C++ standard loads as a module, and computes what its source
// says.
// Source: hiprtc.h, and HIP's header on hipModuleLoadData.
HT_SCENARIO(rtc_run_standard) {
  ht_subject(t, "hiprtcCompileProgram");
  const char *option = ht_format(t, "-std=c++%s", ht_axis_to_parse(t, "standard") + strlen("cxx"));
  expect_series(t, load(t, compile(t, STEPPING, HT_OPTIONS(option, "-DSTEP=3")).bytes), "series",
                3);
}

static const struct {
  const char *name;
  const char *source;
} BUILTINS[] = {
    {"shared",
     KERNEL SERIES(
         "__shared__ int s[64]; s[63 - i] = 63 - i; __syncthreads(); out[i] = start + s[i];")},
    {"atomics", KERNEL SERIES("out[i] = start; __syncthreads(); for (int j = i + 1; j < 64; j++) "
                              "atomicAdd(&out[j], 1);")},
    {"math", KERNEL SERIES("out[i] = start + (int)sqrt((double)(i * i));")},
    {"bits", KERNEL SERIES("out[i] = start + __popcll((1ULL << i) - 1);")},
    {"vectors", KERNEL SERIES("int2 pair = make_int2(start, i); out[i] = pair.x + pair.y;")},
};

// A source can use shared memory, atomics, math and vector types with no include.
// Source: what programs rely on.
HT_SCENARIO(rtc_run_builtin) {
  ht_subject(t, "hiprtcCompileProgram");
  const output code = compile(t, HT_AXIS_ROW(t, "builtin", BUILTINS)->source, NULL);
  expect_series(t, load(t, code.bytes), "series", 1);
}

// Two modules can hold different kernels of one name.
// Source: HIP's header, on hipModuleLoadData and hipModuleGetFunction.
HT_SCENARIO(rtc_run_two_modules) {
  ht_subject(t, "hipModuleGetFunction,hipModuleLoadData");
  hipModule_t first = load(t, compile(t, STEPPING, HT_OPTIONS("-DSTEP=2")).bytes);
  hipModule_t second = load(t, compile(t, STEPPING, HT_OPTIONS("-DSTEP=5")).bytes);
  expect_series(t, first, "series", 2);
  expect_series(t, second, "series", 5);
}

// Lowered names find a template's instance and a variable, which the host can then set.
// Source: hiprtc.h, and NVRTC's "Accessing Lowered Names".
HT_SCENARIO(rtc_run_lowered_names) {
  ht_subject(t, "hiprtcGetLoweredName");
  hiprtcProgram program = ht_rtc_program(
      t,
      "namespace n { __device__ int step; }\n"
      "template <int N> __global__ void " SERIES("out[i] = start + N * n::step * i;"));
  HT_RTC_OK(hiprtcAddNameExpression(program, "series<7>"));
  HT_RTC_OK(hiprtcAddNameExpression(program, "&n::step"));
  HT_COMPILES(program, NULL);
  const char *kernel;
  const char *variable;
  HT_RTC_OK(hiprtcGetLoweredName(program, "series<7>", &kernel));
  HT_RTC_OK(hiprtcGetLoweredName(program, "&n::step", &variable));
  hipModule_t module = load(t, code_of(t, program).bytes);

  hipDeviceptr_t address;
  size_t size;
  HT_BLAMING("hiprtcGetLoweredName", HT_OK(hipModuleGetGlobal(&address, &size, module, variable)));
  HT_EXPECT_EQ(size, sizeof(int));
  HT_OK(hipMemcpy((void *)address, &(int){3}, size, hipMemcpyHostToDevice));
  HT_BLAMING("hiprtcGetLoweredName", expect_series(t, module, kernel, 7 * 3));
}

static void add_to_link(ht_test *t, ht_link_state link, const char *name, const char *source) {
  hiprtcProgram program = ht_rtc_program(t, source);
  HT_COMPILES(program, HT_OPTIONS("-fgpu-rdc"));
  const output bitcode = bitcode_of(t, program);
  if (ht_axis_either(t, "input", "data", "file")) {
    HT_RTC_OK(hiprtcLinkAddData(link, HT_LINK_INPUT_BITCODE, bitcode.bytes, bitcode.size, name, 0,
                                NULL, NULL));
  } else {
    const char *path =
        ht_format(t, "%s/%s", write_file(t, name, bitcode.bytes, bitcode.size), name);
    HT_RTC_OK(hiprtcLinkAddFile(link, HT_LINK_INPUT_BITCODE, path, 0, NULL, NULL));
  }
}

// The linker joins a kernel to a function of another program. It compiles for the current device.
// Source: hiprtc.h, on the hiprtcLink functions.
HT_SCENARIO(rtc_link) {
  ht_link_state link;
  HT_RTC_OK(hiprtcLinkCreate(0, NULL, NULL, &link));
  add_to_link(t, link, "kernel.bc",
              "__device__ int step();\n" KERNEL SERIES("out[i] = start + step() * i;"));
  add_to_link(t, link, "step.bc", "__device__ int step() { return 9; }\n");
  void *code;
  size_t size;
  HT_RTC_OK(hiprtcLinkComplete(link, &code, &size));
  void *copy = memcpy(ht_alloc(t, size, 1), code, size);  // The code is the link's own.
  HT_RTC_OK(hiprtcLinkDestroy(link));
  HT_BLAMING("hiprtcLinkComplete,hiprtcLinkAdd*", expect_series(t, load(t, copy), "series", 9));
}
