#include "hiptest/support/sweep.h"

static ht_store *store_on(ht_test *t, int device) {
  HT_SETUP(hipSetDevice(device));
  ht_store *store = ht_store_of(t, ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 128 << 10));
  store->device = device;
  HT_SETUP(hipSetDevice(ht_device(t, 0)));
  return store;
}

// The kernels around it need access to the peer.

// A 3D peer copy moves exactly its box, in its turn in the stream.
// Source: HIP's header, on hipMemcpy3DPeer.
HT_SCENARIO(peer_copy_3d) {
  HT_AXIS_VALUES(t, "way", "within", "push", "pull");
  if (!ht_axis_is(t, "way", "within")) HT_SETUP(hipDeviceEnablePeerAccess(ht_device(t, 1), 0));
  ht_store *dst = store_on(t, ht_device(t, ht_axis_is(t, "way", "push")));
  ht_store *src = store_on(t, ht_device(t, ht_axis_is(t, "way", "pull")));
  ht_sweep_stores(t, ht_copy_form(t, "peer_3d"), "common", dst, src);
}
