// Faults of the functions that take a list of copies.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"

typedef struct {
  void **dsts, **srcs;
  size_t *sizes, count;
  hipMemcpyAttributes *attributes;
  size_t *firsts, attribute_count, *failed;
  hipStream_t stream;
} batch;

static hipError_t issue(batch b) {
  return hipMemcpyBatchAsync(b.dsts, b.srcs, b.sizes, b.count, b.attributes, b.firsts,
                             b.attribute_count, b.failed, b.stream);
}

static hipError_t (*faulty)(batch b);

static hipError_t intercept(void **dsts, void **srcs, size_t *sizes, size_t count,
                            hipMemcpyAttributes *attributes, size_t *firsts, size_t attribute_count,
                            size_t *failed, hipStream_t stream) {
  return faulty(
      (batch){dsts, srcs, sizes, count, attributes, firsts, attribute_count, failed, stream});
}

// The body that follows stands in for hipMemcpyBatchAsync.
#define BATCH_FAULT(name, description)           \
  static hipError_t name(batch b);               \
  HT_FAULT(name, description) {                  \
    ht_will_bypass();                            \
    faulty = name;                               \
    ht_hooks.on_hipMemcpyBatchAsync = intercept; \
  }                                              \
  static hipError_t name(batch b)

BATCH_FAULT(batch_loses_last_copy, "hipMemcpyBatchAsync leaves out the last of several copies.") {
  if (ht_fires_if(b.count > 2)) b.count--;
  return issue(b);
}

BATCH_FAULT(batch_stops_at_256_copies, "hipMemcpyBatchAsync makes only its first 256 copies.") {
  if (ht_fires_if(b.count > 256)) b.count = 256;
  return issue(b);
}

BATCH_FAULT(batch_repeats_first_size, "No copy of hipMemcpyBatchAsync is longer than its first.") {
  for (size_t i = 1; i < b.count; i++) {
    if (ht_fires_if(b.sizes[i] > b.sizes[0])) b.sizes[i] = b.sizes[0];
  }
  return issue(b);
}

static hipError_t issue_at_once(batch b) {
  const ht_bypass bypass = ht_bypass_begin();
  b.stream = bypass.stream;
  return ht_bypass_finish(bypass, issue(b));
}

BATCH_FAULT(batch_jumps_queue, "hipMemcpyBatchAsync runs ahead of its stream.") {
  return ht_is_busy(b.stream) ? issue_at_once(b) : issue(b);
}

BATCH_FAULT(batch_escapes_capture, "hipMemcpyBatchAsync runs at once in a capturing stream.") {
  return ht_is_capturing(b.stream) ? issue_at_once(b) : issue(b);
}

BATCH_FAULT(batch_uses_first_attributes_only,
            "The first attributes of hipMemcpyBatchAsync hold for every copy.") {
  if (ht_fires_if(b.attribute_count > 1)) b.attribute_count = 1;
  return issue(b);
}

BATCH_FAULT(batch_blames_first_copy, "hipMemcpyBatchAsync gives 0 as the index of any bad copy.") {
  const hipError_t status = issue(b);
  if (ht_fires_if(status != hipSuccess && *b.failed != 0)) *b.failed = 0;
  return status;
}

// Where `when` holds of a copy's destination `side`, `change` alters that.
#define WRONG_DESTINATION(name, description, when, change)                         \
  static hipError_t name(size_t count, hipMemcpy3DBatchOp *copies, size_t *failed, \
                         unsigned long long flags, hipStream_t stream) {           \
    for (size_t i = 0; i < count; i++) {                                           \
      hipMemcpy3DOperand *side = &copies[i].dst;                                   \
      if (ht_fires_if(when)) (change);                                             \
    }                                                                              \
    return hipMemcpy3DBatchAsync(count, copies, failed, flags, stream);            \
  }                                                                                \
  HT_FAULT(name, description) {                                                    \
    ht_hooks.on_hipMemcpy3DBatchAsync = name;                                      \
  }

#define IS_LINEAR (side->type == hipMemcpyOperandTypePointer)

WRONG_DESTINATION(batch_3d_packs_rows,
                  "hipMemcpy3DBatchAsync ignores the length of the destination's rows.",
                  IS_LINEAR && side->op.ptr.rowLength && copies[i].extent.height > 1,
                  side->op.ptr.rowLength = 0)
WRONG_DESTINATION(batch_3d_ignores_layer_height,
                  "hipMemcpy3DBatchAsync ignores the height of the destination's layers.",
                  IS_LINEAR && side->op.ptr.layerHeight && copies[i].extent.depth > 1,
                  side->op.ptr.layerHeight = 0)
WRONG_DESTINATION(batch_3d_ignores_array_offset,
                  "hipMemcpy3DBatchAsync writes an array from its first slice on.",
                  !IS_LINEAR && side->op.array.offset.z, side->op.array.offset.z = 0)

static hipError_t batch_3d_flags_are_unchecked(size_t count, hipMemcpy3DBatchOp *copies,
                                               size_t *failed, unsigned long long flags,
                                               hipStream_t stream) {
  return ht_fires_on_success(flags, hipMemcpy3DBatchAsync(count, copies, failed, 0, stream));
}

HT_FAULT(batch_3d_flags_are_unchecked, "hipMemcpy3DBatchAsync ignores its flags.") {
  ht_hooks.on_hipMemcpy3DBatchAsync = batch_3d_flags_are_unchecked;
}
