// One piece of work, the same on a stream and in a graph.
#ifndef HIPTEST_REFERENCE_STREAM_OPERATION_H_
#define HIPTEST_REFERENCE_STREAM_OPERATION_H_

#include "hiptest/reference/launch/grid.h"
#include "hiptest/reference/memory/transfer/box.h"

typedef enum {
  OPERATION_MARKER,  // Does nothing, but takes its place in the order.
  OPERATION_TRANSFER,
  OPERATION_KERNEL,
  OPERATION_HOST_CALL,
} operation_kind;

typedef struct {
  operation_kind kind;
  union {
    box_transfer transfer;
    kernel_launch kernel;
    struct {
      hipHostFn_t function;
      void *argument;
    } host_call;
  };
  struct payload *payload;
} operation;

enum { PAYLOAD_ALIGNMENT = 128 };

// Gives the operation memory of its own, for arguments or staged data. Its copies share it.
void *operation_attach(operation *work, size_t size);
// Calls the function on that memory, with the runtime lock held, when the last copy is released.
void operation_on_release(operation *work, void (*on_release)(void *attached));
operation operation_copy(const operation *work);
void operation_release(operation *work);

// Makes an operation that calls the function on memory of its own, and returns that memory.
void *operation_for_host(operation *work, hipHostFn_t function, size_t size);

#if HAS_VALUE_BATCHES
// Checks a batch of waits and writes, and copies it.
hipError_t operation_for_batch(const hipStreamBatchMemOpParams *given, size_t count, unsigned flags,
                               operation *work);
#endif

// Checks a launch, and copies its arguments.
hipError_t operation_for_kernel(const hipKernelNodeParams *request, operation *work);

// Call it without the runtime lock.
void operation_run(const operation *work);

#endif  // HIPTEST_REFERENCE_STREAM_OPERATION_H_
