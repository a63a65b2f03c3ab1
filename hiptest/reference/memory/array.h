// What copies and textures need of an array.
#ifndef HIPTEST_REFERENCE_MEMORY_ARRAY_H_
#define HIPTEST_REFERENCE_MEMORY_ARRAY_H_

#include "hiptest/reference/memory/transfer/box.h"

typedef struct {
  handle_kind handle;
  allocation *memory;  // Its rows have no padding.
  hipChannelFormatDesc format;
  hipExtent extent;  // In elements, with 0 for a dimension that it lacks.
  bool is_level;     // Of a mipmapped array, which owns it.
} image_array;

static inline size_t at_least_one(size_t count) {
  return count ? count : 1;
}

// An element has 1, 2 or 4 leading channels of one width. Returns 0 for any other format.
size_t element_size(const hipChannelFormatDesc *format);

static inline unsigned channel_count(const hipChannelFormatDesc *format) {
  return format->w ? 4 : format->y ? 2 : 1;
}

// A bad name or count gives a format that element_size rejects.
hipChannelFormatDesc format_from_driver(hipArray_Format name, unsigned channels);
hipArray_Format format_to_driver(const hipChannelFormatDesc *format);

hipError_t create_array(hipArray_t *result, const hipChannelFormatDesc *format, hipExtent extent,
                        unsigned flags);
hipError_t find_array(hipArray_const_t handle, const image_array **array);

// Waits for all devices first.
void discard_array(image_array *array);

hipError_t array_element_size(hipArray_const_t handle, size_t *size);

// Places a box that is not empty. Its x and width are in bytes, and must be whole elements.
hipError_t array_locate(hipArray_const_t handle, hipPos position, hipExtent extent, box_side *side);

#endif  // HIPTEST_REFERENCE_MEMORY_ARRAY_H_
