#include "hiptest/launch/kit/forms.h"

#include <string.h>

#define XYZ(size) (size).x, (size).y, (size).z

enum { MAX_ARGUMENT_BYTES = 4096 };

static size_t offset_after(size_t end, size_t alignment) {
  return (end + alignment - 1) / alignment * alignment;
}

typedef struct {
  void **arguments, **extra;
  size_t size;
  void *list[5];
  _Alignas(16) char bytes[MAX_ARGUMENT_BYTES];
} passing;

// The arguments as the form takes them, either one by one or in a buffer.
static passing *pass(ht_test *t, const launcher *by, void **arguments) {
  passing *as = ht_alloc(t, 1, sizeof *as);
  if (!by->form->is_packed) {
    as->arguments = arguments;
    return as;
  }
  for (size_t i = 0; i < by->kernel.parameter_count; i++) {
    as->size = offset_after(as->size, by->kernel.alignments[i]);
    memcpy(as->bytes + as->size, arguments[i], by->kernel.sizes[i]);
    as->size += by->kernel.sizes[i];
  }
  void *list[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, as->bytes, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                  &as->size, HIP_LAUNCH_PARAM_END};
  as->extra = memcpy(as->list, list, sizeof list);
  return as;
}

// The first argument is a pointer, and stays, so that a late read is no wild write.
static hipError_t then_spoil(passing *as, hipError_t status) {
  for (size_t i = sizeof(void *); i < as->size; i++) as->bytes[i] = 0;
  return status;
}

static hipError_t by_address(ht_test *t, const launcher *by, launch it) {
  (void)t;
  return (by->form->kind == COOPERATIVE
              ? hipLaunchCooperativeKernel(by->kernel.address, it.grid, it.block, it.arguments,
                                           (unsigned)it.shared, it.stream)
              : hipLaunchKernel(by->kernel.address, it.grid, it.block, it.arguments, it.shared,
                                it.stream));
}

static hipError_t per_thread(ht_test *t, const launcher *by, launch it) {
  (void)t;
  return (by->form->kind == COOPERATIVE
              ? hipLaunchCooperativeKernel_spt(by->kernel.address, it.grid, it.block, it.arguments,
                                               (unsigned)it.shared, it.stream)
              : hipLaunchKernel_spt(by->kernel.address, it.grid, it.block, it.arguments, it.shared,
                                    it.stream));
}

static hipError_t chevrons(ht_test *t, const launcher *by, launch it) {
  (void)t, (void)hipGetLastError();
  by->kernel.launch_with_chevrons(it.grid, it.block, it.shared, it.stream, it.arguments);
  return hipGetLastError();
}

static hipError_t ext(ht_test *t, const launcher *by, launch it) {
  (void)t;
  return hipExtLaunchKernel(by->kernel.address, it.grid, it.block, it.arguments, it.shared,
                            it.stream, NULL, NULL, 0);
}

static hipError_t configured(ht_test *t, const launcher *by, launch it) {
  HT_OK(hipConfigureCall(it.grid, it.block, it.shared, it.stream));
  for (size_t i = 0, offset = 0; i < by->kernel.parameter_count; offset += by->kernel.sizes[i++]) {
    offset = offset_after(offset, by->kernel.alignments[i]);
    HT_OK(hipSetupArgument(it.arguments[i], by->kernel.sizes[i], offset));
  }
  return hipLaunchByPtr(by->kernel.address);
}

// A cooperative launch has an entry with the id 0, which is to be ignored, before its own.
static unsigned attribute_count(const launcher *by) {
  return by->form->kind == COOPERATIVE ? 2 : by->form->kind == SAYS_NOT_COOPERATIVE;
}

static hipError_t config(ht_test *t, const launcher *by, launch it) {
  (void)t;
  hipLaunchAttribute attributes[2] = {{.id = 0}, {.id = hipLaunchAttributeCooperative}};
  attributes[1].val.cooperative = by->form->kind == COOPERATIVE;
  const unsigned count = attribute_count(by);
  const hipLaunchConfig_t all = {it.grid, it.block, it.shared, it.stream, attributes + 2 - count,
                                 count};
  return hipLaunchKernelExC(&all, by->kernel.address, it.arguments);
}

