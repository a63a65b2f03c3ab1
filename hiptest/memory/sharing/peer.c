#include "hiptest/memory/allocation/refusal.h"
#include "hiptest/memory/pool/pools.h"

static ht_buffer *buffer_on(ht_test *t, int device, ht_placement placement, size_t size) {
  HT_OK(hipSetDevice(device));
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, placement, size);
  HT_OK(hipSetDevice(ht_device(t, 0)));
  return buffer;
}

// A peer copy works in either direction and within one device, with or without peer access, and
// takes its place in a stream.
// Source: HIP's header, on hipMemcpyPeer and hipMemcpyPeerAsync.
HT_SCENARIO(peer_copy) {
  const int own = ht_device(t, 0);
  HT_AXIS_VALUES(t, "way", "within", "push", "pull");
  const int from = ht_axis_is(t, "way", "pull") ? ht_device(t, 1) : own;
  const int to = ht_axis_is(t, "way", "push") ? ht_device(t, 1) : own;
  const bool is_async = !ht_axis_is(t, "stream", "sync");
  ht_subject(t, "%s", is_async ? "hipMemcpyPeerAsync" : "hipMemcpyPeer");
  hipStream_t stream = is_async ? ht_stream(t, ht_axis(t, "stream")) : NULL;
  if (ht_axis_either(t, "access", "enabled", "disabled"))
    HT_OK(hipDeviceEnablePeerAccess(ht_device(t, 1), 0));
  static const size_t SIZES[] = {0, 1, 7, 4097, 65537};
  HT_FOR_EACH_PLACEMENT(placement) {
    ht_buffer *src = buffer_on(t, from, placement, 65540),
              *dst = buffer_on(t, to, placement, 65540);
    for (size_t i = 0; i < 4 * HT_COUNT(SIZES); i++) {
      const hipExtent extent = make_hipExtent(SIZES[i / 4], 1, 1);
      const ht_box source = ht_part(src, make_hipPos(i % 4, 0, 0), extent),
                   target = ht_part(dst, make_hipPos(i % 3, 0, 0), extent);
      ht_subcase(t, "%zu bytes from offset %zu to %zu", extent.width, source.x, target.x);
      if (is_async) {
        ht_gate *gate = ht_gate_close(t, stream);
        if (from == own) ht_scribble(t, src, stream);
        HT_OK(hipMemcpyPeerAsync(ht_box_ptr(target), to, ht_box_ptr(source), from, extent.width,
                                 stream));
        HT_EXPECT_UNTOUCHED(dst);
        ht_gate_open(gate);
      } else {
        HT_OK(hipMemcpyPeer(ht_box_ptr(target), to, ht_box_ptr(source), from, extent.width));
      }
      HT_OK(hipStreamSynchronize(stream));
      ht_model_copy(target, source);
      HT_EXPECT_MODEL(dst);
      HT_EXPECT_MODEL(src);
    }
  }
}

// Once access is enabled, kernels reach the peer's memory, old and new. It is one-way, and is
// enabled or disabled once.
// Source: HIP's header, on hipDeviceEnablePeerAccess.
HT_SCENARIO(peer_access) {
  ht_subject(t, "hipDeviceCanAccessPeer");
  const int own = ht_device(t, 0), peer = ht_device(t, 1);
  int can = -1;
  HT_OK(hipDeviceCanAccessPeer(&can, own, peer));
  HT_EXPECT_EQ(can, 1);
  ht_subject(t, "hipDeviceEnablePeerAccess,hipDeviceDisablePeerAccess");
  ht_buffer *older = buffer_on(t, peer, HT_GUARDED, 5000);
  HT_STATUS(hipDeviceDisablePeerAccess(peer), hipErrorPeerAccessNotEnabled);
  HT_OK(hipDeviceEnablePeerAccess(peer, 0));
  HT_STATUS(hipDeviceEnablePeerAccess(peer, 0), hipErrorPeerAccessAlreadyEnabled);
  ht_buffer *newer = buffer_on(t, peer, HT_GUARDED, 5000);
  ht_snapshot(t, newer, older, NULL);
  expect_usable(t, older);
  HT_EXPECT_MODEL(newer);

  HT_OK(hipSetDevice(peer));
  HT_STATUS(hipDeviceDisablePeerAccess(own), hipErrorPeerAccessNotEnabled);
  HT_OK(hipSetDevice(own));
  HT_OK(hipDeviceDisablePeerAccess(peer));
  HT_STATUS(hipDeviceDisablePeerAccess(peer), hipErrorPeerAccessNotEnabled);
}

// Peer access that was disabled can be enabled again.
// Source: HIP's header, on hipDeviceEnablePeerAccess and hipDeviceDisablePeerAccess.
HT_SCENARIO(peer_access_again) {
  ht_subject(t, "hipDeviceEnablePeerAccess,hipDeviceDisablePeerAccess");
  const int peer = ht_device(t, 1);
  ht_buffer *far = buffer_on(t, peer, HT_GUARDED, 5000);
  for (int time = 1; time <= 2; time++) {
    ht_subcase(t, "time %d", time);
    HT_BLAMING(time > 1 ? "hipDeviceDisablePeerAccess" : NULL,
               HT_OK(hipDeviceEnablePeerAccess(peer, 0)));
    expect_usable(t, far);
    HT_OK(hipDeviceDisablePeerAccess(peer));
  }
}

