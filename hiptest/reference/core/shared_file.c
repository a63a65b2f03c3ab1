#include "hiptest/reference/core/shared_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  pid_t owner;
  int file;
  dev_t device;  // With the inode, it tells the file from a later one with the same number.
  ino_t inode;
} description;

void shared_file_describe(void *handle, int file) {
  struct stat status = {0};
  fstat(file, &status);
  memset(handle, 0, IPC_HANDLE_BYTES);
  memcpy(handle, &(description){getpid(), file, status.st_dev, status.st_ino}, sizeof(description));
}

hipError_t shared_file_map(const void *handle, void **memory, size_t *size) {
  description named;
  memcpy(&named, handle, sizeof named);
  if (named.owner == getpid()) return hipErrorInvalidContext;
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/fd/%d", named.owner, named.file);
  struct stat status;
  if (stat(path, &status) != 0 || status.st_dev != named.device || status.st_ino != named.inode)
    return hipErrorInvalidValue;
  const int file = open(path, O_RDWR | O_CLOEXEC);
  if (file < 0) return hipErrorMapFailed;
  *size = status.st_size;
  *memory = mmap(NULL, *size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return *memory == MAP_FAILED ? hipErrorMapFailed : hipSuccess;
}