static hipError_t module(ht_test *t, const launcher *by, launch it) {
  if (by->form->kind == COOPERATIVE) {
    return hipModuleLaunchCooperativeKernel(by->function, it.grid.x, it.grid.y, it.grid.z,
                                            it.block.x, it.block.y, it.block.z, (unsigned)it.shared,
                                            it.stream, it.arguments);
  }
  passing *as = pass(t, by, it.arguments);
  return then_spoil(
      as, hipModuleLaunchKernel(by->function, XYZ(it.grid), XYZ(it.block), (unsigned)it.shared,
                                it.stream, as->arguments, as->extra));
}

static hipError_t ext_module(ht_test *t, const launcher *by, launch it) {
  (void)t;
  const dim3 all = {it.grid.x * it.block.x, it.grid.y * it.block.y, it.grid.z * it.block.z};
  return hipExtModuleLaunchKernel(by->function, XYZ(all), XYZ(it.block), it.shared, it.stream,
                                  it.arguments, NULL, NULL, NULL, 0);
}

static hipError_t driver(ht_test *t, const launcher *by, launch it) {
  hipDrvLaunchAttribute attributes[2] = {{.id = 0}, {.id = hipDrvLaunchAttributeCooperative}};
  attributes[1].value.cooperative = by->form->kind == COOPERATIVE;
  const unsigned count = attribute_count(by);
  const HIP_LAUNCH_CONFIG all = {XYZ(it.grid), XYZ(it.block),          (unsigned)it.shared,
                                 it.stream,    attributes + 2 - count, count};
  passing *as = pass(t, by, it.arguments);
  return then_spoil(as, hipDrvLaunchKernelEx(&all, by->function, as->arguments, as->extra));
}

#define MODULE .uses_module = true

static const launch_form FORMS[] = {
    {"kernel", "hipLaunchKernel", by_address, .kind = PLAIN},
    {"chevrons", "hipLaunchKernelGGL", chevrons, .kind = PLAIN},
    {"spt", "hipLaunchKernel_spt", per_thread, .kind = PLAIN},
    {"ext", "hipExtLaunchKernel", ext, .kind = PLAIN},
    {"by_ptr", "hipLaunchByPtr", configured, .kind = PLAIN},
    {"config", "hipLaunchKernelExC", config, .kind = PLAIN},
    {"config_not_cooperative", "hipLaunchKernelExC", config, .kind = SAYS_NOT_COOPERATIVE},
    {"module", "hipModuleLaunchKernel", module, MODULE},
    {"module_packed", "hipModuleLaunchKernel", module, MODULE, .is_packed = true},
    {"ext_module", "hipExtModuleLaunchKernel", ext_module, MODULE},
    {"driver", "hipDrvLaunchKernelEx", driver, MODULE},
    {"driver_packed", "hipDrvLaunchKernelEx", driver, MODULE, .is_packed = true},
    {"driver_not_cooperative", "hipDrvLaunchKernelEx", driver, MODULE,
     .kind = SAYS_NOT_COOPERATIVE},
    {"cooperative", "hipLaunchCooperativeKernel", by_address, .kind = COOPERATIVE},
    {"spt_cooperative", "hipLaunchCooperativeKernel_spt", per_thread, .kind = COOPERATIVE},
    {"config_cooperative", "hipLaunchKernelExC", config, .kind = COOPERATIVE},
    {"module_cooperative", "hipModuleLaunchCooperativeKernel", module, MODULE, .kind = COOPERATIVE},
    {"driver_cooperative", "hipDrvLaunchKernelEx", driver, MODULE, .kind = COOPERATIVE},
};

launcher sibling_of(ht_test *t, const launcher *by, const char *kernel) {
  const program_kernel *all = program_kernels();
  launcher result = *by;
  result.kernel = all[ht_find_row(t, "kernel", kernel, all, sizeof *all, KERNEL_COUNT)];
  if (by->code) result.function = function_of(t, by->code, kernel);
  return result;
}

launcher launcher_of(ht_test *t, const char *form, const char *kernel) {
  launcher by = {.form =
                     &FORMS[ht_find_row(t, "call", form, FORMS, sizeof *FORMS, HT_COUNT(FORMS))]};
  if (by.form->uses_module) by.code = load(t, "data", kernels_code());
  return sibling_of(t, &by, kernel);
}

launcher tested_launcher(ht_test *t, const char *kernel) {
  const launcher by = launcher_of(t, ht_axis(t, "call"), kernel);
  ht_subject(t, "%s%s", by.form->function, by.form->call == configured ? ",hipConfigureCall" : "");
  return by;
}

hipError_t try_launch(ht_test *t, const launcher *by, launch it) {
  return by->form->call(t, by, it);
}
