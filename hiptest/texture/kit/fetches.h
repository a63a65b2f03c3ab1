// Texture objects that last until the scenario ends, and fetches that the model judges.
#ifndef HIPTEST_TEXTURE_KIT_FETCHES_H_
#define HIPTEST_TEXTURE_KIT_FETCHES_H_

#include "hiptest/texture/kit/model.h"

// The filter is "point" or "linear". The address mode, which every axis gets, is "wrap", "clamp",
// "mirror" or "border". Mipmaps and cubemaps get normalized coordinates, and all of their levels.
hipTextureDesc sampling_of(ht_test *t, const image *source, const char *filter,
                           const char *address);

// The view may be null.
modelled_texture *texture_new(ht_test *t, const image *source, hipTextureDesc sampling,
                              const hipResourceViewDesc *view);

// The same from hipTexObjectCreate.
modelled_texture *driver_texture_new(ht_test *t, const image *source, hipTextureDesc sampling,
                                     const hipResourceViewDesc *view);
HIP_RESOURCE_DESC driver_resource(const image *source);
HIP_TEXTURE_DESC driver_sampling(hipTextureDesc sampling);

// A view that changes nothing, of an array of four floats.
hipResourceViewDesc whole_view(const image *source);

// FETCH_PLAIN becomes FETCH_INDEXED for linear memory.
image_call call_for(const modelled_texture *texture, access_kind kind);

// Random probes for which the model has an answer, in a device buffer. Only those of an indexed
// fetch stay inside the texture.
ht_buffer *probes_new(ht_test *t, const modelled_texture *texture, image_call call);

static inline unsigned probe_count(const ht_buffer *probes) {
  return probes->width / sizeof(probe);
}

// The device function of the call, such as tex2DLod.
const char *access_name(ht_test *t, image_call call);

// For a family whose promise is about the device function, and not about the descriptor.
static inline const modelled_texture *testing_fetch(modelled_texture *texture) {
  texture->tests_fetch = true;
  return texture;
}

// The texture's maker and the device function become the scenario's subjects.
void queue_fetches(ht_test *t, const modelled_texture *texture, image_call call, ht_buffer *probes,
                   hipStream_t stream);

// It waits for no stream.
void judge_fetches(ht_test *t, const modelled_texture *texture, image_call call, ht_buffer *probes);

// All three steps.
void expect_call(ht_test *t, const modelled_texture *texture, image_call call);

static inline void expect_fetches(ht_test *t, const modelled_texture *texture, access_kind kind) {
  expect_call(t, texture, call_for(texture, kind));
}

#endif  // HIPTEST_TEXTURE_KIT_FETCHES_H_
