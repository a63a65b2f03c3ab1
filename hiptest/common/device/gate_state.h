// What the rest of the harness needs to know of the gates.
#ifndef HIPTEST_COMMON_DEVICE_GATE_STATE_H_
#define HIPTEST_COMMON_DEVICE_GATE_STATE_H_

#include <stdbool.h>

// Whether the scenario counts on a gate that holds nothing, because launches block.
bool ht_any_gate_is_void(void);

#endif  // HIPTEST_COMMON_DEVICE_GATE_STATE_H_
