#include "hiptest/common/hiptest.h"

enum { VALUE = 0x22, LATER_VALUE = 0x5d };

typedef struct {
  const char *name;
  bool captures;
  hipStreamCaptureMode mode;
} capture;

static const capture CAPTURES[] = {
    {"no_capture", false, hipStreamCaptureModeGlobal},
    {"global", true, hipStreamCaptureModeGlobal},
    {"thread_local", true, hipStreamCaptureModeThreadLocal},
    {"relaxed", true, hipStreamCaptureModeRelaxed},
};

static void end_invalidated(ht_test *t, hipStream_t stream) {
  hipGraph_t graph = NULL;
  HT_STATUS(hipStreamEndCapture(stream, &graph), hipErrorStreamCaptureInvalidated);
  HT_BLAMING("hipStreamEndCapture",
             HT_EXPECT(graph == NULL, "an invalidated capture gave a graph"));
}

static void end_empty(ht_test *t, hipStream_t stream) {
  hipGraph_t graph;
  HT_OK(hipStreamEndCapture(stream, &graph));
  size_t nodes;
  HT_OK(hipGraphGetNodes(graph, NULL, &nodes));
  HT_EXPECT_EQ(nodes, 0);
  HT_OK(hipGraphDestroy(graph));
}

static void expect_stream_works(ht_test *t, hipStream_t stream, ht_box box) {
  ht_subcase(t, "afterwards");
  ht_subject(t, "hipStreamEndCapture,hipStreamIsCapturing,hipMemset3DAsync");
  hipStreamCaptureStatus capturing;
  HT_OK(hipStreamIsCapturing(stream, &capturing));
  HT_EXPECT_EQ(capturing, hipStreamCaptureStatusNone);
  HT_OK(hipMemset3DAsync(ht_box_pitched(box), LATER_VALUE, ht_box_extent(box), stream));
  HT_OK(hipStreamSynchronize(stream));
  ht_model_fill(box, LATER_VALUE);
  HT_EXPECT_MODEL(box.buffer);
}

// A synchronous fill uses the null stream, which would have to wait for a blocking stream that is
// capturing. In every mode that is an error, and it invalidates the capture. A non-blocking stream
// has no such tie.
// Source: CUDA's programming guide, on prohibited operations in stream capture.
HT_SCENARIO(memset3d_during_capture) {
  const capture *how = HT_AXIS_ROW(t, "capture", CAPTURES);
  HT_FOR_EACH_PLACEMENT(placement) {
    hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
    ht_buffer *volume = ht_buffer_3d(t, HT_DEVICE, placement, 100, 20, 10);
    const ht_box box = ht_whole(volume);
    ht_subject(t, "hipMemset3D");
    if (how->captures) HT_OK(hipStreamBeginCapture(stream, how->mode));
    const bool is_refused = how->captures && ht_axis_either(t, "stream", "created", "non_blocking");
    if (is_refused) {
      HT_STATUS(hipMemset3D(ht_box_pitched(box), VALUE, ht_box_extent(box)),
                hipErrorStreamCaptureImplicit);
      end_invalidated(t, stream);
    } else {
      HT_OK(hipMemset3D(ht_box_pitched(box), VALUE, ht_box_extent(box)));
      ht_model_fill(box, VALUE);
      if (how->captures) end_empty(t, stream);
    }
    HT_OK(hipDeviceSynchronize());
    HT_EXPECT_MODEL(volume);
    if (!is_refused) expect_stream_works(t, stream, box);  // capture_recovers checks the rest.
  }
}
