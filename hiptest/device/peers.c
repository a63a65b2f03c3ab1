// The two ways to ask about a link give the same answer, and no device has one to itself (HIP's
// header, and CUDA's documentation of cudaDeviceGetP2PAttribute).
#include "hiptest/device/plain.h"

// hipDeviceCanAccessPeer and hipDeviceGetP2PAttribute give the same answer, and no device is its
// own peer.
// Source: HIP's header, and CUDA's documentation of cudaDeviceGetP2PAttribute.
HT_SCENARIO(peer_queries_agree) {
  ht_subject(t, "hipDeviceGetP2PAttribute,hipDeviceCanAccessPeer");
  const bool is_itself = ht_axis_either(t, "peer", "itself", "other");
  const int own = ht_device(t, 0), peer = is_itself ? own : ht_device(t, 1);
  int can_access = -1, is_supported = -2;
  HT_OK(hipDeviceCanAccessPeer(&can_access, own, peer));
  HT_STATUS(hipDeviceGetP2PAttribute(&is_supported, hipDevP2PAttrAccessSupported, own, peer),
            is_itself ? hipErrorInvalidDevice : hipSuccess);
  HT_EXPECT_EQ(can_access, is_itself ? 0 : is_supported);
}
