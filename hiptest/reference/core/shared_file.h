// Names a file of this process in a handle that another process of the same user can open.
#ifndef HIPTEST_REFERENCE_CORE_SHARED_FILE_H_
#define HIPTEST_REFERENCE_CORE_SHARED_FILE_H_

#include "hiptest/reference/core/runtime.h"

// The size of HIP's opaque IPC handles.
enum { IPC_HANDLE_BYTES = 64 };

void shared_file_describe(void *handle, int file);

// Maps the whole file. It refuses a handle from this process, or one that names no such file.
hipError_t shared_file_map(const void *handle, void **memory, size_t *size);

#endif  // HIPTEST_REFERENCE_CORE_SHARED_FILE_H_
