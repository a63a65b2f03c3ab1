// What the runtime exports for the fetches and surface accesses of device_images.h.
#ifndef HIPTEST_REFERENCE_TEXTURE_IMAGE_ABI_H_
#define HIPTEST_REFERENCE_TEXTURE_IMAGE_ABI_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// Each channel is a float, or an integer that has been extended to 32 bits.
typedef union {
  float real[4];
  uint32_t word[4];
} hipReferenceTexel;

// The texture's shape says how many coordinates count, and whether they are a cubemap's direction.
hipReferenceTexel hipReferenceSample(const void *texture, const float at[3], int layer,
                                     float level);
float hipReferenceLevel(const void *texture, const float at[3], const float dx[3],
                        const float dy[3]);
hipReferenceTexel hipReferenceGather(const void *texture, float x, float y, int channel);
hipReferenceTexel hipReferenceLoad(const void *texture, int index);

// Where the `size` bytes at byte `x` of a row lie. Outside the surface the boundary mode decides:
// the result is the nearest place or null, or the process ends.
void *hipReferenceSurfaceAddress(const void *surface, size_t size, int x, int y, int slice,
                                 int boundary_mode);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_REFERENCE_TEXTURE_IMAGE_ABI_H_
