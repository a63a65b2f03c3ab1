// Faults of modules, libraries and the linker.
#include <stdio.h>
#include <string.h>

#include "hiptest/faults/kit/fault.h"

static hipError_t find_by_prefix(hipFunction_t *kernel, hipModule_t module, const char *name) {
  const hipError_t status = hipModuleGetFunction(kernel, module, name);
  char shorter[64] = "";
  if (status != hipErrorNotFound || strlen(name) >= sizeof shorter) return status;
  snprintf(shorter, sizeof shorter, "%.*s", (int)strlen(name) - 1, name);
  return ht_fires_on_success(true, hipModuleGetFunction(kernel, module, shorter));
}

HT_FAULT(function_is_found_by_prefix, "A kernel is found under its name with a letter added.") {
  ht_hooks.on_hipModuleGetFunction = find_by_prefix;
}

static hipModule_t first_module;

static hipError_t find_in_first(hipFunction_t *kernel, hipModule_t module, const char *name) {
  if (!first_module) first_module = module;
  return ht_fires_on_success(module != first_module,
                             hipModuleGetFunction(kernel, first_module, name));
}

static hipError_t forget_first(hipModule_t module) {
  if (module == first_module) first_module = NULL;
  return hipModuleUnload(module);
}

HT_FAULT(modules_share_kernels, "A kernel is looked up in the module that was asked first.") {
  first_module = NULL;
  ht_hooks.on_hipModuleGetFunction = find_in_first;
  ht_hooks.on_hipModuleUnload = forget_first;
}

static const uint64_t *kept_image;
static uint64_t its_start;

static hipError_t keep_image(hipModule_t *module, const void *code) {
  kept_image = code;
  if (code) its_start = *kept_image;
  return hipModuleLoadData(module, code);
}

static hipError_t read_image_late(hipFunction_t *kernel, hipModule_t module, const char *name) {
  if (kept_image && *kept_image != its_start) return ht_fires(hipErrorInvalidImage);
  return hipModuleGetFunction(kernel, module, name);
}

HT_FAULT(module_reads_image_late, "A module reads the caller's image when a kernel is looked up.") {
  kept_image = NULL;
  ht_hooks.on_hipModuleLoadData = keep_image;
  ht_hooks.on_hipModuleGetFunction = read_image_late;
}

static hipModule_t kept_modules[64];
static size_t kept_count;

static hipError_t keep_module(hipModule_t module) {
  if (!module || kept_count == HT_COUNT(kept_modules)) return hipModuleUnload(module);
  kept_modules[kept_count++] = module;
  return ht_fires(hipSuccess);
}

static void unload_kept(void) {
  while (kept_count) (void)hipModuleUnload(kept_modules[--kept_count]);
}

HT_FAULT(unloaded_module_is_kept, "hipModuleUnload keeps the module's memory.") {
  ht_hooks.on_hipModuleUnload = keep_module;
  ht_armed_fault.after = unload_kept;
}

static hipError_t take_any_image(hipModule_t *module, const void *code) {
  return ht_excuse(module && code, hipModuleLoadData(module, code));
}

HT_FAULT(bad_image_loads, "hipModuleLoadData succeeds with bytes that are no code.") {
  ht_hooks.on_hipModuleLoadData = take_any_image;
}

static hipError_t blame_image(hipModule_t *module, const char *path) {
  return ht_misreport(hipModuleLoad(module, path), hipErrorFileNotFound, hipErrorInvalidImage);
}

HT_FAULT(missing_file_is_bad_image, "hipModuleLoad calls a missing file an invalid image.") {
  ht_hooks.on_hipModuleLoad = blame_image;
}

static hipError_t round_size(hipDeviceptr_t *address, size_t *size, hipModule_t module,
                             const char *name) {
  const hipError_t status = hipModuleGetGlobal(address, size, module, name);
  if (status == hipSuccess && size && ht_fires_if(*size % 8)) *size += 8 - *size % 8;
  return status;
}

