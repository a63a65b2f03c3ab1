// Faults of how a stream is made, and of what it says of itself.
#include "hiptest/faults/kit/order.h"

static hipError_t report_default_flags(hipStream_t stream, unsigned *flags) {
  const hipError_t status = hipStreamGetFlags(stream, flags);
  if (status == hipSuccess && ht_fires_if(*flags != hipStreamDefault)) *flags = hipStreamDefault;
  return status;
}

HT_FAULT(stream_forgets_flags, "hipStreamGetFlags reports the default flags for every stream.") {
  ht_hooks.on_hipStreamGetFlags = report_default_flags;
}

static hipError_t create_non_blocking(hipStream_t *stream) {
  return ht_fires_on_success(true, hipStreamCreateWithFlags(stream, hipStreamNonBlocking));
}

HT_FAULT(created_stream_does_not_block, "hipStreamCreate makes a non-blocking stream.") {
  ht_hooks.on_hipStreamCreate = create_non_blocking;
}

static hipError_t create_blocking(hipStream_t *stream, unsigned flags, int priority) {
  return ht_fires_on_success(
      flags & hipStreamNonBlocking,
      hipStreamCreateWithPriority(stream, flags & ~hipStreamNonBlocking, priority));
}

HT_FAULT(non_blocking_flag_is_ignored, "A stream that is given a priority always blocks.") {
  ht_hooks.on_hipStreamCreateWithPriority = create_blocking;
}

static hipError_t swap_range(int *least, int *greatest) {
  int *const first = greatest, *const second = least;
  return ht_fires_on_success(true, hipDeviceGetStreamPriorityRange(first, second));
}

HT_FAULT(priority_range_is_swapped, "The least and the greatest priority change places.") {
  ht_hooks.on_hipDeviceGetStreamPriorityRange = swap_range;
}

static hipError_t create_unclamped(hipStream_t *stream, unsigned flags, int priority) {
  int least = 0, greatest = 0;
  (void)hipDeviceGetStreamPriorityRange(&least, &greatest);
  const bool is_lost = (priority < greatest && greatest != 0) || (priority > least && least != 0);
  return ht_fires_on_success(is_lost,
                             hipStreamCreateWithPriority(stream, flags, is_lost ? 0 : priority));
}

HT_FAULT(priority_out_of_range_is_default, "A priority outside the range becomes 0.") {
  ht_hooks.on_hipStreamCreateWithPriority = create_unclamped;
}

static hipError_t priority_of_created(hipStream_t stream, int *priority) {
  return stream ? hipStreamGetPriority(stream, priority) : ht_fires(hipErrorInvalidHandle);
}

static hipError_t device_of_created(hipStream_t stream, hipDevice_t *device) {
  return stream ? hipStreamGetDevice(stream, device) : ht_fires(hipErrorInvalidHandle);
}

HT_FAULT(default_stream_cannot_be_asked,
         "The null stream tells neither its priority nor its device.") {
  ht_hooks.on_hipStreamGetPriority = priority_of_created;
  ht_hooks.on_hipStreamGetDevice = device_of_created;
}

static hipError_t report_current_device(hipStream_t stream, hipDevice_t *device) {
  int current = 0;
  (void)hipGetDevice(&current);
  const hipError_t status = hipStreamGetDevice(stream, device);
  if (status == hipSuccess && ht_fires_if(*device != current)) *device = current;
  return status;
}

HT_FAULT(stream_device_is_current_device, "hipStreamGetDevice gives the current device.") {
  ht_hooks.on_hipStreamGetDevice = report_current_device;
}

static hipError_t report_handle(hipStream_t stream, unsigned long long *id) {
  const hipError_t status = hipStreamGetId(stream, id);
  if (status == hipSuccess) *id = (uintptr_t)stream;
  return ht_fires_on_success(true, status);
}

HT_FAULT(stream_id_is_its_handle, "A stream's id is the value of its handle.") {
  ht_hooks.on_hipStreamGetId = report_handle;
}

static hipError_t drop_blocking_policy(hipStream_t stream, hipStreamAttrID attribute,
                                       const hipStreamAttrValue *value) {
  const bool is_dropped = attribute == hipStreamAttributeSynchronizationPolicy && value &&
                          value->syncPolicy == hipSyncPolicyBlockingSync;
  return is_dropped ? ht_fires(hipSuccess) : hipStreamSetAttribute(stream, attribute, value);
}

HT_FAULT(blocking_policy_is_not_kept, "Setting the policy of blocking waits has no effect.") {
  ht_hooks.on_hipStreamSetAttribute = drop_blocking_policy;
}

static hipError_t report_default_priority(hipStream_t stream, hipStreamAttrID attribute,
                                          hipStreamAttrValue *value) {
  const hipError_t status = hipStreamGetAttribute(stream, attribute, value);
  if (status == hipSuccess && attribute == hipStreamAttributePriority &&
      ht_fires_if(value->priority))
    value->priority = 0;
  return status;
}

HT_FAULT(priority_attribute_is_default, "Every stream's attribute for its priority is 0.") {
  ht_hooks.on_hipStreamGetAttribute = report_default_priority;
}

static hipError_t copy_backwards(hipStream_t first, hipStream_t second) {
  return ht_fires_on_success(first != second, hipStreamCopyAttributes(second, first));
}

HT_FAULT(attributes_are_copied_backwards, "hipStreamCopyAttributes swaps its two streams.") {
  ht_hooks.on_hipStreamCopyAttributes = copy_backwards;
}

static hipError_t create_unmasked(hipStream_t *stream, uint32_t words, const uint32_t *mask) {
  if (words == 0 || !mask) return hipExtStreamCreateWithCUMask(stream, words, mask);
  return ht_fires_on_success(true, hipStreamCreate(stream));
}

HT_FAULT(cu_mask_is_ignored, "A stream with a mask gets every compute unit.") {
  ht_hooks.on_hipExtStreamCreateWithCUMask = create_unmasked;
}

static hipError_t accept_empty_mask(hipStream_t *stream, uint32_t words, const uint32_t *mask) {
  return words ? hipExtStreamCreateWithCUMask(stream, words, mask)
               : ht_fires_on_success(true, hipStreamCreate(stream));
}

HT_FAULT(empty_cu_mask_is_accepted, "A mask of no words stands for every compute unit.") {
  ht_hooks.on_hipExtStreamCreateWithCUMask = accept_empty_mask;
}
