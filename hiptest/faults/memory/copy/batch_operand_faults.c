// Faults of single copies in a batch, and of 3D copies between devices.
#include "hiptest/faults/kit/call.h"

enum { LONGEST_BATCH = 64 };

// `change` alters each copy, `op`, of which `when` holds.
#define WRONG_COPY_3D(name, description, when, change)                              \
  HT_INSTEAD(name, description, hipMemcpy3DBatchAsync) {                            \
    if (!copies || count > LONGEST_BATCH) return HT_PASS_ON(hipMemcpy3DBatchAsync); \
    hipMemcpy3DBatchOp altered[LONGEST_BATCH];                                      \
    copies = memcpy(altered, copies, count * sizeof *altered);                      \
    for (hipMemcpy3DBatchOp *op = altered; op < altered + count; op++) {            \
      if (ht_fires_if(when)) (change);                                              \
    }                                                                               \
    return HT_PASS_ON(hipMemcpy3DBatchAsync);                                       \
  }

WRONG_COPY_3D(batched_3d_source_has_tight_layers,
              "A 3D batch ignores the height of a source's layers.",
              op->src.type == hipMemcpyOperandTypePointer && op->extent.depth > 1 &&
                  op->src.op.ptr.layerHeight > op->extent.height,
              op->src.op.ptr.layerHeight = op->extent.height)
HT_WRONG_CALL(long_copy_batch_is_cut, "hipMemcpyBatchAsync ends after its 64th copy.",
              hipMemcpyBatchAsync, count > 64 && attribute_count <= 1, count = 64)
HT_WRONG_CALL(peer_3d_drops_stream, "hipMemcpy3DPeerAsync copies on the null stream.",
              hipMemcpy3DPeerAsync, stream != NULL, stream = NULL)
