// Device variables. They lie in the application's own image, outside the registry.
#ifndef HIPTEST_REFERENCE_MEMORY_SYMBOL_H_
#define HIPTEST_REFERENCE_MEMORY_SYMBOL_H_

#include "hiptest/reference/core/runtime.h"

bool symbol_holds(const void *address);

// The linear copy to or from a part of a symbol.
hipError_t symbol_write_request(const void *symbol, const void *from, size_t size, size_t offset,
                                hipMemcpyKind direction, hipMemcpy3DParms *request);
hipError_t symbol_read_request(void *to, const void *symbol, size_t size, size_t offset,
                               hipMemcpyKind direction, hipMemcpy3DParms *request);

#endif  // HIPTEST_REFERENCE_MEMORY_SYMBOL_H_
