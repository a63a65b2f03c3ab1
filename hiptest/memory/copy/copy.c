#include "hiptest/support/mistakes.h"
#include "hiptest/support/sweep.h"

static const ht_form *call(ht_test *t) {
  return ht_copy_form(t, ht_axis(t, "call"));
}

static void sweep(ht_test *t, const char *shapes) {
  ht_sweep_copies(t, call(t), shapes, ht_memory_axis(t, "to"), ht_memory_axis(t, "from"));
}

// A copy moves exactly its box, stepping each side by its own pitch, in its turn in the stream. It
// leaves its source alone.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(copy) {
  sweep(t, "common");
}

// Each call is given up to 64 copies.

// Each copy of a batch moves exactly its box, and the batch takes its turn in the stream.
// Source: HIP's header, on hipMemcpyBatchAsync and hipMemcpy3DBatchAsync, and CUDA's documentation
// for the units.
HT_SCENARIO(copy_batch) {
  sweep(t, "common");
}

// A copy of several megabytes, or with more than 65,535 in one dimension, moves exactly its box.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(copy_large) {
  sweep(t, ht_axis(t, "shape"));
}

// With hipMemoryTypeUnified the runtime finds each side's kind of memory from its address.
// Source: CUDA's documentation of cuMemcpy2D, which hipMemcpyParam2D mirrors.
HT_SCENARIO(copy_unified_type) {
  ht_form form = *ht_copy_form(t, "driver_2d");
  form.directions = HT_DEFAULT_DIRECTION;
  ht_sweep_copies(t, &form, "common", ht_memory_axis(t, "to"), ht_memory_axis(t, "from"));
}

// An asynchronous copy of a box has finished with pageable memory when it returns.
// Source: HIP's header, on hipMemcpy2DAsync, and parity with CUDA for the other calls.
HT_SCENARIO(copy_releases_pageable) {
  ht_form form = *call(t);
  form.releases_pageable = true;
  ht_sweep_copies(t, &form, "common", ht_memory_axis(t, "to"), ht_memory_axis(t, "from"));
}

// A copy with an extent of 0 succeeds and moves nothing.
// Source: parity with what CUDA does.
HT_SCENARIO(copy_empty) {
  ht_sweep_copies(t, call(t), "empty", HT_DEVICE, HT_PINNED);
}

// Runtimes have fast paths for a whole allocation, and nothing follows its last byte.

// A copy of a whole allocation moves all of it, and nothing beyond it.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(copy_allocation) {
  ht_sweep_allocations(t, call(t), ht_memory_axis(t, "to"), ht_memory_axis(t, "from"));
}

static hipExtent extent_for(const ht_form *form, size_t width) {
  return make_hipExtent(width, form->dimensions > 1 ? 4 : 1, form->dimensions > 2 ? 3 : 1);
}

// The two boxes of a copy may share an allocation, and even their rows, so long as they share no
// byte.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(copy_within_allocation) {
  const ht_form *form = call(t);
  ht_route *route = ht_route_new(t, ht_axis(t, "via"));
  ht_store *volume = ht_store_of(t, ht_buffer_3d(t, HT_DEVICE, HT_GUARDED, 200, 4, 3));
  const ht_side left = ht_side_at(volume, make_hipPos(1, 0, 0));
  const ht_side right = ht_side_at(volume, make_hipPos(100, 0, 0));
  const ht_operation forwards = ht_copy_of(right, left, extent_for(form, 99), 0);
  const ht_operation backwards = ht_copy_of(left, right, extent_for(form, 99), 1);
  ht_submit(route, form, &forwards, 1);
  ht_submit(route, form, &backwards, 1);
}

// Nothing promises that a graph can hold these calls.

