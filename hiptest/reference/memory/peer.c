// Peer access. Any two devices can be peers.
#include "hiptest/reference/core/runtime.h"

static bool peer_enabled[MAX_DEVICES][MAX_DEVICES];

static hipError_t can_access(int *answer, int device, int peer) {
  if (!answer) return hipErrorInvalidValue;
  TRY(check_device(device));
  TRY(check_device(peer));
  *answer = device != peer;
  return hipSuccess;
}

hipError_t hipDeviceCanAccessPeer(int *canAccessPeer, int device, int peer) {
  return API_CALL(can_access(canAccessPeer, device, peer));
}

static hipError_t get_link_attribute(int *value, hipDeviceP2PAttr attribute, int device, int peer) {
  TRY(can_access(value, device, peer));
  if (device == peer) return hipErrorInvalidDevice;
  if (attribute > hipDevP2PAttrHipArrayAccessSupported) return hipErrorInvalidValue;
  *value =
      attribute == hipDevP2PAttrAccessSupported || attribute == hipDevP2PAttrNativeAtomicSupported;
  return hipSuccess;
}

hipError_t hipDeviceGetP2PAttribute(int *value, hipDeviceP2PAttr attr, int srcDevice,
                                    int dstDevice) {
  return API_CALL(get_link_attribute(value, attr, srcDevice, dstDevice));
}

static hipError_t set_access(int peer, bool enable) {
  TRY(check_device(peer));
  if (peer == current_device()) return hipErrorInvalidDevice;
  if (peer_enabled[current_device()][peer] == enable) {
    return enable ? hipErrorPeerAccessAlreadyEnabled : hipErrorPeerAccessNotEnabled;
  }
  peer_enabled[current_device()][peer] = enable;
  return hipSuccess;
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return API_CALL(flags == 0 ? set_access(peer, true) : hipErrorInvalidValue);
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  return API_CALL(set_access(peer, false));
}
