// Handles that a scenario's own call has made, and that last until the scenario ends. Each of these
// fails if that call left its handle null.
#ifndef HIPTEST_SUPPORT_OWNED_H_
#define HIPTEST_SUPPORT_OWNED_H_

#include "hiptest/common/hiptest.h"

#define HT_OWNER(name, type, destroy, what)                   \
  static inline void name##_release(void *handle) {           \
    (void)destroy(handle);                                    \
  }                                                           \
  static inline type name(ht_test *t, type handle) {          \
    HT_EXPECT(handle, "a call succeeded, and gave no " what); \
    ht_defer(t, name##_release, handle);                      \
    return handle;                                            \
  }

HT_OWNER(ht_own_stream, hipStream_t, hipStreamDestroy, "stream")
HT_OWNER(ht_own_event, hipEvent_t, hipEventDestroy, "event")
HT_OWNER(ht_own_graph, hipGraph_t, hipGraphDestroy, "graph")
HT_OWNER(ht_own_executable, hipGraphExec_t, hipGraphExecDestroy, "executable graph")

#endif  // HIPTEST_SUPPORT_OWNED_H_
