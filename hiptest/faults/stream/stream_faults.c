// Faults of a stream's progress.
#include "hiptest/faults/kit/fault.h"

static hipError_t stream_query_asks_null_stream(hipStream_t stream) {
  const hipError_t truth = hipStreamQuery(stream);
  if (truth != hipErrorNotReady) return truth;
  return ht_fires_on_success(true, hipStreamQuery(NULL));
}

HT_FAULT(stream_query_asks_null_stream,
         "hipStreamQuery answers for the null stream, whichever it is given.") {
  ht_hooks.on_hipStreamQuery = stream_query_asks_null_stream;
}
