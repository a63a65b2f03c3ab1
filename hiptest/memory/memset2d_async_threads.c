#include "hiptest/common/hiptest.h"

enum { SIDE = 256, VALUE = 0x22, MANY_THREADS = 100 };

// Each is a stack of planes: one that all threads share, or one for each thread.
typedef struct {
  hipStream_t stream;
  ht_buffer *device;
  ht_buffer *host;
} work;

static ht_box plane_of(ht_buffer *planes, size_t thread) {
  return ht_part(planes, make_hipPos(0, 0, thread % planes->depth),
                 make_hipExtent(planes->width, planes->height, 1));
}

static int value_of(const work *shared, size_t thread) {
  return (uint8_t)(VALUE + thread % shared->device->depth);
}

static void fill_and_copy(ht_test *t, size_t thread, void *argument) {
  const work *shared = argument;
  void *device = ht_box_ptr(plane_of(shared->device, thread));
  void *host = ht_box_ptr(plane_of(shared->host, thread));
  const size_t pitch = shared->device->pitch, width = shared->device->width;
  const size_t rows = shared->device->height;
  HT_OK(hipMemset2DAsync(device, pitch, value_of(shared, thread), width, rows, shared->stream));
  HT_OK(hipMemcpy2DAsync(host, shared->host->pitch, device, pitch, width, rows,
                         hipMemcpyDeviceToHost, shared->stream));
}

static void run_rounds(ht_test *t, ht_placement placement, size_t threads, size_t planes) {
  const bool is_crowd = threads > MANY_THREADS;
  const size_t rounds = ht_budget_from(t, 1, is_crowd ? 1 : 10, 100);
  const size_t rows = ht_budget_from(t, 3, planes > MANY_THREADS ? 8 : SIDE, SIDE);
  // With rows of SIDE bytes, AMD's pitch is the same as the host's.
  const size_t width = placement == HT_GUARDED ? SIDE - 4 : SIDE;
  work shared = {ht_stream(t, "created"),
                 ht_buffer_3d(t, HT_DEVICE, placement, width, rows, planes),
                 ht_buffer_3d(t, HT_PINNED, placement, width, rows, planes)};
  for (size_t round = 0; round < rounds; round++) {
    ht_subcase(t, "%s, round %zu", planes == 1 ? "one plane" : "a plane each", round);
    ht_renoise(shared.device);
    ht_renoise(shared.host);

    ht_threads(t, threads, fill_and_copy, &shared);
    HT_OK(hipStreamSynchronize(shared.stream));

    for (size_t i = 0; i < planes; i++)
      ht_model_fill(plane_of(shared.device, i), value_of(&shared, i));
    ht_model_copy(ht_whole(shared.host), ht_whole(shared.device));
    HT_EXPECT_MODEL(shared.device);
    HT_EXPECT_MODEL(shared.host);
  }
  ht_buffer_free(shared.device);
  ht_buffer_free(shared.host);
}

// On one plane, any thread's work hides the loss of another's, so each also gets a plane of its
// own.

// Several threads may queue fills and copies in one stream at once, and the stream keeps each
// thread's calls in that thread's order.
// Source: HIP's stream semantics, and its programming model for threads.
HT_SCENARIO(memset2d_async_threads) {
  ht_subject(t, "hipMemset2DAsync,hipMemcpy2DAsync");
  const size_t threads = ht_axis_number(t, "threads");
  HT_FOR_EACH_PLACEMENT(placement) {
    run_rounds(t, placement, threads, 1);
    run_rounds(t, placement, threads, threads);
  }
}
