// What a stream says of itself.
#include "hiptest/reference/stream/stream.h"

static hipError_t stream_to_describe(hipStream_t handle, const void *answer, stream **result) {
  return answer ? stream_find(handle, result) : hipErrorInvalidValue;
}

static hipError_t get_flags(hipStream_t handle, unsigned *flags) {
  stream *queue;
  TRY(stream_to_describe(handle, flags, &queue));
  *flags = queue->kind == STREAM_NON_BLOCKING ? hipStreamNonBlocking : hipStreamDefault;
  return hipSuccess;
}

hipError_t hipStreamGetFlags(hipStream_t stream_handle, unsigned *flags) {
  return API_CALL(get_flags(stream_handle, flags));
}

static hipError_t get_priority(hipStream_t handle, int *priority) {
  stream *queue;
  TRY(stream_to_describe(handle, priority, &queue));
  *priority = queue->priority;
  return hipSuccess;
}

hipError_t hipStreamGetPriority(hipStream_t stream_handle, int *priority) {
  return API_CALL(get_priority(stream_handle, priority));
}

static hipError_t get_device(hipStream_t handle, hipDevice_t *device) {
  stream *queue;
  TRY(stream_to_describe(handle, device, &queue));
  *device = queue->device;
  return hipSuccess;
}

hipError_t hipStreamGetDevice(hipStream_t stream_handle, hipDevice_t *device) {
  return API_CALL(get_device(stream_handle, device));
}

// As on AMD's runtime, a mask that names no unit of the device stands for all of them.
static hipError_t create_with_mask(hipStream_t *result, uint32_t words, const uint32_t *mask) {
  if (words == 0 || !mask) return hipErrorInvalidValue;
  TRY(stream_create(result, hipStreamDefault, NORMAL_PRIORITY));
  if (mask[0] & ALL_UNITS) (*result)->unit_mask = mask[0] & ALL_UNITS;
  return hipSuccess;
}

hipError_t hipExtStreamCreateWithCUMask(hipStream_t *stream_handle, uint32_t cuMaskSize,
                                        const uint32_t *cuMask) {
  return API_CALL(create_with_mask(stream_handle, cuMaskSize, cuMask));
}

static hipError_t get_mask(hipStream_t handle, uint32_t words, uint32_t *mask) {
  if (words == 0) return hipErrorInvalidValue;
  stream *queue;
  TRY(stream_to_describe(handle, mask, &queue));
  mask[0] = queue->unit_mask;
  return hipSuccess;
}

hipError_t hipExtStreamGetCUMask(hipStream_t stream_handle, uint32_t cuMaskSize, uint32_t *cuMask) {
  return API_CALL(get_mask(stream_handle, cuMaskSize, cuMask));
}

#if HAS_STREAM_IDS_AND_ATTRIBUTES
static hipError_t get_id(hipStream_t handle, unsigned long long *id) {
  stream *queue;
  TRY(stream_to_describe(handle, id, &queue));
  *id = queue->id;
  return hipSuccess;
}

hipError_t hipStreamGetId(hipStream_t stream_handle, unsigned long long *streamId) {
  return API_CALL(get_id(stream_handle, streamId));
}

static hipError_t get_attribute(hipStream_t handle, hipStreamAttrID attribute,
                                hipStreamAttrValue *value) {
  stream *queue;
  TRY(stream_to_describe(handle, value, &queue));
  if (attribute == hipStreamAttributePriority) {
    value->priority = queue->priority;
  } else if (attribute == hipStreamAttributeSynchronizationPolicy) {
    value->syncPolicy = queue->sync_policy ? queue->sync_policy : hipSyncPolicyAuto;
  } else {
    return hipErrorInvalidValue;
  }
  return hipSuccess;
}

hipError_t hipStreamGetAttribute(hipStream_t stream_handle, hipStreamAttrID attr,
                                 hipStreamAttrValue *value_out) {
  return API_CALL(get_attribute(stream_handle, attr, value_out));
}

static hipError_t set_attribute(hipStream_t handle, hipStreamAttrID attribute,
                                const hipStreamAttrValue *value) {
  stream *queue;
  TRY(stream_to_describe(handle, value, &queue));
  if (attribute != hipStreamAttributeSynchronizationPolicy ||
      value->syncPolicy < hipSyncPolicyAuto || value->syncPolicy > hipSyncPolicyBlockingSync) {
    return hipErrorInvalidValue;
  }
  queue->sync_policy = (int)value->syncPolicy;
  return hipSuccess;
}

hipError_t hipStreamSetAttribute(hipStream_t stream_handle, hipStreamAttrID attr,
                                 const hipStreamAttrValue *value) {
  return API_CALL(set_attribute(stream_handle, attr, value));
}
#endif

#if HAS_STREAM_COPY_ATTRIBUTES
static hipError_t copy_attributes(hipStream_t dst, hipStream_t src) {
  stream *to, *from;
  TRY(stream_find(dst, &to));
  TRY(stream_find(src, &from));
  to->sync_policy = from->sync_policy;
  return hipSuccess;
}

hipError_t hipStreamCopyAttributes(hipStream_t dst, hipStream_t src) {
  return API_CALL(copy_attributes(dst, src));
}
#endif
