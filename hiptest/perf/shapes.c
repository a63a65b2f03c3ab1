// Fills and pitched copies of awkward shapes, each beside its well-formed neighbour. Runtimes have
// taken a slow path for every one of these.
#include "hiptest/perf/bench.h"

enum { VALUE = 0xa7 };

typedef struct {
  ht_box to, from;
} shape;

static hipError_t fill(const void *argument, hipStream_t stream) {
  const ht_box box = ((const shape *)argument)->to;
  if (box.height == 1) return hipMemsetAsync(ht_box_ptr(box), VALUE, box.width, stream);
  return hipMemset2DAsync(ht_box_ptr(box), box.buffer->pitch, VALUE, box.width, box.height, stream);
}

static hipError_t copy(const void *argument, hipStream_t stream) {
  const shape *job = argument;
  return hipMemcpy2DAsync(ht_box_ptr(job->to), job->to.buffer->pitch, ht_box_ptr(job->from),
                          job->from.buffer->pitch, job->to.width, job->to.height, hipMemcpyDefault,
                          stream);
}

static void measure_fill(ht_test *t, const char *name, ht_box box) {
  ht_measure(t, ht_stream(t, "non_blocking"),
             bandwidth_of(name, box.width * box.height, fill, &(shape){.to = box}));
  ht_model_fill(box, VALUE);
  HT_EXPECT_MODEL(box.buffer);
  ht_buffer_free(box.buffer);
}

// An unaligned fill has been done as three launches, which doubled the time of a small one.

// This measures an unaligned fill beside an aligned one. Taking 1.8 times as long is a cliff.
// Source: the factor is hiptest's own bound. A cliff does not fail the run.
HT_SCENARIO(fill_alignment) {
  const size_t size = axis_bytes(t, "size");
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, size);
  measure_fill(t, "unaligned",
               ht_part(buffer, make_hipPos(1, 0, 0), make_hipExtent(size - 2, 1, 1)));
  measure_fill(t, "aligned", ht_whole(ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, size)));
  ht_flag_cliff(t, 1.8);
}

typedef struct {
  const char *name;
  size_t width, pitch;
} rows;

static const struct pair {
  const char *name;
  size_t height;
  rows awkward, neighbour;
} PAIRS[] = {
    {"wide", 4096, {"rows of 1042", 1042, 1042}, {"rows of 1024", 1024, 1024}},
    {"padded", 4096, {"rows of 1021", 1021, 1027}, {"rows of 1024", 1024, 1536}},
    {"narrow", 1 << 16, {"rows of 1", 1, 16}, {"rows of 4", 4, 16}},
};

static ht_box new_rows(ht_test *t, ht_memory memory, rows each, size_t height) {
  return ht_whole(ht_buffer_new(
      t, (ht_buffer_spec){memory, HT_GUARDED, each.width, height, .pitch = each.pitch}));
}

// This measures a 2D fill of awkward rows beside one of well-formed rows. Taking 4 times as long is
// a cliff.
// Source: the factor is hiptest's own bound. A cliff does not fail the run.
HT_SCENARIO(fill_pitched) {
  const struct pair *pair = HT_AXIS_ROW(t, "shape", PAIRS);
  measure_fill(t, pair->awkward.name, new_rows(t, HT_DEVICE, pair->awkward, pair->height));
  measure_fill(t, pair->neighbour.name, new_rows(t, HT_DEVICE, pair->neighbour, pair->height));
  ht_flag_cliff(t, 4);
}

// The device's side has the allocator's pitch, as an image would.
static void measure_copy(ht_test *t, rows each, size_t height) {
  const ht_box given =
      new_rows(t, ht_axis_is(t, "direction", "on_device") ? HT_DEVICE : HT_PINNED, each, height);
  const ht_box pitched = ht_whole(ht_buffer_2d(t, HT_DEVICE, HT_GUARDED, each.width, height));
  const shape job =
      ht_axis_is(t, "direction", "download") ? (shape){given, pitched} : (shape){pitched, given};
  ht_measure(t, ht_stream(t, "non_blocking"),
             bandwidth_of(each.name, each.width * height, copy, &job));
  ht_model_copy(job.to, job.from);
  HT_EXPECT_MODEL(job.to.buffer);
  ht_buffer_free(given.buffer);
  ht_buffer_free(pitched.buffer);
}

// Rows that are no multiple of 4, or 1 byte wide, have been copied one at a time.

// This measures a 2D copy of awkward rows beside one of well-formed rows. Taking 4 times as long is
// a cliff.
// Source: the factor is hiptest's own bound. A cliff does not fail the run.
HT_SCENARIO(copy_pitched) {
  HT_AXIS_VALUES(t, "direction", "upload", "download", "on_device");
  const struct pair *pair = HT_AXIS_ROW(t, "shape", PAIRS);
  measure_copy(t, pair->awkward, pair->height);
  measure_copy(t, pair->neighbour, pair->height);
  ht_flag_cliff(t, 4);
}
