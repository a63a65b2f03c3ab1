// Modules and libraries. A module's kernels run only on the device that loaded it.
#include <string.h>

#include "hiptest/reference/launch/image.h"

static hipError_t find_kernel(kernel_entry **result, const void *handle, handle_kind kind,
                              const char *name) {
  if (!result || !name) return hipErrorInvalidValue;
  if (!handle_is(handle, kind)) return hipErrorInvalidHandle;
  const image *loaded = handle;
  for (unsigned i = 0; i < loaded->kernel_count; i++) {
    if (strcmp(loaded->kernels[i]->name, name) != 0) continue;
    *result = loaded->kernels[i];
    return hipSuccess;
  }
  return hipErrorNotFound;
}

hipError_t hipModuleLoad(hipModule_t *module, const char *fname) {
  return API_CALL(image_load_file((image **)module, HANDLE_MODULE, fname));
}

hipError_t hipModuleLoadData(hipModule_t *module, const void *image_bytes) {
  return API_CALL(image_load((image **)module, HANDLE_MODULE, image_bytes));
}

// An image is compiled already, so no option applies, here or to a library.
hipError_t hipModuleLoadDataEx(hipModule_t *module, const void *image_bytes, unsigned numOptions,
                               hipJitOption *options, void **values) {
  (void)numOptions, (void)options, (void)values;
  return hipModuleLoadData(module, image_bytes);
}

hipError_t hipModuleUnload(hipModule_t module) {
  return API_CALL(image_unload((image *)module, HANDLE_MODULE));
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name) {
  return API_CALL(find_kernel(function, module, HANDLE_MODULE, name));
}

static hipError_t find_variable(void **address, size_t *size, hipModule_t module,
                                const char *name) {
  if ((!address && !size) || !name) return hipErrorInvalidValue;
  if (!handle_is(module, HANDLE_MODULE)) return hipErrorInvalidHandle;
  const hipReferenceExport *row = image_variable((const image *)module, name);
  if (!row) return hipErrorNotFound;
  if (address) *address = (void *)row->variable;
  if (size) *size = row->size;
  return hipSuccess;
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t *dptr, size_t *bytes, hipModule_t hmod,
                              const char *name) {
  return API_CALL(find_variable(dptr, bytes, hmod, name));
}

#if HAS_FAT_BINARIES_AND_COUNTS
hipError_t hipModuleLoadFatBinary(hipModule_t *module, const void *fatbin) {
  return hipModuleLoadData(module, fatbin);
}

static hipError_t count_kernels(unsigned *count, const void *handle, handle_kind kind) {
  if (!count) return hipErrorInvalidValue;
  if (!handle_is(handle, kind)) return hipErrorInvalidHandle;
  *count = ((const image *)handle)->kernel_count;
  return hipSuccess;
}

hipError_t hipModuleGetFunctionCount(unsigned *count, hipModule_t module) {
  return API_CALL(count_kernels(count, module, HANDLE_MODULE));
}
#endif

#if HAS_LIBRARIES
hipError_t hipLibraryLoadData(hipLibrary_t *library, const void *code, hipJitOption *jitOptions,
                              void **jitOptionsValues, unsigned numJitOptions,
                              hipLibraryOption *options, void **values, unsigned num) {
  (void)jitOptions, (void)jitOptionsValues, (void)numJitOptions;
  (void)options, (void)values, (void)num;
  return API_CALL(image_load((image **)library, HANDLE_LIBRARY, code));
}

hipError_t hipLibraryLoadFromFile(hipLibrary_t *library, const char *fileName,
                                  hipJitOption *jitOptions, void **jitOptionsValues,
                                  unsigned numJitOptions, hipLibraryOption *options, void **values,
                                  unsigned num) {
  (void)jitOptions, (void)jitOptionsValues, (void)numJitOptions;
  (void)options, (void)values, (void)num;
  return API_CALL(image_load_file((image **)library, HANDLE_LIBRARY, fileName));
}

hipError_t hipLibraryUnload(hipLibrary_t library) {
  return API_CALL(image_unload((image *)library, HANDLE_LIBRARY));
}

hipError_t hipLibraryGetKernel(hipKernel_t *kernel, hipLibrary_t library, const char *name) {
  return API_CALL(find_kernel((kernel_entry **)kernel, library, HANDLE_LIBRARY, name));
}

hipError_t hipLibraryGetKernelCount(unsigned *count, hipLibrary_t library) {
  return API_CALL(count_kernels(count, library, HANDLE_LIBRARY));
}

static hipError_t list_kernels(hipKernel_t *kernels, unsigned room, hipLibrary_t library) {
  if (!kernels) return hipErrorInvalidValue;
  unsigned count;
  TRY(count_kernels(&count, library, HANDLE_LIBRARY));
  for (unsigned i = 0; i < count && i < room; i++) {
    kernels[i] = (hipKernel_t)((const image *)library)->kernels[i];
  }
  return hipSuccess;
}

hipError_t hipLibraryEnumerateKernels(hipKernel_t *kernels, unsigned numKernels,
                                      hipLibrary_t library) {
  return API_CALL(list_kernels(kernels, numKernels, library));
}

static hipError_t describe_kernel(hipKernel_t kernel, hipLibrary_t *library, const char **name) {
  if (!kernel || !library || !name) return hipErrorInvalidValue;
  const kernel_entry *entry = (const kernel_entry *)kernel;
  if (!handle_is(entry, HANDLE_KERNEL) || !handle_is(entry->image, HANDLE_LIBRARY))
    return hipErrorInvalidHandle;
  *library = (hipLibrary_t)entry->image;
  *name = entry->name;
  return hipSuccess;
}

hipError_t hipKernelGetLibrary(hipLibrary_t *library, hipKernel_t kernel) {
  return API_CALL(describe_kernel(kernel, library, &(const char *){NULL}));
}

hipError_t hipKernelGetName(const char **name, hipKernel_t kernel) {
  return API_CALL(describe_kernel(kernel, &(hipLibrary_t){NULL}, name));
}
#endif
