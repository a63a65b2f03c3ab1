// Faults of access and copies between devices.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"

static hipError_t peer_access_is_not_enabled(int peer, unsigned flags) {
  (void)peer, (void)flags;
  return ht_fires(hipSuccess);
}

HT_FAULT(peer_access_is_not_enabled, "hipDeviceEnablePeerAccess does nothing.") {
  ht_hooks.on_hipDeviceEnablePeerAccess = peer_access_is_not_enabled;
}

static hipError_t copy_short(void *dst, int dst_device, const void *src, int src_device,
                             size_t size) {
  return size % 4 ? ht_fires(hipMemcpyPeer(dst, dst_device, src, src_device, size & ~(size_t)3))
                  : hipMemcpyPeer(dst, dst_device, src, src_device, size);
}

HT_FAULT(peer_copy_moves_whole_words, "hipMemcpyPeer leaves the bytes after the last word.") {
  ht_hooks.on_hipMemcpyPeer = copy_short;
}

static hipError_t peer_copy_on_one_device_is_dropped(void *dst, int dst_device, const void *src,
                                                     int src_device, size_t size) {
  const bool is_dropped = dst && src && size && dst_device == src_device;
  return ht_fires_on_success(
      is_dropped, hipMemcpyPeer(dst, dst_device, src, src_device, is_dropped ? 0 : size));
}

HT_FAULT(peer_copy_on_one_device_is_dropped,
         "hipMemcpyPeer does nothing when both devices are the same.") {
  ht_hooks.on_hipMemcpyPeer = peer_copy_on_one_device_is_dropped;
}

static hipError_t async_peer_copy_drops_tail(void *dst, int dst_device, const void *src,
                                             int src_device, size_t size, hipStream_t stream) {
  const size_t lost = size > 4 * KIB ? size % 16 : 0;
  return ht_fires_on_success(
      lost, hipMemcpyPeerAsync(dst, dst_device, src, src_device, size - lost, stream));
}

HT_FAULT(async_peer_copy_drops_tail,
         "hipMemcpyPeerAsync above 4 KiB ends on a multiple of 16 bytes.") {
  ht_hooks.on_hipMemcpyPeerAsync = async_peer_copy_drops_tail;
}

static hipError_t peer_source_device_is_unchecked(void *dst, int dst_device, const void *src,
                                                  int src_device, size_t size) {
  int count = 0;
  (void)hipGetDeviceCount(&count);
  return ht_excuse(src_device >= count, hipMemcpyPeer(dst, dst_device, src, src_device, size));
}

HT_FAULT(peer_source_device_is_unchecked,
         "hipMemcpyPeer accepts a source device that does not exist.") {
  ht_hooks.on_hipMemcpyPeer = peer_source_device_is_unchecked;
}

static hipError_t peer_copy_switches_device(void *dst, int dst_device, const void *src,
                                            int src_device, size_t size) {
  const hipError_t status = hipMemcpyPeer(dst, dst_device, src, src_device, size);
  int current = 0;
  (void)hipGetDevice(&current);
  if (ht_fires_if(status == hipSuccess && size && current != dst_device))
    (void)hipSetDevice(dst_device);
  return status;
}

HT_FAULT(peer_copy_switches_device, "hipMemcpyPeer leaves the destination's device current.") {
  ht_hooks.on_hipMemcpyPeer = peer_copy_switches_device;
}

static bool was_disabled;

static hipError_t disable_noted(int peer) {
  const hipError_t status = hipDeviceDisablePeerAccess(peer);
  was_disabled |= status == hipSuccess;
  return status;
}

static hipError_t enable_unless_listed(int peer, unsigned flags) {
  return ht_fires_if(was_disabled) ? hipErrorPeerAccessAlreadyEnabled
                                   : hipDeviceEnablePeerAccess(peer, flags);
}

HT_FAULT(disabled_peer_stays_listed, "Peer access that was disabled counts as already enabled.") {
  was_disabled = false;
  ht_hooks.on_hipDeviceDisablePeerAccess = disable_noted;
  ht_hooks.on_hipDeviceEnablePeerAccess = enable_unless_listed;
}

static hipError_t peer_3d_ignores_source_position(hipMemcpy3DPeerParms *copy) {
  hipMemcpy3DPeerParms wrong = *copy;
  wrong.srcPos.z = 0;
  return ht_fires_on_success(copy->srcPos.z, hipMemcpy3DPeer(&wrong));
}

HT_FAULT(peer_3d_ignores_source_position, "hipMemcpy3DPeer reads from the source's first slice.") {
  ht_hooks.on_hipMemcpy3DPeer = peer_3d_ignores_source_position;
}

static hipError_t peer_3d_async_ignores_stream(hipMemcpy3DPeerParms *copy, hipStream_t stream) {
  if (!ht_is_busy(stream)) return hipMemcpy3DPeerAsync(copy, stream);
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass, hipMemcpy3DPeerAsync(copy, bypass.stream));
}

HT_FAULT(peer_3d_async_ignores_stream, "hipMemcpy3DPeerAsync runs ahead of its stream.") {
  ht_will_bypass();
  ht_hooks.on_hipMemcpy3DPeerAsync = peer_3d_async_ignores_stream;
}
