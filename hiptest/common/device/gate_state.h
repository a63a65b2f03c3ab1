// What the rest of the harness needs to know of the gates.
#ifndef HIPTEST_COMMON_DEVICE_GATE_STATE_H_
#define HIPTEST_COMMON_DEVICE_GATE_STATE_H_

#include "hiptest/common/preload.h"

// Whether the scenario counts on a gate that holds nothing, because launches block.
bool ht_any_gate_is_void(void);

// The device harness's steps of the same purpose. See core/context.h.
struct ht_gate *ht_gate_close_for(ht_test *t, void *stream, int milliseconds);
void ht_gate_release(struct ht_gate *gate);
const ht_kernel_entry *ht_newest_kernel(void);

#endif  // HIPTEST_COMMON_DEVICE_GATE_STATE_H_
