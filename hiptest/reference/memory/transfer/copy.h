// Every copy is a request: a hipMemcpy3DParms that counts in bytes, even within an array.
#ifndef HIPTEST_REFERENCE_MEMORY_TRANSFER_COPY_H_
#define HIPTEST_REFERENCE_MEMORY_TRANSFER_COPY_H_

#include "hiptest/reference/memory/transfer/box.h"
#include "hiptest/reference/stream/stream.h"

typedef struct {
  box_transfer box;
  memory_kind to;
  memory_kind from;
} copy_plan;

static inline hipMemcpy3DParms linear_request(void *to, const void *from, size_t size,
                                              hipMemcpyKind direction) {
  return (hipMemcpy3DParms){.dstPtr = box_plane(to, size, 1),
                            .srcPtr = box_plane(from, size, 1),
                            .extent = {size, 1, 1},
                            .kind = direction};
}

// Makes a request of hipMemcpy3D's parameters.
hipError_t copy_in_bytes(const hipMemcpy3DParms *in_elements, hipMemcpy3DParms *request);
// The same, of hipDrvMemcpy3D's.
hipError_t copy_volume_request(const HIP_MEMCPY3D *copy, hipMemcpy3DParms *result);

hipError_t copy_prepare(const hipMemcpy3DParms *request, copy_plan *plan);
hipError_t copy_submit(const hipMemcpy3DParms *request, hipStream_t handle, call_style style);

// The same, for a call whose pitches the caller chose.
hipError_t copy_pitched(const hipMemcpy3DParms *request, hipStream_t handle, call_style style);

#endif  // HIPTEST_REFERENCE_MEMORY_TRANSFER_COPY_H_
