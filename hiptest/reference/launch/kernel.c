#include "hiptest/reference/launch/kernel.h"

#include <search.h>
#include <stdlib.h>

#include "hiptest/reference/core/support.h"

enum { NO_CARVEOUT = -1, REGISTERS = 32, BINARY_VERSION = 10 };

static void *kernels;

static int compare_kernels(const void *left, const void *right) {
  uintptr_t left_address = (uintptr_t)((const kernel_entry *)left)->function;
  uintptr_t right_address = (uintptr_t)((const kernel_entry *)right)->function;
  return (left_address > right_address) - (left_address < right_address);
}

static kernel_entry *entry_at(uintptr_t address) {
  const kernel_entry key = {.function = (hipReferenceFunction)address};
  kernel_entry **slot = tfind(&key, &kernels, compare_kernels);
  return slot ? *slot : NULL;
}

void kernel_remove(kernel_entry *entry) {
  tdelete(entry, &kernels, compare_kernels);
  handle_close(&entry->handle);
  free(entry);
}

// The newest entry wins: a library may be loaded where an unloaded one was.
kernel_entry *kernel_add(const hipReferenceExport *row) {
  kernel_entry *entry = entry_at((uintptr_t)row->kernel);
  if (entry) kernel_remove(entry);
  entry = new_zeroed(sizeof *entry + row->argument_count * sizeof *entry->parameters);
  *entry = (kernel_entry){
      .function = row->kernel,
      .thunk = row->thunk,
      .name = row->name,
      .device = ANY_DEVICE,
      .max_threads = row->max_threads ? (int)row->max_threads : MAX_BLOCK_THREADS,
      .static_shared = (int)row->size,
      .max_dynamic_shared = MAX_SHARED_BYTES - (int)row->size,
      .carveout = NO_CARVEOUT,
      .parameter_count = row->argument_count,
  };
  for (size_t i = 0, end = 0; i < row->argument_count; i++) {
    const size_t size = row->argument_sizes[i];
    const size_t offset = row->argument_alignments ? round_up(end, row->argument_alignments[i]) : 0;
    entry->parameters[i] = (kernel_parameter){size, offset};
    end = offset + size;
  }
  handle_open(&entry->handle, HANDLE_KERNEL);
  must_have(tsearch(entry, &kernels, compare_kernels));
  return entry;
}

static bool has_signature(const kernel_entry *entry, const hipReferenceExport *row) {
  bool is_same = entry->thunk == row->thunk && entry->parameter_count == row->argument_count;
  for (size_t i = 0; is_same && i < row->argument_count; i++) {
    is_same = entry->parameters[i].size == row->argument_sizes[i];
  }
  return is_same;
}

// hipLaunchKernelGGL calls this at each launch, so a known kernel keeps its handle and attributes.
void hipReferenceAddKernel(hipReferenceFunction kernel, hipReferenceThunk thunk,
                           size_t argument_count, const size_t *argument_sizes) {
  const hipReferenceExport row = {.kernel = kernel,
                                  .thunk = thunk,
                                  .argument_count = argument_count,
                                  .argument_sizes = argument_sizes};
  pthread_mutex_lock(&runtime_lock);
  const kernel_entry *known = entry_at((uintptr_t)kernel);
  if (!known || !has_signature(known, &row)) kernel_add(&row);
  pthread_mutex_unlock(&runtime_lock);
}

void hipReferenceAddKernels(const hipReferenceExport *table) {
  pthread_mutex_lock(&runtime_lock);
  for (; table->name; table++) {
    if (table->kernel) kernel_add(table);
  }
  pthread_mutex_unlock(&runtime_lock);
}

hipError_t kernel_find(const void *address, kernel_entry **entry) {
  *entry = entry_at((uintptr_t)address);
  if (!*entry && handle_is(address, HANDLE_KERNEL)) *entry = (kernel_entry *)address;
  return *entry ? hipSuccess : hipErrorInvalidDeviceFunction;
}

#if HAS_FUNCTIONS_BY_SYMBOL
hipError_t hipGetFuncBySymbol(hipFunction_t *functionPtr, const void *symbolPtr) {
  return API_CALL(functionPtr ? kernel_find(symbolPtr, functionPtr) : hipErrorInvalidValue);
}
#endif

static hipError_t get_attributes(hipFuncAttributes *attributes, const void *kernel) {
  if (!attributes) return hipErrorInvalidValue;
  kernel_entry *entry;
  TRY(kernel_find(kernel, &entry));
  *attributes = (hipFuncAttributes){.binaryVersion = BINARY_VERSION,
                                    .ptxVersion = BINARY_VERSION,
                                    .numRegs = REGISTERS,
                                    .maxDynamicSharedSizeBytes = entry->max_dynamic_shared,
                                    .maxThreadsPerBlock = entry->max_threads,
                                    .preferredShmemCarveout = entry->carveout,
                                    .sharedSizeBytes = (size_t)entry->static_shared};
  return hipSuccess;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *func) {
  return API_CALL(get_attributes(attributes, func));
}

static hipError_t get_attribute(int *value, hipFunction_attribute attribute,
                                hipFunction_t function) {
  if (!value || (unsigned)attribute >= HIP_FUNC_ATTRIBUTE_MAX) return hipErrorInvalidValue;
  TRY(check_function(function));
  hipFuncAttributes all;
  TRY(get_attributes(&all, function));
  const int answers[HIP_FUNC_ATTRIBUTE_MAX] = {
      [HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = all.maxThreadsPerBlock,
      [HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = (int)all.sharedSizeBytes,
      [HIP_FUNC_ATTRIBUTE_NUM_REGS] = all.numRegs,
      [HIP_FUNC_ATTRIBUTE_PTX_VERSION] = all.ptxVersion,
      [HIP_FUNC_ATTRIBUTE_BINARY_VERSION] = all.binaryVersion,
      [HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = all.maxDynamicSharedSizeBytes,
      [HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = all.preferredShmemCarveout,
  };
  *value = answers[attribute];
  return hipSuccess;
}

hipError_t hipFuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t hfunc) {
  return API_CALL(get_attribute(value, attribute, hfunc));
}

static hipError_t set_within(int *setting, int value, int least, int most) {
  if (value < least || value > most) return hipErrorInvalidValue;
  *setting = value;
  return hipSuccess;
}

static hipError_t set_attribute(const void *kernel, hipFuncAttribute attribute, int value) {
  kernel_entry *entry;
  TRY(kernel_find(kernel, &entry));
  switch (attribute) {
    case hipFuncAttributeMaxDynamicSharedMemorySize:
      return set_within(&entry->max_dynamic_shared, value, 0,
                        MAX_SHARED_BYTES - entry->static_shared);
    case hipFuncAttributePreferredSharedMemoryCarveout:
      return set_within(&entry->carveout, value, NO_CARVEOUT, 100);
    default:
      return hipErrorInvalidValue;
  }
}

hipError_t hipFuncSetAttribute(const void *func, hipFuncAttribute attribute, int value) {
  return API_CALL(set_attribute(func, attribute, value));
}

static hipError_t check_hint(const void *kernel, unsigned hint, unsigned last) {
  TRY(kernel_find(kernel, &(kernel_entry *){NULL}));
  return hint <= last ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipFuncSetCacheConfig(const void *func, hipFuncCache_t config) {
  return API_CALL(check_hint(func, config, hipFuncCachePreferEqual));
}

hipError_t hipFuncSetSharedMemConfig(const void *func, hipSharedMemConfig config) {
  return API_CALL(check_hint(func, config, hipSharedMemBankSizeEightByte));
}
