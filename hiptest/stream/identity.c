// Which stream a handle stands for, and on which device.
#include "hiptest/stream/kit/relay.h"

static int device_of(ht_test *t, hipStream_t stream) {
  hipDevice_t device = -1;
  HT_OK(hipStreamGetDevice(stream, &device));
  return device;
}

// A stream of any kind reports its device.
// Source: HIP's header, on hipStreamGetDevice.
HT_SCENARIO(stream_device) {
  ht_subject(t, "hipStreamGetDevice");
  HT_EXPECT_EQ(device_of(t, stream_of(t, ht_axis(t, "stream"))), ht_device(t, 0));
}

// A created stream stays with its device, and the null stream is the current device's.
// Source: HIP's header, on hipStreamGetDevice.
HT_SCENARIO(stream_of_other_device) {
  ht_subject(t, "hipStreamGetDevice,hipStreamCreate");
  hipStream_t stream = stream_of(t, "created");
  HT_SETUP(hipSetDevice(ht_device(t, 1)));
  HT_EXPECT_EQ(device_of(t, stream), ht_device(t, 0));
  HT_EXPECT_EQ(device_of(t, NULL), ht_device(t, 1));
  HT_EXPECT_EQ(device_of(t, stream_of(t, "created")), ht_device(t, 1));
}

static unsigned long long id_of(ht_test *t, hipStream_t stream) {
  unsigned long long id = 0, again = ~0ULL;
  HT_OK(hipStreamGetId(stream, &id));
  HT_OK(hipStreamGetId(stream, &again));
  HT_EXPECT_EQ(again, id);
  return id;
}

static void get_thread_id(ht_test *t, size_t thread, void *id) {
  (void)thread;
  *(unsigned long long *)id = id_of(t, hipStreamPerThread);
}

// A stream's id is stable, and no other stream has it, even after the stream is destroyed.
// Source: HIP's header, on hipStreamGetId, and parity with CUDA for destroyed streams.
HT_SCENARIO(stream_id) {
  ht_subject(t, "hipStreamGetId");
  HT_AXIS_VALUES(t, "among", "live", "threads", "destroyed", "legacy");
  unsigned long long ids[8] = {id_of(t, NULL), id_of(t, hipStreamPerThread)};
  size_t count = 2;
  if (ht_axis_is(t, "among", "legacy")) HT_EXPECT_EQ(id_of(t, stream_of(t, "legacy")), ids[0]);
  if (ht_axis_is(t, "among", "threads")) ht_threads(t, 1, get_thread_id, &ids[count++]);
  while (ht_axis_is(t, "among", "live") && count < HT_COUNT(ids))
    ids[count++] = id_of(t, stream_of(t, "created"));
  while (ht_axis_is(t, "among", "destroyed") && count < HT_COUNT(ids)) {
    hipStream_t stream = NULL;
    HT_OK(hipStreamCreate(&stream));
    ids[count++] = id_of(t, stream);
    HT_OK(hipStreamDestroy(stream));
  }
  for (size_t i = 0; i < count; i++) {
    for (size_t j = 0; j < i; j++)
      HT_EXPECT(ids[i] != ids[j], "streams %zu and %zu both have the id %llu", j, i, ids[i]);
  }
}

static void use_own_stream(ht_test *t, size_t thread, void *buffer) {
  (void)thread;
  HT_EXPECT_EQ(capture_status(t, hipStreamPerThread), hipStreamCaptureStatusNone);
  ht_scribble(t, buffer, hipStreamPerThread);
  HT_OK(hipStreamSynchronize(hipStreamPerThread));
}

// A capture shows that even where the two share a hardware queue.

// hipStreamPerThread is another stream on each thread.
// Source: HIP's header, on hipStreamPerThread.
HT_SCENARIO(per_thread_streams_differ) {
  ht_buffer *captured = small_buffer(t, HT_DEVICE), *direct = small_buffer(t, HT_DEVICE);
  hipStream_t own = stream_of(t, "per_thread");
  HT_OK(hipStreamBeginCapture(own, hipStreamCaptureModeRelaxed));
  ht_scribble(t, captured, own);
  ht_threads(t, 1, use_own_stream, direct);
  hipGraphExec_t executable = finish_capture(t, own);
  HT_EXPECT_MODEL(direct);
  HT_EXPECT_UNTOUCHED(captured);
  HT_OK(hipGraphLaunch(executable, own));
  HT_OK(hipStreamSynchronize(own));
  HT_EXPECT_MODEL(captured);
}

// It is the form of hipStreamGetDevice that profilers use, and its result is no status.

// hipGetStreamDeviceId returns a stream's device as a number, and the current device for the null
// stream.
// Source: HIP's header, on hipGetStreamDeviceId, and AMD's runtime for the null stream.
HT_SCENARIO(stream_device_id) {
  ht_subject(t, "hipGetStreamDeviceId");
  const int devices = ht_axis_either(t, "of", "own_device", "other_device") ? 1 : 2;
  hipStream_t streams[2];
  for (int i = 0; i < devices; i++) {
    HT_SETUP(hipSetDevice(ht_device(t, i)));
    streams[i] = stream_of(t, "created");
    HT_EXPECT_EQ((int)hipGetStreamDeviceId(NULL), ht_device(t, i));
  }
  for (int i = 0; i < devices; i++)
    HT_EXPECT_EQ((int)hipGetStreamDeviceId(streams[i]), ht_device(t, i));
}