// A batch or a 3D peer copy in a capturing stream is either refused or captured, and never runs at
// once.
// Source: HIP's guide to graphs.
HT_SCENARIO(copy_stays_in_capture) {
  const ht_form *form = call(t);
  hipStream_t stream = ht_stream(t, "non_blocking");
  ht_store *volume = ht_store_of(t, ht_buffer_3d(t, HT_DEVICE, HT_GUARDED, 128, 4, 3));
  const ht_operation op =
      ht_copy_of(ht_side_at(volume, make_hipPos(0, 0, 0)),
                 ht_side_at(volume, make_hipPos(64, 0, 0)), extent_for(form, 64), 0);
  hipGraph_t graph = NULL;
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  const hipError_t status = form->issue(&op, (ht_target){.verb = HT_QUEUE, .stream = stream});
  ht_subject(t, "%s", ht_last_scenario_call());
  HT_STATUS_OF(ht_last_scenario_call(), status, hipSuccess, hipErrorStreamCaptureUnsupported,
               hipErrorNotSupported);
  HT_STATUS(hipStreamEndCapture(stream, &graph), hipSuccess,
            status == hipSuccess ? hipSuccess : hipErrorStreamCaptureInvalidated);
  HT_OK(hipDeviceSynchronize());
  HT_EXPECT_MODEL(volume->buffer);
  if (status == hipSuccess) {
    hipGraphExec_t executable;
    HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
    HT_OK(hipGraphLaunch(executable, stream));
    HT_OK(hipStreamSynchronize(stream));
    HT_OK(hipGraphExecDestroy(executable));
    ht_model_operation(&op);
    HT_EXPECT_MODEL(volume->buffer);
  }
  if (graph) HT_OK(hipGraphDestroy(graph));
}

// A copy with an invalid argument is refused, writes nothing, and leaves the runtime working.
// Source: HIP's header. It seldom names the status, so hipErrorInvalidValue is accepted too.
HT_SCENARIO(copy_invalid) {
  const ht_form *form = call(t);
  HT_AXIS_VALUES(t, "way", "upload", "download", "on_device");
  const ht_memory to = ht_axis_is(t, "way", "download") ? HT_PAGEABLE : HT_DEVICE;
  const ht_memory from = ht_axis_is(t, "way", "upload") ? HT_PAGEABLE : HT_DEVICE;
  ht_store *dst = ht_store_of(t, ht_buffer_3d(t, to, HT_GUARDED, 64, 4, 3));
  ht_store *src = ht_store_of(t, ht_buffer_3d(t, from, HT_GUARDED, 64, 4, 3));
  const hipPos origin = make_hipPos(0, 0, 0);
  const ht_operation valid =
      ht_copy_of(ht_side_at(dst, origin), ht_side_at(src, origin), extent_for(form, 64), 0);
  ht_expect_mistake_refused(t, form, &valid);
}

// A copy's refusal is the thread's last error until that is read.
// Source: HIP's header, on hipGetLastError.
HT_SCENARIO(copy_sets_last_error) {
  const ht_form *form = call(t);
  ht_store *volume = ht_store_of(t, ht_buffer_3d(t, HT_DEVICE, HT_GUARDED, 128, 4, 3));
  ht_operation op = ht_copy_of(ht_side_at(volume, make_hipPos(0, 0, 0)),
                               ht_side_at(volume, make_hipPos(64, 0, 0)), extent_for(form, 64), 0);
  op.direction = (hipMemcpyKind)7;
  const ht_target targets[] = {{.verb = HT_CALL},
                               {.verb = HT_QUEUE, .stream = ht_stream(t, "created")}};
  for (size_t i = 0; i < HT_COUNT(targets); i++) {
    const hipError_t status = form->issue(&op, targets[i]);
    ht_subject(t, "%s", ht_last_scenario_call());
    HT_STATUS_OF(ht_last_scenario_call(), status, hipErrorInvalidMemcpyDirection,
                 hipErrorInvalidValue);
    HT_STATUS(hipPeekAtLastError(), status);
    HT_STATUS(hipGetLastError(), status);
    HT_OK(hipGetLastError());
  }
}
