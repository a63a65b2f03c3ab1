#include "hiptest/support/sweep.h"

enum { WIDTH = 4, ROWS = 25600, SOURCE_PITCH = 36 };

// hipFree waits for the device, so memory can be freed with a copy still queued.
// Source: HIP's header, on hipFree.
HT_SCENARIO(copy_then_free) {
  ht_subject(t, "hipFree");
  const ht_form *form = ht_copy_form(t, ht_axis(t, "call"));
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  const hipExtent extent =
      form->dimensions == 1 ? make_hipExtent(WIDTH * ROWS, 1, 1) : make_hipExtent(WIDTH, ROWS, 1);
  ht_buffer *result = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, WIDTH * ROWS);
  void *first, *second;
  HT_OK(hipMalloc(&first, SOURCE_PITCH * ROWS));
  HT_OK(hipMalloc(&second, WIDTH * ROWS));
  ht_buffer *source = ht_buffer_adopt(t, first, (ht_buffer_spec){.width = SOURCE_PITCH * ROWS});
  ht_buffer *middle = ht_buffer_adopt(t, second, (ht_buffer_spec){.width = WIDTH * ROWS});
  const ht_side sides[] = {{ht_store_of(t, source), 0, SOURCE_PITCH, ROWS, {0}},
                           {ht_store_of(t, middle), 0, WIDTH, ROWS, {0}},
                           {ht_store_of(t, result), 0, WIDTH, ROWS, {0}}};

  ht_gate_hold(t, stream, 20);
  for (size_t i = 0; i < 2; i++) {
    const ht_operation op = ht_copy_of(sides[i + 1], sides[i], extent, 0);
    ht_issue(t, form, &op, (ht_target){.verb = HT_QUEUE, .stream = stream});
    ht_model_operation(&op);
  }
  HT_OK(hipFree(second));
  HT_BLAMING("hipFree", HT_OK(hipStreamQuery(stream)));
  HT_OK(hipFree(first));

  HT_EXPECT_MODEL(result);
}
