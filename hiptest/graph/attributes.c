// The attributes of kernel nodes (hip_runtime_api.h). Nothing promises what they do to a launch's
// speed, so only their values are checked.
#include <string.h>

#include "hiptest/graph/kit/board.h"

enum { WINDOW_BYTES = 4096 };

static hipKernelNodeAttrValue blank(int byte) {
  hipKernelNodeAttrValue value;
  memset(&value, byte, sizeof value);
  return value;
}

static hipKernelNodeAttrValue get(ht_test *t, hipGraphNode_t node, hipKernelNodeAttrID attribute) {
  hipKernelNodeAttrValue value = blank(0x55);
  HT_OK(hipGraphKernelNodeGetAttribute(node, attribute, &value));
  return value;
}

static int is_cooperative(ht_test *t, hipGraphNode_t node) {
  return get(t, node, hipKernelNodeAttributeCooperative).cooperative;
}

static void set_cooperative(ht_test *t, hipGraphNode_t node, int cooperative) {
  hipKernelNodeAttrValue value = blank(0);
  value.cooperative = cooperative;
  HT_OK(hipGraphKernelNodeSetAttribute(node, hipKernelNodeAttributeCooperative, &value));
}

static void try_cooperative(ht_test *t, hipGraphNode_t node, hipGraphNode_t other) {
  set_cooperative(t, node, 1);
  HT_EXPECT_EQ(is_cooperative(t, node), 1);
  HT_EXPECT_EQ(is_cooperative(t, other), 0);
  set_cooperative(t, node, 0);
  HT_EXPECT_EQ(is_cooperative(t, node), 0);
}

static void try_priority(ht_test *t, hipGraphNode_t node, hipGraphNode_t other) {
#ifdef hipKernelNodeAttributePriority
  int least = 0, greatest = 0;
  HT_SETUP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  for (int priority = least; priority >= greatest; priority--) {
    hipKernelNodeAttrValue value = blank(0);
    value.priority = priority;
    HT_OK(hipGraphKernelNodeSetAttribute(node, hipKernelNodeAttributePriority, &value));
    HT_EXPECT_EQ(get(t, node, hipKernelNodeAttributePriority).priority, priority);
  }
  HT_EXPECT_EQ(get(t, other, hipKernelNodeAttributePriority).priority, 0);
#else
  (void)node, (void)other;
  ht_skip(t, "this SDK has no hipKernelNodeAttributePriority");
#endif
}

// A device whose greatest window is 0 bytes takes only an empty one.
static void try_window(ht_test *t, hipGraphNode_t node, hipGraphNode_t other) {
  const hipKernelNodeAttrID attribute = hipKernelNodeAttributeAccessPolicyWindow;
  hipKernelNodeAttrValue value = blank(0);
  hipAccessPolicyWindow *window = &value.accessPolicyWindow;
  *window =
      (hipAccessPolicyWindow){.base_ptr = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, WINDOW_BYTES)->ptr,
                              .num_bytes = WINDOW_BYTES,
                              .hitRatio = 1,
                              .hitProp = hipAccessPropertyStreaming,
                              .missProp = hipAccessPropertyNormal};
  if (HT_STATUS(hipGraphKernelNodeSetAttribute(node, attribute, &value), hipSuccess,
                hipErrorInvalidValue) != hipSuccess) {
    (void)hipGetLastError();
    window->num_bytes = 0;
    HT_OK(hipGraphKernelNodeSetAttribute(node, attribute, &value));
  }
  const hipAccessPolicyWindow kept = get(t, node, attribute).accessPolicyWindow;
  HT_EXPECT_EQ(kept.base_ptr, window->base_ptr);
  HT_EXPECT_EQ(kept.num_bytes, window->num_bytes);
  HT_EXPECT_BYTES(&kept.hitRatio, &window->hitRatio, sizeof kept.hitRatio);
  HT_EXPECT_EQ(kept.hitProp, window->hitProp);
  HT_EXPECT_EQ(kept.missProp, window->missProp);
  HT_EXPECT_EQ(get(t, other, attribute).accessPolicyWindow.num_bytes, 0);
}

// Setting one attribute leaves another alone.
static void try_two(ht_test *t, hipGraphNode_t node, hipGraphNode_t other) {
  set_cooperative(t, node, 1);
  try_window(t, node, other);
  HT_EXPECT_EQ(is_cooperative(t, node), 1);
  set_cooperative(t, node, 0);
}

// A kernel node reports each attribute as it was set. Setting one changes no other attribute and no
// other node.
// Source: HIP's header, on hipGraphKernelNodeSetAttribute.
HT_SCENARIO(kernel_node_keeps_attribute) {
  ht_subject(t, "hipGraphKernelNodeSetAttribute,hipGraphKernelNodeGetAttribute");
  static const struct {
    const char *name;
    void (*check)(ht_test *t, hipGraphNode_t node, hipGraphNode_t other);
  } ATTRIBUTES[] = {{"cooperative", try_cooperative},
                    {"priority", try_priority},
                    {"window", try_window},
                    {"two", try_two}};
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t n[2];
  add_chain(t, b, graph, n, 2);
  HT_AXIS_ROW(t, "attribute", ATTRIBUTES)->check(t, n[0], n[1]);
  EXPECT_RUN(b, graph, 12);
}

// HIP's header takes the source first, and CUDA's takes it second. So that the one question does
// not hide the other, "either" asks only that the two nodes agree afterwards.

// Copying attributes gives the second kernel node those of the first.
// Source: HIP's header, on hipGraphKernelNodeCopyAttributes.
HT_SCENARIO(kernel_node_copies_attributes) {
  ht_subject(t, "hipGraphKernelNodeCopyAttributes");
  const bool must_go_forwards = ht_axis_either(t, "direction", "forwards", "either");
  hipGraphNode_t n[2];
  add_chain(t, board_new(t), new_graph(t), n, 2);
  set_cooperative(t, n[0], 1);
  set_cooperative(t, n[1], 0);
  HT_OK(hipGraphKernelNodeCopyAttributes(n[0], n[1]));
  HT_EXPECT_EQ(is_cooperative(t, n[1]), is_cooperative(t, n[0]));
  if (must_go_forwards) HT_EXPECT_EQ(is_cooperative(t, n[1]), 1);
}
