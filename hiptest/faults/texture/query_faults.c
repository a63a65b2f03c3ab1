// Wrong answers about textures, and about what a device supports.
#include "hiptest/faults/kit/fault.h"

// If the condition holds, the statement changes `answer`.
#define WRONG_ANSWER(name, description, function, Answer, condition, ...)   \
  static hipError_t ask_##name(Answer *answer, hipTextureObject_t object) { \
    const hipError_t status = ht_direct_##function(answer, object);         \
    if (status == hipSuccess && ht_fires_if(condition)) __VA_ARGS__;        \
    return status;                                                          \
  }                                                                         \
  HT_FAULT(name, description) {                                             \
    ht_hooks.on_##function = ask_##name;                                    \
  }

WRONG_ANSWER(resource_query_loses_pitch, "A pitched texture reports a pitch of 0.",
             hipGetTextureObjectResourceDesc, hipResourceDesc,
             answer->resType == hipResourceTypePitch2D, answer->res.pitch2D.pitchInBytes = 0)
WRONG_ANSWER(sampling_query_loses_filter, "hipTexObjectGetTextureDesc reports the point filter.",
             hipTexObjectGetTextureDesc, HIP_TEXTURE_DESC,
             answer->filterMode != HIP_TR_FILTER_MODE_POINT,
             answer->filterMode = HIP_TR_FILTER_MODE_POINT)
WRONG_ANSWER(view_query_loses_layers,
             "hipTexObjectGetResourceViewDesc reports layer 0 as the first.",
             hipTexObjectGetResourceViewDesc, HIP_RESOURCE_VIEW_DESC, answer->firstLayer,
             answer->firstLayer = 0)

static hipError_t limit_in_bytes(size_t *width, const hipChannelFormatDesc *format, int device) {
  const hipError_t status = hipDeviceGetTexture1DLinearMaxWidth(width, format, device);
  if (status == hipSuccess && ht_fires_if(format->y))
    *width *= (format->x + format->y + format->z + format->w) / 2;
  return status;
}

HT_FAULT(linear_limit_grows_with_texel,
         "The limit of a linear texture grows with its texels' size.") {
  ht_hooks.on_hipDeviceGetTexture1DLinearMaxWidth = limit_in_bytes;
}

static hipError_t limit_of_current(size_t *width, const hipChannelFormatDesc *format, int device) {
  int current = device;
  (void)hipGetDevice(&current);
  return ht_fires_on_success(current != device,
                             hipDeviceGetTexture1DLinearMaxWidth(width, format, current));
}

HT_FAULT(linear_limit_takes_any_device,
         "hipDeviceGetTexture1DLinearMaxWidth answers for the current device.") {
  ht_hooks.on_hipDeviceGetTexture1DLinearMaxWidth = limit_of_current;
}

// HIP on CUDA refuses the question, and its devices have images.
static hipError_t deny_images(int *value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (!value || attribute != hipDeviceAttributeImageSupport) return status;
  *value = status == hipSuccess && !*value;
  (void)hipGetLastError();
  return ht_fires(hipSuccess);
}

HT_FAULT(image_support_is_misreported, "hipDeviceAttributeImageSupport says the opposite.") {
  ht_hooks.on_hipDeviceGetAttribute = deny_images;
}
