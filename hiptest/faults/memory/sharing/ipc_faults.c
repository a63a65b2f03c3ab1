// Faults of sharing memory and events between processes.
#include "hiptest/faults/kit/arena.h"
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t open_copy(void **ptr, hipIpcMemHandle_t handle, unsigned flags) {
  const hipError_t status = hipIpcOpenMemHandle(ptr, handle, flags);
  if (status != hipSuccess || !ht_arena()) return status;
  (void)hipIpcCloseMemHandle(*ptr);
  *ptr = ht_arena();
  return ht_fires(status);
}

HT_FAULT(ipc_maps_other_memory,
         "hipIpcOpenMemHandle gives memory that the exporter does not have.") {
  ht_hooks.on_hipIpcOpenMemHandle = open_copy;
  ht_will_use_arena();
}

static hipError_t exporting_wipes_first_word(hipIpcMemHandle_t *handle, void *ptr) {
  const hipError_t status = hipIpcGetMemHandle(handle, ptr);
  if (status == hipSuccess && ht_fires_if(hipMemset(ptr, 0, sizeof(int)) == hipSuccess))
    (void)hipDeviceSynchronize();
  return status;
}

HT_FAULT(exporting_wipes_first_word,
         "hipIpcGetMemHandle keeps its reference count in the memory's first word.") {
  ht_hooks.on_hipIpcGetMemHandle = exporting_wipes_first_word;
}

static hipError_t ipc_handle_of_host_memory_succeeds(hipIpcMemHandle_t *handle, void *ptr) {
  const bool is_host = handle && ptr && ht_residence_of(ptr) <= HT_IS_PINNED;
  return ht_excuse(is_host, hipIpcGetMemHandle(handle, ptr));
}

HT_FAULT(ipc_handle_of_host_memory_succeeds,
         "hipIpcGetMemHandle reports success for host memory.") {
  ht_hooks.on_hipIpcGetMemHandle = ipc_handle_of_host_memory_succeeds;
}

static hipError_t closing_what_was_not_opened_succeeds(void *ptr) {
  return ht_excuse(ptr, hipIpcCloseMemHandle(ptr));
}

HT_FAULT(closing_what_was_not_opened_succeeds,
         "hipIpcCloseMemHandle reports success for memory that was not imported.") {
  ht_hooks.on_hipIpcCloseMemHandle = closing_what_was_not_opened_succeeds;
}

static hipError_t timed_event_gets_ipc_handle(hipIpcEventHandle_t *handle, hipEvent_t event) {
  return ht_excuse(handle && event, hipIpcGetEventHandle(handle, event));
}

HT_FAULT(timed_event_gets_ipc_handle,
         "hipIpcGetEventHandle reports success for an event that is not interprocess.") {
  ht_hooks.on_hipIpcGetEventHandle = timed_event_gets_ipc_handle;
}
