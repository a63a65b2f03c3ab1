#include "hiptest/launch/kit/code.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hiptest/launch/kit/results.h"

extern const unsigned char kernels_image[], counter_image_1[], counter_image_2[];
extern const size_t kernels_image_size, counter_image_1_size, counter_image_2_size;

image kernels_code(void) {
  return (image){kernels_image, kernels_image_size};
}

image counter_code(unsigned step) {
  return step == 1 ? (image){counter_image_1, counter_image_1_size}
                   : (image){counter_image_2, counter_image_2_size};
}

void *copy_of(ht_test *t, image code) {
  return memcpy(ht_alloc(t, code.size + 1, 1), code.bytes, code.size);
}

static void close_file(void *file) {
  close(*(int *)file);
}

// The file is in memory, so a crash leaves none behind.
const char *file_of(ht_test *t, image code) {
  int *file = ht_alloc(t, 1, sizeof *file);
  *file = memfd_create("hiptest image", MFD_CLOEXEC);
  if (*file < 0) HT_CANNOT_RUN("cannot make a file: %s", strerror(errno));
  ht_defer(t, close_file, file);
  if (write(*file, code.bytes, code.size) != (ssize_t)code.size)
    HT_CANNOT_RUN("cannot write a file: %s", strerror(errno));
  return ht_format(t, "/proc/self/fd/%d", *file);
}

static hipError_t release(loaded_code *code) {
  const loaded_code was = *code;
  *code = (loaded_code){0};
  if (was.module) return hipModuleUnload(was.module);
  return was.library ? hipLibraryUnload(was.library) : hipSuccess;
}

static void release_at_end(void *code) {
  (void)release(code);
}

hipError_t try_load(ht_test *t, const char *loader, image code, loaded_code **result) {
  enum { FROM_FILE, DATA, DATA_EX, FAT_BINARY, LIBRARY_DATA, LIBRARY_FILE };
  static const char *const LOADERS[] = {"file",       "data",         "data_ex",
                                        "fat_binary", "library_data", "library_file"};
  const size_t row = ht_find_row(t, "loader", loader, LOADERS, sizeof *LOADERS, HT_COUNT(LOADERS));
  const char *path = row == FROM_FILE || row == LIBRARY_FILE ? file_of(t, code) : NULL;
  loaded_code *into = *result = ht_alloc(t, 1, sizeof **result);
  ht_defer(t, release_at_end, into);
  // A reproducer can take along only memory whose size the harness knows.
  if (code.bytes == kernels_image || code.bytes == counter_image_1 || code.bytes == counter_image_2)
    code.bytes = copy_of(t, code);
  hipJitOption option = hipJitOptionOptimizationLevel;
  switch (row) {
    case FROM_FILE:
      return hipModuleLoad(&into->module, path);
    case DATA:
      return hipModuleLoadData(&into->module, code.bytes);
    case DATA_EX:
      return hipModuleLoadDataEx(&into->module, code.bytes, 1, &option, (void *[]){(void *)4});
    case FAT_BINARY:
      return hipModuleLoadFatBinary(&into->module, code.bytes);
    case LIBRARY_DATA:
      return hipLibraryLoadData(&into->library, code.bytes, NULL, NULL, 0, NULL, NULL, 0);
    default:
      return hipLibraryLoadFromFile(&into->library, path, NULL, NULL, 0, NULL, NULL, 0);
  }
}

loaded_code *load(ht_test *t, const char *loader, image code) {
  loaded_code *result;
  HT_STATUS_OF(ht_format(t, "the loader \"%s\"", loader), try_load(t, loader, code, &result),
               hipSuccess);
  HT_EXPECT(result->module || result->library, "loading succeeded, and gave no handle");
  return result;
}

void unload(ht_test *t, loaded_code *code) {
  const char *call = code->module ? "hipModuleUnload" : "hipLibraryUnload";
  HT_STATUS_OF(call, release(code), hipSuccess);
}

// The launch functions take a library's kernel in place of a function.
hipError_t try_function(const loaded_code *code, const char *name, hipFunction_t *function) {
  if (code->module) return hipModuleGetFunction(function, code->module, name);
  hipKernel_t kernel = NULL;
  const hipError_t status = hipLibraryGetKernel(&kernel, code->library, name);
  *function = (hipFunction_t)kernel;
  return status;
}

hipFunction_t function_of(ht_test *t, const loaded_code *code, const char *name) {
  hipFunction_t function = NULL;
  HT_STATUS_OF(ht_format(t, "looking up %s", name), try_function(code, name, &function),
               hipSuccess);
  HT_EXPECT(function, "looking up %s succeeded, and gave no handle", name);
  return function;
}

unsigned stored_by(ht_test *t, hipFunction_t function) {
  ht_buffer *out = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(unsigned));
  HT_OK(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&out->ptr}, NULL));
  return number_in(t, out, NULL);
}
