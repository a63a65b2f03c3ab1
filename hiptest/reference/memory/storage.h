// The host memory behind allocations. It starts as noise.
#ifndef HIPTEST_REFERENCE_MEMORY_STORAGE_H_
#define HIPTEST_REFERENCE_MEMORY_STORAGE_H_

#include <stddef.h>

enum { PAGE_BYTES = 4096 };

// Returns whole pages, or null if the host has no room.
void *storage_create(size_t size);
void storage_destroy(void *memory, size_t size);

// Moves the storage into a file that other processes can map, at the same address and with the same
// contents. Returns the file, or -1. It must be unshared before it is destroyed.
int storage_share(void *memory, size_t size);
void storage_unshare(void *memory, size_t size, int file);

#endif  // HIPTEST_REFERENCE_MEMORY_STORAGE_H_
