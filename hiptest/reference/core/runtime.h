// What every API function shares: the lock, the status, handles and the devices.
#ifndef HIPTEST_REFERENCE_CORE_RUNTIME_H_
#define HIPTEST_REFERENCE_CORE_RUNTIME_H_

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "hiptest/reference/core/settings.h"
#include "hiptest/reference/core/versions.h"

// The body of an API function: evaluates `call` under the lock, and records its status.
#define API_CALL(call) (api_enter() ? api_leave(call) : api_refuse())

#define TRY(call)                                        \
  do {                                                   \
    hipError_t tried_status = (call);                    \
    if (tried_status != hipSuccess) return tried_status; \
  } while (0)

// Guards all of the runtime's state. It is released to wait, and while an operation runs.
extern pthread_mutex_t runtime_lock;
extern settings runtime_settings;

// Set by the first kernel that traps. As on CUDA, every later call of the process returns it.
extern _Atomic hipError_t kernel_failure;

bool api_enter(void);
hipError_t api_leave(hipError_t status);
hipError_t api_refuse(void);
hipError_t record_status(hipError_t status);

// The size of the modelled device.
enum {
  COMPUTE_UNITS = 4,
  CLOCK_KHZ = 1000 * 1000,
  MAX_BLOCK_THREADS = 1024,
  MAX_BLOCK_DEPTH = 64,
  MAX_GRID_WIDTH = INT32_MAX,
  MAX_GRID_HEIGHT = 65535,
  MAX_SHARED_BYTES = 64 * 1024,
  MAX_STACK_BYTES = 64 * 1024,
  MAX_PITCH = INT32_MAX,
  MAX_IMAGE_SIDE = 16384,
  MAX_IMAGE_LEVELS = 15,
  MAX_LINEAR_TEXELS = 1 << 27,
  PITCH_ALIGNMENT = 512,
};
#define DEVICE_MEMORY_BYTES ((size_t)8 << 30)

// The device that the calling thread has chosen.
int current_device(void);

static inline hipError_t check_device(int device) {
  return device >= 0 && device < runtime_settings.device_count ? hipSuccess : hipErrorInvalidDevice;
}

static inline hipError_t check_location(const hipMemLocation *location) {
  return location && location->type == hipMemLocationTypeDevice ? check_device(location->id)
                                                                : hipErrorInvalidValue;
}

// The first member of each object that the API hands out. A table of the live ones turns a stale
// or foreign handle into an error.
typedef enum {
  HANDLE_CONTEXT,
  HANDLE_STREAM,
  HANDLE_EVENT,
  HANDLE_GRAPH,
  HANDLE_GRAPH_NODE,
  HANDLE_GRAPH_EXEC,
  HANDLE_USER_OBJECT,
  HANDLE_POOL,
  HANDLE_KERNEL,
  HANDLE_MODULE,
  HANDLE_LIBRARY,
  HANDLE_LINK,
  HANDLE_PHYSICAL_MEMORY,
  HANDLE_ARRAY,
  HANDLE_MIPMAPS,
  HANDLE_TEXTURE,
  HANDLE_SURFACE,
} handle_kind;

void handle_open(handle_kind *object, handle_kind kind);
void handle_close(handle_kind *object);
bool handle_is(const void *object, handle_kind kind);

#endif  // HIPTEST_REFERENCE_CORE_RUNTIME_H_
