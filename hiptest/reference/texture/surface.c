// Surface objects, through which kernels read and write the bytes of an array.
#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/memory/array.h"
#include "hiptest/reference/stream/stream.h"
#include "hiptest/reference/texture/image_abi.h"

typedef struct {
  handle_kind handle;
  char *base;
  size_t row_size, rows, slices;
} surface_object;

static hipError_t create_surface(hipSurfaceObject_t *result, const hipResourceDesc *resource) {
  if (!runtime_settings.has_images) return hipErrorNotSupported;
  if (!result || !resource || resource->resType != hipResourceTypeArray)
    return hipErrorInvalidValue;
  const image_array *array;
  TRY(find_array(resource->res.array.array, &array));
  if (!(array->memory->flags & hipArraySurfaceLoadStore)) return hipErrorInvalidValue;
  surface_object *object = new_zeroed(sizeof *object);
  *object = (surface_object){.base = array->memory->base,
                             .row_size = array->extent.width * element_size(&array->format),
                             .rows = at_least_one(array->extent.height),
                             .slices = at_least_one(array->extent.depth)};
  handle_open(&object->handle, HANDLE_SURFACE);
  *result = (hipSurfaceObject_t)object;
  return hipSuccess;
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *pSurfObject,
                                  const hipResourceDesc *pResDesc) {
  return API_CALL(create_surface(pSurfObject, pResDesc));
}

static hipError_t destroy_surface(surface_object *object) {
  if (!object) return hipSuccess;
  if (!handle_is(object, HANDLE_SURFACE)) return hipErrorInvalidValue;
  handle_close(&object->handle);
  streams_wait(ALL_DEVICES);
  free(object);
  return hipSuccess;
}

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surfaceObject) {
  return API_CALL(destroy_surface((surface_object *)surfaceObject));
}

static size_t nearest(int index, size_t last) {
  return index < 0 ? 0 : (size_t)index < last ? (size_t)index : last;
}

void *hipReferenceSurfaceAddress(const void *surface, size_t size, int x, int y, int slice,
                                 int boundary_mode) {
  const surface_object *object = surface;
  if (size > object->row_size || x % (int)size)
    fatal("a kernel used %zu bytes at byte %d of a surface's row", size, x);
  const size_t column = nearest(x, object->row_size / size * size - size);
  const size_t row = nearest(y, object->rows - 1), depth = nearest(slice, object->slices - 1);
  if (column != (size_t)x || row != (size_t)y || depth != (size_t)slice) {
    if (boundary_mode == hipBoundaryModeZero) return NULL;
    if (boundary_mode != hipBoundaryModeClamp)
      fatal("a kernel used (%d, %d, %d), which is outside its surface", x, y, slice);
  }
  return object->base + (depth * object->rows + row) * object->row_size + column;
}
