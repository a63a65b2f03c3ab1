// The environment variables that shape the modelled machine.
#ifndef HIPTEST_REFERENCE_CORE_SETTINGS_H_
#define HIPTEST_REFERENCE_CORE_SETTINGS_H_

#include <stdbool.h>
#include <stddef.h>

enum { MAX_DEVICES = 16, MAX_QUEUES = 16 };

typedef struct {
  int device_count;                  // The visible ones.
  int physical_device[MAX_DEVICES];  // By visible index.
  int warp_size;
  int queue_count;         // Hardware queues of each priority. 0 gives every stream its own.
  int driver_version;      // 0 stands for the runtime's own.
  int start_milliseconds;  // How long the first call waits, as it does for a GPU's driver.
  int faulty_device;       // A physical one whose fills flip a bit, or -1.
  bool has_images;
  bool waits_before_launch, waits_after_launch;  // For the work in the kernel's stream.
} settings;

// On a bad value, returns false and says why in `error`.
bool settings_read(settings *result, char *error, size_t error_size);

#endif  // HIPTEST_REFERENCE_CORE_SETTINGS_H_
