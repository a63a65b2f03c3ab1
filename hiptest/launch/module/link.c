// The runtime's linker (hip_runtime_api.h, and cuLinkAddData for who owns an input).
#include <string.h>

#include "hiptest/launch/kit/results.h"
#include "hiptest/support/reclaim.h"

extern const unsigned char link_input_1[], link_input_2[];
extern const size_t link_input_1_size, link_input_2_size;

#define LINKING "hipLinkComplete,hipLinkAdd*"

static void *make_link(ht_test *t) {
  hipLinkState_t link = NULL;
  HT_OK(hipLinkCreate(0, NULL, NULL, &link));
  HT_BLAMING("hipLinkCreate", HT_EXPECT(link, "hipLinkCreate succeeded, and gave no link"));
  return link;
}

static void destroy_link(ht_test *t, void *link) {
  HT_OK(hipLinkDestroy(link));
}

static void add(ht_test *t, hipLinkState_t link, image code, const char *name) {
  if (ht_axis_either(t, "input", "data", "file")) {
    void *bytes = copy_of(t, code);
    HT_OK(hipLinkAddData(link, hipJitInputFatBinary, bytes, code.size, name, 0, NULL, NULL));
    memset(bytes, 0, code.size);
  } else {
    HT_OK(hipLinkAddFile(link, hipJitInputFatBinary, file_of(t, code), 0, NULL, NULL));
  }
}

// A link's result has the kernels of every input, within the size that is reported. An input needs
// no name.
// Source: HIP's header, on hipLinkComplete, and cuLinkAddData for who owns an input.
HT_SCENARIO(link_joins_inputs) {
  hipLinkState_t link = make_link(t);
  ht_subject(t, LINKING);
  add(t, link, (image){link_input_1, link_input_1_size}, "first");
  add(t, link, (image){link_input_2, link_input_2_size}, NULL);
  void *bytes = NULL;
  size_t size = 0;
  HT_OK(hipLinkComplete(link, &bytes, &size));
  HT_EXPECT(bytes && size, "hipLinkComplete succeeded, and gave no code");
  const image linked = {copy_of(t, (image){bytes, size}), size};
  destroy_link(t, link);
  const loaded_code *code;
  HT_BLAMING(LINKING, code = load(t, "file", linked));
  HT_BLAMING(LINKING, HT_EXPECT_EQ(stored_by(t, function_of(t, code, "store_1")), 1));
  HT_BLAMING(LINKING, HT_EXPECT_EQ(stored_by(t, function_of(t, code, "store_2")), 2));
}

// Destroying a link gives back most of its host memory.
// Source: HIP's header, on hipLinkDestroy. The amount is hiptest's own bound.
HT_SCENARIO(link_destroy_gives_back) {
  ht_subject(t, "hipLinkDestroy");
  ht_expect_memory_comes_back(t, &(ht_object_kind){"link", make_link, destroy_link});
}
