#include "hiptest/faults/kit/copy.h"

#include "hiptest/faults/kit/order.h"

static hipError_t (*handler)(ht_copy copy);

static hipError_t handle(ht_copy copy, const hipStream_t *stream) {
  copy.is_async = stream;
  copy.stream = stream ? *stream : NULL;
  return handler(copy);
}

static ht_copy flat(int dimensions, void *dst, size_t dst_pitch, const void *src, size_t src_pitch,
                    size_t width, size_t height, hipMemcpyKind kind) {
  return (ht_copy){.dimensions = dimensions,
                   .dst = {.ptr = dst, .pitch = dst_pitch, .slice_rows = height},
                   .src = {.ptr = (char *)src, .pitch = src_pitch, .slice_rows = height},
                   .width = width,
                   .height = height,
                   .depth = 1,
                   .kind = kind};
}

static hipError_t on_1d(void *dst, const void *src, size_t size, hipMemcpyKind kind) {
  return handle(flat(1, dst, size, src, size, size, 1, kind), NULL);
}

static hipError_t on_1d_async(void *dst, const void *src, size_t size, hipMemcpyKind kind,
                              hipStream_t stream) {
  return handle(flat(1, dst, size, src, size, size, 1, kind), &stream);
}

static hipError_t on_2d(void *dst, size_t dst_pitch, const void *src, size_t src_pitch,
                        size_t width, size_t height, hipMemcpyKind kind) {
  return handle(flat(2, dst, dst_pitch, src, src_pitch, width, height, kind), NULL);
}

static hipError_t on_2d_async(void *dst, size_t dst_pitch, const void *src, size_t src_pitch,
                              size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream) {
  return handle(flat(2, dst, dst_pitch, src, src_pitch, width, height, kind), &stream);
}

static bool is_linear(const hipMemcpy3DParms *given) {
  return given && !given->srcArray && !given->dstArray;
}

static ht_copy cubic(const hipMemcpy3DParms *given) {
  return (ht_copy){
      .dimensions = 3,
      .dst = {given->dstPtr.ptr, given->dstPtr.pitch, given->dstPtr.ysize, given->dstPos},
      .src = {given->srcPtr.ptr, given->srcPtr.pitch, given->srcPtr.ysize, given->srcPos},
      .width = given->extent.width,
      .height = given->extent.height,
      .depth = given->extent.depth,
      .kind = given->kind};
}

static hipError_t on_3d(const hipMemcpy3DParms *given) {
  return is_linear(given) ? handle(cubic(given), NULL) : hipMemcpy3D(given);
}

static hipError_t on_3d_async(const hipMemcpy3DParms *given, hipStream_t stream) {
  return is_linear(given) ? handle(cubic(given), &stream) : hipMemcpy3DAsync(given, stream);
}

void ht_hook_copies(hipError_t (*faulty)(ht_copy copy)) {
  handler = faulty;
  ht_hooks.on_hipMemcpy = on_1d;
  ht_hooks.on_hipMemcpyAsync = on_1d_async;
  ht_hooks.on_hipMemcpy2D = on_2d;
  ht_hooks.on_hipMemcpy2DAsync = on_2d_async;
  ht_hooks.on_hipMemcpy3D = on_3d;
  ht_hooks.on_hipMemcpy3DAsync = on_3d_async;
}

static hipPitchedPtr pitched(ht_copy_side side) {
  return make_hipPitchedPtr(side.ptr, side.pitch, side.pitch, side.slice_rows);
}

hipError_t ht_issue_copy(ht_copy c) {
  if (c.dimensions == 1) {
    return c.is_async ? hipMemcpyAsync(c.dst.ptr, c.src.ptr, c.width, c.kind, c.stream)
                      : hipMemcpy(c.dst.ptr, c.src.ptr, c.width, c.kind);
  }
  if (c.dimensions == 2) {
    return c.is_async ? hipMemcpy2DAsync(c.dst.ptr, c.dst.pitch, c.src.ptr, c.src.pitch, c.width,
                                         c.height, c.kind, c.stream)
                      : hipMemcpy2D(c.dst.ptr, c.dst.pitch, c.src.ptr, c.src.pitch, c.width,
                                    c.height, c.kind);
  }
  const hipMemcpy3DParms parameters = {.dstPtr = pitched(c.dst),
                                       .dstPos = c.dst.position,
                                       .srcPtr = pitched(c.src),
                                       .srcPos = c.src.position,
                                       .extent = make_hipExtent(c.width, c.height, c.depth),
                                       .kind = c.kind};
  return c.is_async ? hipMemcpy3DAsync(&parameters, c.stream) : hipMemcpy3D(&parameters);
}

hipError_t ht_issue_copy_at_once(ht_copy copy) {
  const ht_bypass bypass = ht_bypass_begin();
  copy.is_async = true;
  copy.stream = bypass.stream;
  return ht_bypass_finish(bypass, ht_issue_copy(copy));
}

static bool is_empty(ht_copy copy) {
  return !copy.width || !copy.height || !copy.depth;
}

bool ht_copy_goes(ht_copy copy, ht_residence from, ht_residence to) {
  return ht_residence_of(copy.src.ptr) == from && ht_residence_of(copy.dst.ptr) == to;
}

bool ht_copy_is_in_buffers(ht_copy copy) {
  return !is_empty(copy) && ht_extent_holds(copy.dst.ptr, copy.dst.ptr, copy.width) &&
         ht_extent_holds(copy.src.ptr, copy.src.ptr, copy.width);
}

// Where row `y` of slice `z` starts.
static char *row(ht_copy_side side, size_t y, size_t z) {
  return side.ptr + ((side.position.z + z) * side.slice_rows + side.position.y + y) * side.pitch +
         side.position.x;
}

static bool side_fits(ht_copy copy, ht_copy_side side, const void *anchor) {
  if (!side.ptr) return false;
  if (copy.dimensions > 1 && side.position.x + copy.width > side.pitch) return false;
  if (copy.dimensions > 2 && side.position.y + copy.height > side.slice_rows) return false;
  const char *end = row(side, copy.height - 1, copy.depth - 1) + copy.width;
  return ht_extent_holds(anchor, row(side, 0, 0), end - row(side, 0, 0));
}

static bool fits(ht_copy copy, ht_copy asked) {
  return is_empty(copy) ||
         (side_fits(copy, copy.dst, asked.dst.ptr) && side_fits(copy, copy.src, asked.src.ptr));
}

static bool side_differs(ht_copy copy, ht_copy_side a, ht_copy_side b) {
  return row(a, 0, 0) != row(b, 0, 0) ||
         row(a, copy.height - 1, copy.depth - 1) != row(b, copy.height - 1, copy.depth - 1);
}

static bool differs(ht_copy a, ht_copy b) {
  return a.width != b.width || a.height != b.height || a.depth != b.depth ||
         side_differs(a, a.dst, b.dst) || side_differs(a, a.src, b.src);
}

hipError_t ht_issue_copy_instead(ht_copy asked, ht_copy wrong) {
  if (is_empty(asked) || !fits(asked, asked) || !fits(wrong, asked) || !differs(asked, wrong)) {
    return ht_issue_copy(asked);
  }
  ht_fault_fired();
  return is_empty(wrong) ? hipSuccess : ht_issue_copy(wrong);
}
