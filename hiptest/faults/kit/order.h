// What faults of order and of capture share.
#ifndef HIPTEST_FAULTS_KIT_ORDER_H_
#define HIPTEST_FAULTS_KIT_ORDER_H_

#include "hiptest/faults/kit/fault.h"

bool ht_is_capturing(hipStream_t stream);

// Whether the stream has unfinished work. A capturing stream has none.
bool ht_is_busy(hipStream_t stream);

// Work queued on this stream, and then finished, lands at once: past any gate, outside any capture.
typedef struct {
  hipStream_t stream;
  hipStreamCaptureMode mode;
} ht_bypass;

// A fault that uses a bypass calls this as it is armed. It takes the `before` step of
// ht_armed_fault.
void ht_will_bypass(void);
ht_bypass ht_bypass_begin(void);
hipError_t ht_bypass_finish(ht_bypass bypass, hipError_t status);

#endif  // HIPTEST_FAULTS_KIT_ORDER_H_
