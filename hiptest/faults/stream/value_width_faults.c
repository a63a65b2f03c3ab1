// Faults of the widths and the comparisons of waits and writes. A wait here only ever ends too
// early, so none of them can hang a stream.
#include "hiptest/faults/kit/call.h"

HT_WRONG_CALL(write64_extends_sign, "hipStreamWriteValue64 extends the sign of bit 31.",
              hipStreamWriteValue64, value >> 31 & 1 && value >> 32 != UINT32_MAX,
              value = (uint64_t)(int32_t)value)
HT_SKIPPED_CALL(write32_skips_zero, "hipStreamWriteValue32 does not write a zero.",
                hipStreamWriteValue32, ptr &&value == 0, hipSuccess)
HT_WRONG_CALL(wait64_at_least_cuts_value,
              "A 64-bit wait for at least a value keeps only the value's low half.",
              hipStreamWaitValue64, flags == hipStreamWaitValueGte && value > UINT32_MAX,
              value &= UINT32_MAX)
HT_WRONG_CALL(wait64_equal_accepts_greater, "A 64-bit wait for equality ends on a greater value.",
              hipStreamWaitValue64, flags == hipStreamWaitValueEq, flags = hipStreamWaitValueGte)
HT_WRONG_CALL(wait32_at_least_is_one_short, "A 32-bit wait for at least a value ends one below it.",
              hipStreamWaitValue32, flags == hipStreamWaitValueGte && value > 0, value--)
HT_WRONG_CALL(wait32_and_takes_any_bit, "A 32-bit wait for some bits ends on any bit.",
              hipStreamWaitValue32, flags == hipStreamWaitValueAnd && value != UINT32_MAX,
              value = UINT32_MAX)
HT_SKIPPED_CALL(wait64_nor_does_not_wait, "A 64-bit wait with hipStreamWaitValueNor ends at once.",
                hipStreamWaitValue64, ptr &&flags == hipStreamWaitValueNor, hipSuccess)

enum { LONGEST_BATCH = 256 };

// `change` alters each operation, `op`, of which `when` holds.
#define WRONG_OPERATION(name, description, when, change)                              \
  HT_INSTEAD(name, description, hipStreamBatchMemOp) {                                \
    if (!operations || count > LONGEST_BATCH) return HT_PASS_ON(hipStreamBatchMemOp); \
    hipStreamBatchMemOpParams copies[LONGEST_BATCH];                                  \
    operations = memcpy(copies, operations, count * sizeof *copies);                  \
    for (hipStreamBatchMemOpParams *op = copies; op < copies + count; op++) {         \
      if (ht_fires_if(when)) (change);                                                \
    }                                                                                 \
    return HT_PASS_ON(hipStreamBatchMemOp);                                           \
  }

WRONG_OPERATION(batched_write64_is_narrow, "A batch writes only the low half of a 64-bit value.",
                op->operation == hipStreamMemOpWriteValue64,
                op->operation = hipStreamMemOpWriteValue32)
WRONG_OPERATION(batched_wait_ignores_comparison,
                "A 32-bit wait for equality in a batch ends on a greater value.",
                op->operation == hipStreamMemOpWaitValue32 &&
                    op->waitValue.flags == hipStreamWaitValueEq,
                op->waitValue.flags = hipStreamWaitValueGte)
HT_WRONG_CALL(long_value_batch_is_cut, "A batch ends after its 64th operation.",
              hipStreamBatchMemOp, count > 64 && count < LONGEST_BATCH, count = 64)
