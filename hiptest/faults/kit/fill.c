#include "hiptest/faults/kit/fill.h"

#include "hiptest/faults/kit/order.h"

static hipError_t (*handler)(ht_fill fill);

static ht_fill linear(void *dst, int value, size_t size) {
  return (ht_fill){.dimensions = 1,
                   .dst = dst,
                   .pitch = size,
                   .slice_rows = 1,
                   .width = size,
                   .height = 1,
                   .depth = 1,
                   .value = value};
}

static ht_fill planar(void *dst, size_t pitch, int value, size_t width, size_t height) {
  return (ht_fill){.dimensions = 2,
                   .dst = dst,
                   .pitch = pitch,
                   .slice_rows = height,
                   .width = width,
                   .height = height,
                   .depth = 1,
                   .value = value};
}

static ht_fill cubic(hipPitchedPtr dst, int value, hipExtent extent) {
  return (ht_fill){.dimensions = 3,
                   .dst = dst.ptr,
                   .pitch = dst.pitch,
                   .slice_rows = dst.ysize,
                   .width = extent.width,
                   .height = extent.height,
                   .depth = extent.depth,
                   .value = value};
}

static ht_fill queued(ht_fill fill, hipStream_t stream) {
  fill.is_async = true;
  fill.stream = stream;
  return fill;
}

static hipError_t on_1d(void *dst, int value, size_t size) {
  return handler(linear(dst, value, size));
}

static hipError_t on_1d_async(void *dst, int value, size_t size, hipStream_t stream) {
  return handler(queued(linear(dst, value, size), stream));
}

static hipError_t on_2d(void *dst, size_t pitch, int value, size_t width, size_t height) {
  return handler(planar(dst, pitch, value, width, height));
}

static hipError_t on_2d_async(void *dst, size_t pitch, int value, size_t width, size_t height,
                              hipStream_t stream) {
  return handler(queued(planar(dst, pitch, value, width, height), stream));
}

static hipError_t on_3d(hipPitchedPtr dst, int value, hipExtent extent) {
  return handler(cubic(dst, value, extent));
}

static hipError_t on_3d_async(hipPitchedPtr dst, int value, hipExtent extent, hipStream_t stream) {
  return handler(queued(cubic(dst, value, extent), stream));
}

void ht_hook_fills(hipError_t (*faulty)(ht_fill fill)) {
  handler = faulty;
  ht_hooks.on_hipMemset = on_1d;
  ht_hooks.on_hipMemsetAsync = on_1d_async;
  ht_hooks.on_hipMemset2D = on_2d;
  ht_hooks.on_hipMemset2DAsync = on_2d_async;
  ht_hooks.on_hipMemset3D = on_3d;
  ht_hooks.on_hipMemset3DAsync = on_3d_async;
}

hipError_t ht_issue_fill(ht_fill f) {
  if (f.dimensions == 1) {
    return f.is_async ? hipMemsetAsync(f.dst, f.value, f.width, f.stream)
                      : hipMemset(f.dst, f.value, f.width);
  }
  if (f.dimensions == 2) {
    return f.is_async ? hipMemset2DAsync(f.dst, f.pitch, f.value, f.width, f.height, f.stream)
                      : hipMemset2D(f.dst, f.pitch, f.value, f.width, f.height);
  }
  const hipPitchedPtr dst = make_hipPitchedPtr(f.dst, f.pitch, f.width, f.slice_rows);
  const hipExtent extent = make_hipExtent(f.width, f.height, f.depth);
  return f.is_async ? hipMemset3DAsync(dst, f.value, extent, f.stream)
                    : hipMemset3D(dst, f.value, extent);
}

hipError_t ht_issue_fill_at_once(ht_fill fill) {
  const ht_bypass bypass = ht_bypass_begin();
  fill.is_async = true;
  fill.stream = bypass.stream;
  return ht_bypass_finish(bypass, ht_issue_fill(fill));
}

static bool is_empty(ht_fill fill) {
  return !fill.width || !fill.height || !fill.depth;
}

bool ht_fill_is_in_buffer(ht_fill fill) {
  return !is_empty(fill) && fill.width <= fill.pitch &&
         ht_extent_holds(fill.dst, fill.dst, (fill.height - 1) * fill.pitch + fill.width);
}

// Whether the fill is well formed, and lies in the buffer that holds `anchor`.
static bool fits(ht_fill fill, const void *anchor) {
  if (is_empty(fill)) return true;
  if (fill.dimensions > 1 && fill.width > fill.pitch) return false;
  if (fill.dimensions > 2 && fill.height > fill.slice_rows) return false;
  const size_t last_row = (fill.depth - 1) * fill.slice_rows + fill.height - 1;
  return ht_extent_holds(anchor, fill.dst, last_row * fill.pitch + fill.width);
}

static bool differs(ht_fill a, ht_fill b) {
  return a.dst != b.dst || a.width != b.width || a.height != b.height || a.depth != b.depth ||
         (uint8_t)a.value != (uint8_t)b.value || (a.pitch != b.pitch && a.height * a.depth > 1) ||
         (a.slice_rows != b.slice_rows && a.depth > 1);
}

hipError_t ht_issue_fill_instead(ht_fill asked, ht_fill wrong) {
  if (is_empty(asked) || !fits(asked, asked.dst) || !fits(wrong, asked.dst) ||
      !differs(asked, wrong)) {
    return ht_issue_fill(asked);
  }
  ht_fault_fired();
  return is_empty(wrong) ? hipSuccess : ht_issue_fill(wrong);
}
