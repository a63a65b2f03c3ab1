// Memory under test, with a host model of what every byte of its allocation should be.
#ifndef HIPTEST_COMMON_BUFFER_H_
#define HIPTEST_COMMON_BUFFER_H_

#include "hiptest/common/check.h"

typedef enum { HT_DEVICE, HT_MANAGED, HT_PINNED, HT_REGISTERED, HT_PAGEABLE } ht_memory;

// "device", "managed", "pinned", "registered" or "pageable".
ht_memory ht_memory_named(ht_test *t, const char *name);

// Guards show a stray write, but make every pointer an interior one, which runtimes treat
// differently. An exact buffer is the allocator's own pointer and size. Families use both.
typedef enum { HT_GUARDED, HT_EXACT } ht_placement;

#define HT_FOR_EACH_PLACEMENT(placement) \
  for (ht_placement placement = HT_GUARDED; ht_enter_placement(t, placement); placement++)
bool ht_enter_placement(ht_test *t, ht_placement placement);

typedef struct {
  ht_memory memory;
  ht_placement placement;
  size_t width;       // In bytes.
  size_t height;      // 0 for a 1D buffer.
  size_t depth;       // 0 for a 1D or 2D buffer.
  size_t pitch;       // 0 for the allocator's: hipMallocPitch's on the device, else the width.
  size_t slice_rows;  // 0 for the height. Further rows are slice padding.
} ht_buffer_spec;

typedef struct {
  void *ptr;       // The first payload byte, as HIP calls and kernels address it.
  void *host;      // The same byte as the host addresses it. Null for device memory.
  uint8_t *model;  // What that byte should be. Padding and guards lie around it, as in the buffer.
  ht_memory memory;
  size_t width, height, depth;  // The last two are at least 1.
  size_t pitch, slice_pitch;
} ht_buffer;

// Buffers start as seeded noise, on the current device, and last until the scenario ends. Each is
// an allocation of its own, which an earlier scenario may have had for an equal buffer.
ht_buffer *ht_buffer_new(ht_test *t, ht_buffer_spec spec);
ht_buffer *ht_buffer_1d(ht_test *t, ht_memory memory, ht_placement placement, size_t size);
ht_buffer *ht_buffer_2d(ht_test *t, ht_memory memory, ht_placement placement, size_t width,
                        size_t height);
ht_buffer *ht_buffer_3d(ht_test *t, ht_memory memory, ht_placement placement, size_t width,
                        size_t height, size_t depth);

// Models memory that the scenario allocated, and must free, itself. The spec's placement is
// ignored.
ht_buffer *ht_buffer_adopt(ht_test *t, void *ptr, ht_buffer_spec spec);

// Like adopting, but leaves the memory alone. The scenario puts what it should hold in the model.
ht_buffer *ht_buffer_view(ht_test *t, void *ptr, ht_buffer_spec spec);

// Releases a buffer early, which a loop over large ones should do. Later ones are newly allocated.
void ht_buffer_free(ht_buffer *buffer);

// Fills the allocation and the model with fresh noise. No queued work may be using the buffer.
void ht_renoise(ht_buffer *buffer);

// Writes the model to the buffer, after a scenario has put its input there.
void ht_write_model(ht_buffer *buffer);

// Reads the buffer into the model's payload, for results that a model cannot predict. Padding and
// guards keep their model, so HT_EXPECT_MODEL still checks them.
void *ht_read_payload(ht_buffer *buffer);

// Every byte of the allocation equals the model. It waits for no stream: synchronize first.
#define HT_EXPECT_MODEL(buffer) ht_expect_model(HT_HERE, #buffer, buffer)
void ht_expect_model(ht_site site, const char *name, ht_buffer *buffer);

// The same comparison, which fails nothing, and is no check for HT_EXPECT_UNTOUCHED to start from.
// If it finds a difference, `first_bad` is that byte's distance from `ptr`.
bool ht_matches_model(ht_buffer *buffer, ptrdiff_t *first_bad);

// After a moment's wait, the allocation is still as it was last written or checked, whatever the
// model has been told since. For work that is queued behind a gate, or only captured.
#define HT_EXPECT_UNTOUCHED(buffer) ht_expect_untouched(HT_HERE, #buffer, buffer)
void ht_expect_untouched(ht_site site, const char *name, ht_buffer *buffer);

#endif  // HIPTEST_COMMON_BUFFER_H_
