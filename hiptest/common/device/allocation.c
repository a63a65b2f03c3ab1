#include "hiptest/common/device/allocation.h"

#include <stdatomic.h>
#include <sys/mman.h>

#include "hiptest/common/core.h"
#include "hiptest/common/journal/journal.h"

// A multiple of every pitch alignment, so that a guarded pointer is aligned like a base pointer.
enum { GUARD_BYTES = 1024 };

// Exhausting managed memory can hang a GPU.
enum { MANAGED_LIMIT = 64 << 20 };
static atomic_size_t managed_bytes;

static size_t at_least_one(size_t count) {
  return count ? count : 1;
}

static size_t round_up(size_t size, size_t unit) {
  return (size + unit - 1) / unit * unit;
}

ht_layout ht_exact_layout(ht_test *t, const ht_buffer_spec *spec) {
  ht_layout layout = {.width = spec->width,
                      .height = at_least_one(spec->height),
                      .depth = at_least_one(spec->depth),
                      .pitch = spec->pitch ? spec->pitch : spec->width};
  const size_t slice_rows = spec->slice_rows ? spec->slice_rows : layout.height;
  if (layout.pitch < layout.width || slice_rows < layout.height) {
    HT_CANNOT_RUN("a buffer's pitch or slice is smaller than its payload");
  }
  if (layout.width == 0 && (spec->placement == HT_EXACT || spec->height)) {
    HT_CANNOT_RUN("only a guarded 1D buffer can be empty");
  }
  layout.slice_pitch = layout.pitch * slice_rows;
  layout.size = layout.slice_pitch * layout.depth;
  return layout;
}

// The guards are whole rows, which keeps the allocator's pitch and alignment.
static void allocate_pitched(ht_test *t, const ht_buffer_spec *spec, ht_allocation *allocation) {
  ht_layout *layout = &allocation->layout;
  const size_t slice_rows = layout->slice_pitch / layout->pitch;
  const size_t guard_rows = spec->placement == HT_GUARDED ? 2 : 0;
  const size_t rows = slice_rows * layout->depth + 2 * guard_rows;
  if (spec->depth && !guard_rows) {
    hipPitchedPtr pitched;
    HT_SHOWN_SETUP(hipMalloc3D(&pitched, make_hipExtent(layout->width, slice_rows, layout->depth)));
    allocation->base = pitched.ptr;
    layout->pitch = pitched.pitch;
  } else {
    HT_SHOWN_SETUP(hipMallocPitch((void **)&allocation->base, &layout->pitch, layout->width, rows));
  }
  if (layout->pitch < layout->width) HT_CANNOT_RUN("the allocator's pitch is below the width");
  layout->slice_pitch = layout->pitch * slice_rows;
  layout->origin = layout->pitch * guard_rows;
  layout->size = layout->pitch * rows;
}

// Pages of its own, which registering cannot share with a neighbour.
static char *map_pages(ht_test *t, size_t size) {
  void *pages =
      mmap(NULL, at_least_one(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) HT_CANNOT_RUN("the host has no memory for a buffer of %zu bytes", size);
  ht_journal_event(
      (ht_entry){
          .kind = HT_ENTRY_REGION, .address = (uintptr_t)pages, .size = size, .number = true},
      NULL, 0);
  return pages;
}

static void allocate_linear(ht_test *t, ht_allocation *allocation) {
  const size_t size = allocation->layout.size;
  void **base = (void **)&allocation->base;
  switch (allocation->memory) {
    case HT_DEVICE:
      HT_SHOWN_SETUP(hipMalloc(base, size));
      return;
    case HT_MANAGED:
      if (managed_bytes + size > MANAGED_LIMIT) {
        HT_CANNOT_RUN("a scenario may hold %d MiB of managed memory at most", MANAGED_LIMIT >> 20);
      }
      HT_SHOWN_SETUP(hipMallocManaged(base, size, hipMemAttachGlobal));
      managed_bytes += size;
      allocation->host_base = *base;
      return;
    case HT_PINNED:
      HT_SHOWN_SETUP(hipHostMalloc((void **)&allocation->host_base, size, hipHostMallocMapped));
      HT_SHOWN_SETUP(hipHostGetDevicePointer(base, allocation->host_base, 0));
      return;
    case HT_REGISTERED:
      allocation->host_base = map_pages(t, size);
      HT_SHOWN_SETUP(hipHostRegister(allocation->host_base, size, hipHostRegisterMapped));
      allocation->is_registered = true;
      HT_SHOWN_SETUP(hipHostGetDevicePointer(base, allocation->host_base, 0));
      return;
    case HT_PAGEABLE:
      *base = allocation->host_base = map_pages(t, size);
      return;
  }
}

void ht_allocate(ht_test *t, const ht_buffer_spec *spec, ht_allocation *allocation) {
  allocation->memory = spec->memory;
  allocation->layout = ht_exact_layout(t, spec);
  if (spec->memory == HT_DEVICE && spec->height && !spec->pitch) {
    allocate_pitched(t, spec, allocation);
    return;
  }
  if (spec->placement == HT_GUARDED) {
    // With room for a row too many.
    const size_t guard = round_up(spec->height ? allocation->layout.pitch + 1 : 1, GUARD_BYTES);
    allocation->layout.origin = guard;
    allocation->layout.size += 2 * guard;
  }
  allocate_linear(t, allocation);
}

void ht_release(ht_test *t, ht_allocation *allocation) {
  const ht_allocation held = *allocation;
  *allocation = (ht_allocation){0};
  if (held.memory == HT_DEVICE || held.memory == HT_MANAGED) {
    if (held.memory == HT_MANAGED && held.base) managed_bytes -= held.layout.size;
    if (held.base) HT_SHOWN_SETUP(hipFree(held.base));
  } else if (held.host_base && held.memory == HT_PINNED) {
    HT_SHOWN_SETUP(hipHostFree(held.host_base));
  } else if (held.host_base) {
    if (held.is_registered) HT_SHOWN_SETUP(hipHostUnregister(held.host_base));
    munmap(held.host_base, held.layout.size);
  }
}
