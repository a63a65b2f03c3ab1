// A stream's attributes (HIP's header). The policy only chooses how the host waits.
#include "hiptest/stream/kit/relay.h"

static const hipSynchronizationPolicy POLICIES[] = {hipSyncPolicySpin, hipSyncPolicyYield,
                                                    hipSyncPolicyBlockingSync};

static void set_policy(ht_test *t, hipStream_t stream, hipSynchronizationPolicy policy) {
  HT_OK(hipStreamSetAttribute(stream, hipStreamAttributeSynchronizationPolicy,
                              &(hipStreamAttrValue){.syncPolicy = policy}));
}

static hipSynchronizationPolicy policy_of(ht_test *t, hipStream_t stream) {
  hipStreamAttrValue value = {.syncPolicy = (hipSynchronizationPolicy)99};
  HT_OK(hipStreamGetAttribute(stream, hipStreamAttributeSynchronizationPolicy, &value));
  return value.syncPolicy;
}

// A stream keeps its synchronization policy, no other stream gets it, and a wait still waits.
// Source: HIP's header, on hipStreamSetAttribute.
HT_SCENARIO(stream_sync_policy) {
  ht_subject(t, "hipStreamSetAttribute,hipStreamGetAttribute");
  hipStream_t stream = stream_of(t, "created"), other = stream_of(t, "created");
  const hipSynchronizationPolicy untouched = policy_of(t, other);
  for (size_t i = 0; i < HT_COUNT(POLICIES); i++) {
    ht_subcase(t, "policy %d", (int)POLICIES[i]);
    set_policy(t, stream, POLICIES[i]);
    HT_EXPECT_EQ(policy_of(t, stream), POLICIES[i]);
    HT_EXPECT_EQ(policy_of(t, other), untouched);
    ht_gate *gate = ht_gate_hold(t, stream, HOLD_MILLISECONDS);
    EXPECT_WAITS_FOR(gate, hipStreamSynchronize(stream));
  }
}

// Copying a stream's attributes gives them to the destination, and leaves the two streams
// independent.
// Source: HIP's header, on hipStreamCopyAttributes.
HT_SCENARIO(stream_copies_attributes) {
  ht_subject(t, "hipStreamCopyAttributes");
  hipStream_t from = stream_of(t, "created"), to = stream_of(t, "created");
  for (size_t i = 0; i < HT_COUNT(POLICIES); i++) {
    const hipSynchronizationPolicy next = POLICIES[(i + 1) % HT_COUNT(POLICIES)];
    ht_subcase(t, "policy %d", (int)POLICIES[i]);
    set_policy(t, from, POLICIES[i]);
    set_policy(t, to, next);
    HT_OK(hipStreamCopyAttributes(to, from));
    HT_EXPECT_EQ(policy_of(t, from), POLICIES[i]);
    set_policy(t, from, next);
    HT_EXPECT_EQ(policy_of(t, to), POLICIES[i]);
  }
}

// A stream's priority attribute is the priority that it was created with.
// Source: HIP's header, on hipStreamGetAttribute.
HT_SCENARIO(stream_priority_attribute) {
  ht_subject(t, "hipStreamGetAttribute,hipStreamCreateWithPriority");
  const priority_range range = priorities(t);
  for (int priority = range.greatest; priority <= range.least; priority++) {
    hipStreamAttrValue value = {.priority = range.least + 1};
    HT_OK(hipStreamGetAttribute(stream_with(t, hipStreamDefault, priority),
                                hipStreamAttributePriority, &value));
    HT_EXPECT_EQ(value.priority, priority);
  }
}
