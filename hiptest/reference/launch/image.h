// Loaded code. An image is a shared library of the host that defines hipReferenceExports, or the
// linker's archive of several.
#ifndef HIPTEST_REFERENCE_LAUNCH_IMAGE_H_
#define HIPTEST_REFERENCE_LAUNCH_IMAGE_H_

#include "hiptest/reference/launch/kernel.h"

// The libraries follow this, one after another.
typedef struct {
  char magic[8];
  uint64_t count;
} archive_header;

#define ARCHIVE_MAGIC "hiplink"

// What a hipModule_t or a hipLibrary_t points to.
typedef struct image {
  handle_kind handle;
  int device;  // Which pays for the variables.
  size_t part_count;
  struct image_part *parts;
  unsigned kernel_count;
  kernel_entry **kernels;
} image;

// The size of the shared library that starts at `code`, or 0 if none fits in `room` bytes.
size_t library_size(const void *code, size_t room);

// The caller frees the bytes.
hipError_t read_file(const char *path, void **bytes, size_t *size);

// These give up the runtime lock for a while. `kind` is HANDLE_MODULE or HANDLE_LIBRARY.
hipError_t image_load(image **result, handle_kind kind, const void *code);
hipError_t image_load_file(image **result, handle_kind kind, const char *path);
hipError_t image_unload(image *loaded, handle_kind kind);

// Returns null if there is none of that name.
const hipReferenceExport *image_variable(const image *loaded, const char *name);

#endif  // HIPTEST_REFERENCE_LAUNCH_IMAGE_H_
