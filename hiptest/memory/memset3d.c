#include "hiptest/common/hiptest.h"

enum { WIDTH = 256, HEIGHT = 256, DEPTH = 10 };

typedef struct {
  int value;
  hipPos position;
  hipExtent extent;
} fill;

// A fill takes the low byte of its value, as memset does (parity with CUDA).
static const fill FILLS[] = {
    {0x22, {0, 0, 0}, {WIDTH, HEIGHT, DEPTH}},
    {0, {0, 0, 0}, {WIDTH, HEIGHT, DEPTH}},
    {0x80, {0, 0, 0}, {12, 3, 4}},
    {0x1a5, {5, 7, 2}, {101, 9, 3}},
    {0x22, {WIDTH - 3, HEIGHT - 2, DEPTH - 2}, {3, 2, 2}},
};

static ht_box next_box(ht_test *t, ht_buffer *volume, const fill *next) {
  ht_subcase(t, "value %#x, box %zu x %zu x %zu at (%zu, %zu, %zu)", next->value,
             next->extent.width, next->extent.height, next->extent.depth, next->position.x,
             next->position.y, next->position.z);
  ht_renoise(volume);
  return ht_part(volume, next->position, next->extent);
}

// The harness reads back with a 1D copy. A 3D copy must see the same payload.
static void expect_3d_copy_agrees(ht_test *t, ht_buffer *volume) {
  ht_buffer *copy = ht_buffer_3d(t, HT_PAGEABLE, HT_GUARDED, WIDTH, HEIGHT, DEPTH);
  const hipMemcpy3DParms parameters = {.srcPtr = ht_box_pitched(ht_whole(volume)),
                                       .dstPtr = ht_box_pitched(ht_whole(copy)),
                                       .extent = make_hipExtent(WIDTH, HEIGHT, DEPTH),
                                       .kind = hipMemcpyDeviceToHost};
  HT_OK(hipMemcpy3D(&parameters));
  ht_model_copy(ht_whole(copy), ht_whole(volume));
  HT_BLAMING("hipMemcpy3D", HT_EXPECT_MODEL(copy));
}

// hipMemset3D writes its box, and neither the rest of the allocation nor its padding.
// Source: HIP's header, on hipMemset3D, and parity with CUDA for the low byte of the value.
HT_SCENARIO(memset3d_basic) {
  ht_subject(t, "hipMemset3D");
  HT_FOR_EACH_PLACEMENT(placement) {
    ht_buffer *volume = ht_buffer_3d(t, HT_DEVICE, placement, WIDTH, HEIGHT, DEPTH);
    for (const fill *next = FILLS; next < FILLS + HT_COUNT(FILLS); next++) {
      const ht_box box = next_box(t, volume, next);
      HT_OK(hipMemset3D(ht_box_pitched(box), next->value, ht_box_extent(box)));
      HT_OK(hipStreamSynchronize(NULL));  // A fill of device memory may return before it lands.
      ht_model_fill(box, next->value);
      HT_EXPECT_MODEL(volume);
      expect_3d_copy_agrees(t, volume);
    }
  }
}

// hipMemset3DAsync writes exactly its box, between the kernels around it in its stream.
// Source: HIP's header, on hipMemset3DAsync, and HIP's stream semantics.
HT_SCENARIO(memset3d_async) {
  ht_subject(t, "hipMemset3DAsync");
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  HT_FOR_EACH_PLACEMENT(placement) {
    ht_buffer *volume = ht_buffer_3d(t, HT_DEVICE, placement, WIDTH, HEIGHT, DEPTH);
    ht_buffer *seen_after = ht_buffer_3d(t, HT_DEVICE, placement, WIDTH, HEIGHT, DEPTH);
    for (const fill *next = FILLS; next < FILLS + HT_COUNT(FILLS); next++) {
      const ht_box box = next_box(t, volume, next);
      ht_gate *gate = ht_gate_close(t, stream);
      ht_scribble(t, volume, stream);
      HT_OK(hipMemset3DAsync(ht_box_pitched(box), next->value, ht_box_extent(box), stream));
      ht_model_fill(box, next->value);
      ht_snapshot(t, seen_after, volume, stream);
      HT_EXPECT_UNTOUCHED(volume);
      ht_gate_open(gate);
      HT_OK(hipStreamSynchronize(stream));

      HT_EXPECT_MODEL(volume);
      HT_EXPECT_MODEL(seen_after);
      expect_3d_copy_agrees(t, volume);
    }
  }
}
