#include "hiptest/reference/memory/storage.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hiptest/reference/core/support.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#endif

// Small blocks come from malloc, where AddressSanitizer watches their edges. Large ones map one
// tile of noise many times, copy-on-write, so that only the pages that get written cost memory.
enum { LARGE_BYTES = 16 << 20, TILE_BYTES = 4 << 20 };

// The extra tile stays inaccessible, as a guard.
static size_t mapped_size(size_t size) {
  return round_up(size, TILE_BYTES) + TILE_BYTES;
}

static bool map_tiles(char *memory, size_t size, int file) {
  if (ftruncate(file, TILE_BYTES) != 0) return false;
  void *tile = mmap(NULL, TILE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (tile == MAP_FAILED) return false;
  fill_with_noise(tile, TILE_BYTES);
  munmap(tile, TILE_BYTES);
  for (size_t offset = 0; offset < size; offset += TILE_BYTES) {
    size_t length = size - offset < TILE_BYTES ? size - offset : TILE_BYTES;
    if (mmap(memory + offset, length, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, file, 0) == MAP_FAILED) {
      return false;
    }
  }
  return true;
}

static void *create_large(size_t size) {
  void *memory =
      mmap(NULL, mapped_size(size), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return NULL;
  int file = memfd_create("hip reference noise", MFD_CLOEXEC);
  bool mapped = file >= 0 && map_tiles(memory, size, file);
  if (file >= 0) close(file);
  if (mapped) return memory;
  munmap(memory, mapped_size(size));
  return NULL;
}

void *storage_create(size_t size) {
  if (size >= LARGE_BYTES) return create_large(size);
  void *memory;
  if (posix_memalign(&memory, PAGE_BYTES, round_up(size, PAGE_BYTES)) != 0) return NULL;
  ASAN_POISON_MEMORY_REGION((char *)memory + size, round_up(size, PAGE_BYTES) - size);
  fill_with_noise(memory, size);
  return memory;
}

void storage_destroy(void *memory, size_t size) {
  if (size >= LARGE_BYTES) {
    munmap(memory, mapped_size(size));
  } else {
    free(memory);
  }
}

int storage_share(void *memory, size_t size) {
  const int file = memfd_create("hip reference export", MFD_CLOEXEC);
  if (file < 0) return -1;
  if (write(file, memory, size) == (ssize_t)size &&
      mmap(memory, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED) {
    return file;
  }
  close(file);
  return -1;
}

void storage_unshare(void *memory, size_t size, int file) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
  if (mmap(memory, size, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED)
    fatal("cannot take back exported memory");
  close(file);
}
