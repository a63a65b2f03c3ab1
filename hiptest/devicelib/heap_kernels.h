// Kernels for the device heap, and for memcpy and memset in device code.
#ifndef HIPTEST_DEVICELIB_HEAP_KERNELS_H_
#define HIPTEST_DEVICELIB_HEAP_KERNELS_H_

#include <stdbool.h>
#include <stdint.h>

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// With NEW_OBJECT, every block is an object of OBJECT_BYTES that its constructor fills.
typedef enum { MALLOC, NEW_ARRAY, NEW_OBJECT } allocator;
enum { OBJECT_BYTES = 48 };

typedef struct {
  uint8_t *address;
  uint32_t size;
  uint32_t seed;     // Of the bytes that the block is filled with.
  uint32_t gap;      // Bytes left out between those.
  uint32_t damaged;  // Bytes that had changed when the block was inspected.
  uint32_t refused;  // Allocations that gave null.
  uint32_t steps;    // Launches that have dealt with the slot.
  bool keep;         // Whether HEAP_RELEASE only inspects it.
} heap_slot;

typedef enum {
  HEAP_ALLOCATE,  // Allocates and fills each slot that has a size and no address.
  HEAP_RELEASE,   // Inspects each block, and frees it.
  HEAP_CHURN,     // Does both in turn, `rounds` times, and ends with live blocks.
} heap_step;

// Thread i takes the slots i, i + threads and so on. Above 64 threads, the count is a multiple.
hipError_t launch_heap_step(heap_step step, allocator kind, heap_slot *slots, unsigned count,
                            unsigned threads, unsigned rounds);

typedef enum { GLOBAL_SPACE, SHARED_SPACE, LOCAL_SPACE, HEAP_SPACE } memory_space;
enum { REGION_BYTES = 192, CASES_PER_BLOCK = 32 };

typedef struct {
  uint32_t to, from, size;
  int value;
} bytes_case;

// Thread i moves region i to the space, applies case i to it there, and moves it back. A copy reads
// region i of `sources`, and with none it is a fill. `returned` gets the offset that the call gave.
hipError_t launch_bytes(memory_space space, const bytes_case *cases, uint8_t *regions,
                        const uint8_t *sources, uint32_t *returned, unsigned count);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_DEVICELIB_HEAP_KERNELS_H_
