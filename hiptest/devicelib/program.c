#include "hiptest/devicelib/program.h"

#include <inttypes.h>
#include <string.h>

#include "hiptest/common/hints/hints.h"

// What a form may mention beside HIP's own names, and its definition.
static const struct {
  const char *mention, *text;
} HELPERS[] = {
    {"__half", "#include <hip/hip_fp16.h>\n"},
    {"bfloat16", "#include <hip/hip_bf16.h>\n"},
    {"__fns32", "#ifdef __HIP_PLATFORM_NVIDIA__\n#define __fns32 __fns\n#endif\n"},
    {"OUTPUT(",
     "#define OUTPUT(type, call) [=] { type out = 0, other; call; (void)other; return out; }()\n"},
    {"Scratch<",
     "template <typename T> struct Scratch { T value; __device__ T *address() { return &value; } "
     "};\n"},
    {"Coordinates<", "template <typename T> struct Coordinates { T values[4]; };\n"},
};

#define PROGRAM                                                                        \
  "\n#include <hip/hip_runtime.h>\n"                                                   \
  "#include <stdio.h>\n"                                                               \
  "#include <string.h>\n"                                                              \
  "%s\n"                                                                               \
  "template <typename T> __device__ T from_bits(unsigned long long bits) {\n"          \
  "  T value;\n"                                                                       \
  "  memcpy((void *)&value, &bits, sizeof value);\n"                                   \
  "  return value;\n"                                                                  \
  "}\n\n"                                                                              \
  "__global__ void apply(unsigned long long *bits) {\n"                                \
  "%s"                                                                                 \
  "  const %s result = %s;\n"                                                          \
  "  memcpy(bits, (const void *)&result, sizeof result);\n"                            \
  "}\n\n"                                                                              \
  "int main(void) {\n"                                                                 \
  "  unsigned long long bits[] = {%s}, *on_device;\n"                                  \
  "  if (hipMalloc((void **)&on_device, sizeof bits)) return 2;\n"                     \
  "  if (hipMemcpy(on_device, bits, sizeof bits, hipMemcpyHostToDevice)) return 2;\n"  \
  "  hipLaunchKernelGGL(apply, dim3(1), dim3(1), 0, 0, on_device);\n"                  \
  "  if (hipGetLastError()) return 2;\n"                                               \
  "  if (hipMemcpy(bits, on_device, sizeof bits, hipMemcpyDeviceToHost)) return 2;\n"  \
  "  const unsigned long long got = bits[0] >> %d & %#" PRIx64 ", due = %#" PRIx64     \
  ";\n"                                                                                \
  "  printf(\"the result has the bits %%#llx, and %s%%#llx are due\\n\", got, due);\n" \
  "  return %s;\n"                                                                     \
  "}\n"

const char *program_for(ht_test *t, const operation *row, wrong_result wrong) {
  if (!ht_is_being_recorded()) return "";
  const operation_form *form = &row->form;
  const char *loads = "", *operands = "", *helpers = "";
  for (int i = 0; i < row->arity; i++) {
    loads = ht_format(t, "%s  const auto %c = from_bits<%s>(bits[%d]);\n", loads, "xyzw"[i],
                      form -> operand_types[i], i);
    operands = ht_format(t, "%s%s%#" PRIx64, operands, i ? ", " : "", wrong.operands.bits[i]);
  }
  const char *kernel = ht_format(t, "%s %s %s", loads, form->result_type, form->call);
  for (size_t i = 0; i < HT_COUNT(HELPERS); i++) {
    if (strstr(kernel, HELPERS[i].mention))
      helpers = ht_format(t, "%s%s", helpers, HELPERS[i].text);
  }
  if (strstr(form->call, "one_if(")) {
    helpers = ht_format(t, "%s#define one_if(truth, like) from_bits<%s>((truth) ? %#x : 0)\n",
                        helpers, form->result_type, row->result == F16 ? 0x3c00 : 0x3f80);
  }
  const uint64_t mask = strcmp(form->result_type, "bool") == 0 ? UINT8_MAX : mask_of(row->result);
  return ht_format(
      t, PROGRAM, helpers, loads, form->result_type, form->call, operands,
      wrong.lane * FORMATS[row->result].width, mask, wrong.due,
      wrong.has_one_answer ? "" : "about ",
      wrong.has_one_answer ? "got != due" : ht_format(t, "got == %#" PRIx64, wrong.actual));
}
