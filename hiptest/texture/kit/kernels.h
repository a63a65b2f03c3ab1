// Kernels that make one fetch, or one access to a surface, for each of a list of probes.
#ifndef HIPTEST_TEXTURE_KIT_KERNELS_H_
#define HIPTEST_TEXTURE_KIT_KERNELS_H_

#include <stdbool.h>

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  FLAT_1D,
  FLAT_2D,
  VOLUME,
  LAYERED_1D,
  LAYERED_2D,
  CUBEMAP,
  LAYERED_CUBEMAP,
} geometry;

typedef enum {
  FETCH_PLAIN,
  FETCH_LOD,
  FETCH_GRAD,
  FETCH_GATHER,
  FETCH_INDEXED,
  SURFACE_READ,
  SURFACE_WRITE,
} access_kind;

// Every geometry has float4. Only FETCH_INDEXED, FETCH_GATHER, and FETCH_PLAIN and the surface
// accesses of FLAT_2D, have the other types.
typedef struct {
  hipChannelFormatKind kind;
  int bits;
  unsigned lanes;  // 1, 2 or 4 for a vector, and 0 for a scalar.
} value_type;

typedef struct {
  access_kind kind;
  geometry shape;
  value_type type;
  bool stores_result;  // Use the form of a fetch that takes a pointer.
  int channel;         // Of a gather.
  bool has_boundary_mode;
  enum hipSurfaceBoundaryMode boundary_mode;
} image_call;

typedef struct {
  float at[3], level, dx[3], dy[3];
  int x, y;   // Of an indexed fetch or a surface, where x counts bytes.
  int slice;  // The layer of a fetch. A surface counts a volume's slices, or all faces.
  unsigned char value[16];
} probe;

// Each is launched as one block.
hipError_t launch_fetches(image_call call, hipTextureObject_t object, probe *probes, unsigned count,
                          hipStream_t stream);
hipError_t launch_surface_accesses(image_call call, hipSurfaceObject_t object, probe *probes,
                                   unsigned count, hipStream_t stream);

// A `texture<float4, 2>` of the program's own, or null where the compiler has no such thing.
void *static_texref(void);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_TEXTURE_KIT_KERNELS_H_
