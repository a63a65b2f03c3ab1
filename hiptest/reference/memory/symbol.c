#include "hiptest/reference/memory/symbol.h"

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/launch/kernel_abi.h"
#include "hiptest/reference/memory/transfer/copy.h"

typedef struct variable {
  char *address;
  size_t size;
  struct variable *older;
} variable;

static variable *newest;

static const variable *find_symbol(const void *address) {
  const variable *known = newest;
  while (known && known->address != address) known = known->older;
  return known;
}

void hipReferenceAddSymbol(const void *address, size_t size) {
  pthread_mutex_lock(&runtime_lock);
  const variable *known = find_symbol(address);
  if (!known || known->size != size) {
    variable *added = new_zeroed(sizeof *added);
    *added = (variable){(char *)address, size, newest};
    newest = added;
  }
  pthread_mutex_unlock(&runtime_lock);
}

bool symbol_holds(const void *address) {
  for (const variable *known = newest; known; known = known->older) {
    if ((uintptr_t)address - (uintptr_t)known->address < known->size) return true;
  }
  return false;
}

static hipError_t describe_symbol(const void *symbol, void **address, size_t *size) {
  const variable *known = find_symbol(symbol);
  if (!known) return hipErrorInvalidSymbol;
  if (!address || !size) return hipErrorInvalidValue;
  *address = known->address;
  *size = known->size;
  return hipSuccess;
}

hipError_t hipGetSymbolAddress(void **devPtr, const void *symbol) {
  return API_CALL(describe_symbol(symbol, devPtr, &(size_t){0}));
}

hipError_t hipGetSymbolSize(size_t *size, const void *symbol) {
  return API_CALL(describe_symbol(symbol, &(void *){NULL}, size));
}

// `with_host` is the direction that the copy has if its other side is the host.
static hipError_t locate_part(const void *symbol, size_t size, size_t offset,
                              hipMemcpyKind direction, hipMemcpyKind with_host, void **part) {
  const variable *known = find_symbol(symbol);
  if (!known) return hipErrorInvalidSymbol;
  if (size > known->size || offset > known->size - size) return hipErrorInvalidValue;
  if (direction != with_host && direction != hipMemcpyDeviceToDevice &&
      direction != hipMemcpyDefault) {
    return hipErrorInvalidMemcpyDirection;
  }
  *part = known->address + offset;
  return hipSuccess;
}

hipError_t symbol_write_request(const void *symbol, const void *from, size_t size, size_t offset,
                                hipMemcpyKind direction, hipMemcpy3DParms *request) {
  *request = linear_request(NULL, from, size, direction);
  return locate_part(symbol, size, offset, direction, hipMemcpyHostToDevice, &request->dstPtr.ptr);
}

hipError_t symbol_read_request(void *to, const void *symbol, size_t size, size_t offset,
                               hipMemcpyKind direction, hipMemcpy3DParms *request) {
  *request = linear_request(to, NULL, size, direction);
  return locate_part(symbol, size, offset, direction, hipMemcpyDeviceToHost, &request->srcPtr.ptr);
}

static hipError_t write_symbol(const void *symbol, const void *from, size_t size, size_t offset,
                               hipMemcpyKind direction, hipStream_t handle, call_style style) {
  hipMemcpy3DParms request;
  TRY(symbol_write_request(symbol, from, size, offset, direction, &request));
  return copy_submit(&request, handle, style);
}

static hipError_t read_symbol(void *to, const void *symbol, size_t size, size_t offset,
                              hipMemcpyKind direction, hipStream_t handle, call_style style) {
  hipMemcpy3DParms request;
  TRY(symbol_read_request(to, symbol, size, offset, direction, &request));
  return copy_submit(&request, handle, style);
}

hipError_t hipMemcpyToSymbol(const void *symbol, const void *src, size_t size, size_t offset,
                             hipMemcpyKind kind) {
  return API_CALL(write_symbol(symbol, src, size, offset, kind, NULL, CALL_SYNC));
}

hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *src, size_t size, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream_handle) {
  return API_CALL(write_symbol(symbol, src, size, offset, kind, stream_handle, CALL_ASYNC));
}

hipError_t hipMemcpyFromSymbol(void *dst, const void *symbol, size_t size, size_t offset,
                               hipMemcpyKind kind) {
  return API_CALL(read_symbol(dst, symbol, size, offset, kind, NULL, CALL_SYNC));
}

hipError_t hipMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t size, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream_handle) {
  return API_CALL(read_symbol(dst, symbol, size, offset, kind, stream_handle, CALL_ASYNC));
}
