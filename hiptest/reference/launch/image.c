#include "hiptest/reference/launch/image.h"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/memory/allocation.h"
#include "hiptest/reference/stream/stream.h"

// Each load has a file of its own, and so variables of its own. The file stays open, because the
// loader knows a library by its path.
typedef struct image_part {
  int file;
  void *library;
  const hipReferenceExport *exports;
} image_part;

#define FOR_EACH_EXPORT(row, loaded)                                                            \
  for (const image_part *part = (loaded)->parts; part < (loaded)->parts + (loaded)->part_count; \
       part++)                                                                                  \
    for (const hipReferenceExport *row = part->exports; row->name; row++)

// A linker puts the table of sections last.
size_t library_size(const void *code, size_t room) {
  Elf64_Ehdr header;
  if (room < sizeof header || strncmp(code, ELFMAG, SELFMAG) != 0) return 0;
  memcpy(&header, code, sizeof header);
  const size_t table = (size_t)header.e_shnum * header.e_shentsize;
  return header.e_shoff <= room && table <= room - header.e_shoff ? header.e_shoff + table : 0;
}

hipError_t read_file(const char *path, void **bytes, size_t *size) {
  if (!path) return hipErrorInvalidValue;
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return hipErrorFileNotFound;
  struct stat status;
  *size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
  *bytes = new_zeroed(*size + 1);
  const bool is_whole = read(file, *bytes, *size) == (ssize_t)*size;
  close(file);
  if (!is_whole) free(*bytes);
  return is_whole ? hipSuccess : hipErrorInvalidImage;
}

static void close_part(const image_part *part) {
  if (part->library) dlclose(part->library);
  if (part->file >= 0) close(part->file);
}

static bool open_part(image_part *part, const void *code, size_t size) {
  *part = (image_part){.file = memfd_create("hip module", MFD_CLOEXEC)};
  if (part->file >= 0 && write(part->file, code, size) == (ssize_t)size) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", part->file);
    part->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  }
  if (part->library) part->exports = dlsym(part->library, "hipReferenceExports");
  if (!part->exports) close_part(part);
  return part->exports;
}

static bool open_parts(image *loaded, const char *code, size_t room) {
  archive_header header = {.count = 1};
  if (room >= sizeof header && strncmp(code, ARCHIVE_MAGIC, sizeof header.magic) == 0) {
    memcpy(&header, code, sizeof header);
    code += sizeof header, room -= sizeof header;
  }
  while (loaded->part_count < header.count) {
    const size_t size = library_size(code, room);
    loaded->parts =
        must_have(reallocarray(loaded->parts, loaded->part_count + 1, sizeof(image_part)));
    if (!size || !open_part(&loaded->parts[loaded->part_count], code, size)) return false;
    loaded->part_count++;
    code += size, room -= size;
  }
  return true;
}

// The loader has a lock of its own, under which a program's kernels ask for the runtime's.
static void discard(image *loaded) {
  pthread_mutex_unlock(&runtime_lock);
  for (size_t i = 0; i < loaded->part_count; i++) close_part(&loaded->parts[i]);
  pthread_mutex_lock(&runtime_lock);
  free(loaded->parts);
  free(loaded->kernels);
  free(loaded);
}

static size_t variable_bytes(const image *loaded) {
  size_t bytes = 0;
  FOR_EACH_EXPORT(row, loaded) bytes += row->variable ? row->size : 0;
  return bytes;
}

static void publish(image *loaded, const hipReferenceExport *row) {
  if (row->variable) {
    const allocation wanted = {.base = (char *)row->variable,
                               .size = row->size,
                               .kind = MEMORY_DEVICE,
                               .device = loaded->device,
                               .origin = ORIGIN_APPLICATION};
    if (allocation_create(wanted, &(allocation *){NULL}) != hipSuccess)
      fatal("cannot register the variable %s", row->name);
    return;
  }
  kernel_entry *entry = kernel_add(row);
  entry->image = loaded;
  if (loaded->handle == HANDLE_MODULE) entry->device = loaded->device;
  loaded->kernels =
      must_have(reallocarray(loaded->kernels, loaded->kernel_count + 1, sizeof(void *)));
  loaded->kernels[loaded->kernel_count++] = entry;
}

static hipError_t load(image **result, handle_kind kind, const void *code, size_t room) {
  if (!result || !code) return hipErrorInvalidValue;
  image *loaded = new_zeroed(sizeof *loaded);
  loaded->device = current_device();
  pthread_mutex_unlock(&runtime_lock);
  const bool is_open = open_parts(loaded, code, room);
  pthread_mutex_lock(&runtime_lock);
  const hipError_t status =
      is_open ? device_memory_take(loaded->device, variable_bytes(loaded)) : hipErrorInvalidImage;
  if (status != hipSuccess) {
    discard(loaded);
    return status;
  }
  handle_open(&loaded->handle, kind);
  FOR_EACH_EXPORT(row, loaded) publish(loaded, row);
  *result = loaded;
  return hipSuccess;
}

hipError_t image_load(image **result, handle_kind kind, const void *code) {
  return load(result, kind, code, PTRDIFF_MAX);
}

hipError_t image_load_file(image **result, handle_kind kind, const char *path) {
  void *code;
  size_t size;
  TRY(read_file(path, &code, &size));
  const hipError_t status = load(result, kind, code, size);
  free(code);
  return status;
}

hipError_t image_unload(image *loaded, handle_kind kind) {
  if (!handle_is(loaded, kind)) return hipErrorInvalidHandle;
  handle_close(&loaded->handle);
  for (unsigned i = 0; i < loaded->kernel_count; i++) kernel_remove(loaded->kernels[i]);
  streams_wait(ALL_DEVICES);
  FOR_EACH_EXPORT(row, loaded) {
    allocation *memory = row->variable ? allocation_find(row->variable, row->size) : NULL;
    if (memory) allocation_destroy(memory);
  }
  device_memory_give_back(loaded->device, variable_bytes(loaded));
  discard(loaded);
  return hipSuccess;
}

const hipReferenceExport *image_variable(const image *loaded, const char *name) {
  FOR_EACH_EXPORT(row, loaded) {
    if (row->variable && strcmp(row->name, name) == 0) return row;
  }
  return NULL;
}
