#include "hiptest/reference/stream/operation.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"

struct payload {
  size_t references;
  void (*on_release)(void *bytes);
  _Alignas(PAYLOAD_ALIGNMENT) char bytes[];
};

void *operation_attach(operation *work, size_t size) {
  work->payload = new_aligned(PAYLOAD_ALIGNMENT, sizeof *work->payload + size);
  work->payload->references = 1;
  work->payload->on_release = NULL;
  return work->payload->bytes;
}

void *operation_for_host(operation *work, hipHostFn_t function, size_t size) {
  *work = (operation){.kind = OPERATION_HOST_CALL, .host_call.function = function};
  work->host_call.argument = operation_attach(work, size);
  return work->host_call.argument;
}

void operation_on_release(operation *work, void (*on_release)(void *attached)) {
  work->payload->on_release = on_release;
}

operation operation_copy(const operation *work) {
  if (work->payload) work->payload->references++;
  return *work;
}

void operation_release(operation *work) {
  if (work->payload && --work->payload->references == 0) {
    if (work->payload->on_release) work->payload->on_release(work->payload->bytes);
    free(work->payload);
  }
  work->payload = NULL;
}

void operation_run(const operation *work) {
  switch (work->kind) {
    case OPERATION_MARKER:
      break;
    case OPERATION_TRANSFER:
      box_run(&work->transfer);
      break;
    case OPERATION_KERNEL:
      grid_run(&work->kernel);
      break;
    case OPERATION_HOST_CALL:
      work->host_call.function(work->host_call.argument);
      break;
  }
}