// Memory names the device that it is on, and copying to it leaves the current device as it was.
// Source: HIP's header, on hipPointerGetAttributes and hipMemcpyPeer.
HT_SCENARIO(peer_ownership) {
  ht_subject(t, "hipPointerGetAttributes");
  const int own = ht_device(t, 0), peer = ht_device(t, 1);
  ht_buffer *near = buffer_on(t, own, HT_EXACT, 64), *far = buffer_on(t, peer, HT_EXACT, 64);
  hipPointerAttribute_t attributes;
  HT_OK(hipPointerGetAttributes(&attributes, far->ptr));
  HT_EXPECT_EQ(attributes.device, peer);
  HT_OK(hipPointerGetAttributes(&attributes, near->ptr));
  HT_EXPECT_EQ(attributes.device, own);
  ht_subject(t, "hipMemcpyPeer,hipMemcpyPeerAsync");
  HT_OK(hipMemcpyPeer(far->ptr, peer, near->ptr, own, 64));
  HT_OK(hipMemcpyPeerAsync(near->ptr, own, far->ptr, peer, 64, NULL));
  int current = NO_DEVICE;
  HT_OK(hipGetDevice(&current));
  HT_EXPECT_EQ(current, own);
  HT_OK(hipDeviceSynchronize());
}

// A pool has its own list of the devices that may reach it.
// Source: HIP's header, on hipMemPoolSetAccess.
HT_SCENARIO(peer_pool_access) {
  ht_subject(t, "hipMemPoolGetAccess,hipMemPoolCreate");
  hipMemPool_t pool = new_pool(t, hipMemHandleTypeNone);
  hipMemAccessDesc peer = {{hipMemLocationTypeDevice, ht_device(t, 1)},
                           hipMemAccessFlagsProtReadWrite};
  hipMemAccessFlags access;
  HT_OK(hipMemPoolGetAccess(&access, pool, &peer.location));
  HT_EXPECT_EQ(access, hipMemAccessFlagsProtNone);
  ht_subject(t, "hipMemPoolSetAccess,hipMemPoolGetAccess");
  HT_OK(hipMemPoolSetAccess(pool, &peer, 1));
  HT_OK(hipMemPoolGetAccess(&access, pool, &peer.location));
  HT_EXPECT_EQ(access, hipMemAccessFlagsProtReadWrite);

  void *ptr;
  HT_OK(hipMallocFromPoolAsync(&ptr, 5000, pool, NULL));
  HT_OK(hipStreamSynchronize(NULL));
  ht_buffer *block = view_of(t, ptr, 5000);
  HT_OK(hipSetDevice(peer.location.id));
  expect_usable(t, block);
  HT_OK(hipFree(ptr));
}

// A device is not its own peer. The peer functions refuse an absent device or a null pointer, and
// write nothing.
// Source: HIP's header. Where CUDA documents another status, either is accepted.
HT_SCENARIO(peer_refuses) {
  const int own = ht_device(t, 0);
  ht_buffer *src = buffer_on(t, own, HT_EXACT, 64), *dst = buffer_on(t, own, HT_EXACT, 64);
  int can = -1;
  HT_OK(hipDeviceCanAccessPeer(&can, own, own));
  HT_EXPECT_EQ(can, 0);
  hipMemcpy3DPeerParms no_source = {.dstPtr = ht_box_pitched(ht_whole(dst)),
                                    .dstDevice = own,
                                    .srcPtr = ht_box_pitched(ht_whole(src)),
                                    .srcDevice = NO_DEVICE,
                                    .extent = {64, 1, 1}};
  hipMemcpy3DPeerParms no_target = no_source;
  no_target.dstDevice = NO_DEVICE;
  no_target.srcDevice = own;
  bool was_tried = false;

  REFUSAL(ask_no_device, hipDeviceCanAccessPeer(&can, own, NO_DEVICE), hipErrorInvalidDevice)
  REFUSAL(enable_no_device, hipDeviceEnablePeerAccess(NO_DEVICE, 0), hipErrorInvalidDevice)
  REFUSAL(disable_no_device, hipDeviceDisablePeerAccess(NO_DEVICE), hipErrorInvalidDevice)
  REFUSAL(copy_no_device, hipMemcpyPeer(dst->ptr, NO_DEVICE, src->ptr, own, 64),
          hipErrorInvalidDevice)
  REFUSAL(copy_async_no_device, hipMemcpyPeerAsync(dst->ptr, own, src->ptr, NO_DEVICE, 64, NULL),
          hipErrorInvalidDevice)
  REFUSAL(copy_no_source, hipMemcpyPeer(dst->ptr, own, src->ptr, NO_DEVICE, 64),
          hipErrorInvalidDevice)
  REFUSAL(copy_async_no_target, hipMemcpyPeerAsync(dst->ptr, NO_DEVICE, src->ptr, own, 64, NULL),
          hipErrorInvalidDevice)
  REFUSAL(copy_3d_no_source, hipMemcpy3DPeer(&no_source), hipErrorInvalidDevice)
  REFUSAL(copy_3d_async_no_target, hipMemcpy3DPeerAsync(&no_target, NULL), hipErrorInvalidDevice)
  REFUSAL(copy_null, hipMemcpyPeer(dst->ptr, own, NULL, own, 64), hipErrorInvalidValue)

  finish_refusal(t, was_tried);
  HT_EXPECT_MODEL(dst);
}