HT_FAULT(global_size_is_rounded, "A variable's size is rounded up to 8 bytes.") {
  ht_hooks.on_hipModuleGetGlobal = round_size;
}

static hipError_t need_both(hipDeviceptr_t *address, size_t *size, hipModule_t module,
                            const char *name) {
  return address && size ? hipModuleGetGlobal(address, size, module, name)
                         : ht_fires(hipErrorInvalidValue);
}

HT_FAULT(global_needs_both_results, "hipModuleGetGlobal refuses a null address or size.") {
  ht_hooks.on_hipModuleGetGlobal = need_both;
}

static char missed_name[64];

static hipError_t remember_miss(hipDeviceptr_t *address, size_t *size, hipModule_t module,
                                const char *name) {
  const hipError_t status = hipModuleGetGlobal(address, size, module, name);
  if (status == hipSuccess && strcmp(name, missed_name) == 0) return ht_fires(hipErrorNotFound);
  if (status == hipErrorNotFound) strncpy(missed_name, name, sizeof missed_name - 1);
  return status;
}

HT_FAULT(globals_outlive_module, "A variable that an unloaded module lacked is not found again.") {
  missed_name[0] = '\0';
  ht_hooks.on_hipModuleGetGlobal = remember_miss;
}

static hipError_t count_one_more(unsigned *count, hipModule_t module) {
  const hipError_t status = hipModuleGetFunctionCount(count, module);
  if (ht_fires_if(status == hipSuccess)) ++*count;
  return status;
}

HT_FAULT(function_count_is_one_more, "A module counts a kernel that it does not have.") {
  ht_hooks.on_hipModuleGetFunctionCount = count_one_more;
}

static hipError_t repeat_first(hipKernel_t *kernels, unsigned room, hipLibrary_t library) {
  const hipError_t status = hipLibraryEnumerateKernels(kernels, room, library);
  if (ht_fires_if(status == hipSuccess && room > 1)) kernels[1] = kernels[0];
  return status;
}

HT_FAULT(library_lists_kernel_twice, "A library lists its first kernel in place of its second.") {
  ht_hooks.on_hipLibraryEnumerateKernels = repeat_first;
}

static hipError_t unload_null(hipLibrary_t library) {
  return library ? hipLibraryUnload(library) : ht_fires(hipSuccess);
}

HT_FAULT(null_library_unloads, "hipLibraryUnload succeeds with a null handle.") {
  ht_hooks.on_hipLibraryUnload = unload_null;
}

static bool has_input;

static hipError_t add_only_first(hipLinkState_t link, hipJitInputType type, void *code, size_t size,
                                 const char *name, unsigned count, hipJitOption *options,
                                 void **values) {
  if (has_input) return ht_fires(hipSuccess);
  has_input = true;
  return hipLinkAddData(link, type, code, size, name, count, options, values);
}

HT_FAULT(link_keeps_first_input, "hipLinkAddData drops every input after the first.") {
  has_input = false;
  ht_hooks.on_hipLinkAddData = add_only_first;
}

static hipLinkState_t kept_links[256];
static size_t kept_link_count;

static hipError_t keep_link(hipLinkState_t link) {
  if (!link || kept_link_count == HT_COUNT(kept_links)) return hipLinkDestroy(link);
  kept_links[kept_link_count++] = link;
  return ht_fires(hipSuccess);
}

static void destroy_kept(void) {
  while (kept_link_count) (void)hipLinkDestroy(kept_links[--kept_link_count]);
}

HT_FAULT(destroyed_link_is_kept, "hipLinkDestroy keeps the link's memory.") {
  ht_hooks.on_hipLinkDestroy = keep_link;
  ht_armed_fault.after = destroy_kept;
}

static hipError_t destroy_null(hipLinkState_t link) {
  return link ? hipLinkDestroy(link) : ht_fires(hipSuccess);
}

HT_FAULT(null_link_is_destroyed, "hipLinkDestroy succeeds with a null handle.") {
  ht_hooks.on_hipLinkDestroy = destroy_null;
}
