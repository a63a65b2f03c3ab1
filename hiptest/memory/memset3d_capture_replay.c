#include "hiptest/common/hiptest.h"

enum { VALUE = 0x22, LAUNCHES = 2 };

// Captured work does not run until its graph is launched, and then runs at each launch.
// Source: HIP's graph documentation.
HT_SCENARIO(memset3d_capture_replay) {
  ht_subject(t, "hipMemset3DAsync,hipGraphLaunch");
  const hipExtent extent =
      make_hipExtent(ht_axis_number(t, "w"), ht_axis_number(t, "h"), ht_axis_number(t, "d"));
  hipStream_t stream = ht_stream(t, "created");
  HT_FOR_EACH_PLACEMENT(placement) {
    ht_buffer *volume =
        ht_buffer_3d(t, HT_DEVICE, placement, extent.width, extent.height, extent.depth);
    hipGraph_t graph;
    HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    HT_OK(hipMemset3DAsync(ht_box_pitched(ht_whole(volume)), VALUE, extent, stream));
    HT_OK(hipStreamEndCapture(stream, &graph));
    hipGraphExec_t executable;
    HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
    HT_OK(hipDeviceSynchronize());
    HT_EXPECT_UNTOUCHED(volume);

    for (int launch = 1; launch <= LAUNCHES; launch++) {
      ht_subcase(t, "launch %d", launch);
      if (launch > 1) ht_renoise(volume);
      HT_OK(hipGraphLaunch(executable, stream));
      HT_OK(hipStreamSynchronize(stream));
      ht_model_fill(ht_whole(volume), VALUE);
      HT_EXPECT_MODEL(volume);
    }
    HT_OK(hipGraphExecDestroy(executable));
    HT_OK(hipGraphDestroy(graph));
  }
}
