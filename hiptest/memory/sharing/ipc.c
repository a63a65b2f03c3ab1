// Memory and events that two real processes share.
#include "hiptest/common/partner.h"
#include "hiptest/memory/allocation/refusal.h"
#include "hiptest/memory/pool/pools.h"
#include "hiptest/memory/sharing/mapping.h"

enum { SIZE = 50001, ROUNDS = 2 };
#define FILE_HANDLE hipMemHandleTypePosixFileDescriptor

static void write_for(ht_test *t, ht_partner *other, ht_buffer *shared) {
  expect_usable(t, shared);
  ht_send(other, shared->model, SIZE);
}

static void read_from(ht_test *t, ht_partner *other, ht_buffer *shared) {
  ht_receive(other, shared->model, SIZE);
  HT_EXPECT_MODEL(shared);
}

// Each side's kernel writes in turn, and the other must read just that.
static void take_turns(ht_test *t, ht_partner *other, void *ptr, bool is_exporter) {
  ht_buffer *shared = view_of(t, ptr, SIZE);
  for (int turn = 0; turn < 2 * ROUNDS; turn++) {
    ht_subcase(t, "turn %d", turn);
    (turn % 2 == is_exporter ? read_from : write_for)(t, other, shared);
  }
  ht_meet(other);
}

// The exporter frees the memory only once the importer has let go of it.
static void export_plain(ht_test *t, ht_partner *importer) {
  ht_subject(t, "hipIpcGetMemHandle");
  void *neighbour, *ptr;  // The second small block lies inside what the driver really shares.
  HT_OK(hipMalloc(&neighbour, SIZE));
  HT_OK(hipMalloc(&ptr, SIZE));
  hipIpcMemHandle_t handle = {0};
  HT_OK(hipIpcGetMemHandle(&handle, ptr));
  ht_send(importer, &handle, sizeof handle);
  take_turns(t, importer, ptr, true);
  ht_meet(importer);
  HT_OK(hipFree(ptr));
  HT_OK(hipFree(neighbour));
}

static void import_plain(ht_test *t, ht_partner *exporter) {
  ht_subject(t, "hipIpcOpenMemHandle,hipIpcGetMemHandle");
  hipIpcMemHandle_t handle;
  ht_receive(exporter, &handle, sizeof handle);
  void *ptr = NULL;
  HT_OK(hipIpcOpenMemHandle(&ptr, handle, hipIpcMemLazyEnablePeerAccess));
  take_turns(t, exporter, ptr, false);
  ht_subject(t, "hipIpcCloseMemHandle");
  HT_OK(hipIpcCloseMemHandle(ptr));
  ht_subcase(t, "once closed, when it is no longer this process's");
  HT_REFUSED(hipMemGetAddressRange(&(hipDeviceptr_t){0}, &(size_t){0}, (hipDeviceptr_t)ptr));
  ht_meet(exporter);
}

static void send_exported(ht_test *t, ht_partner *importer, int file) {
  HT_EXPECT(file >= 0, "the export succeeded, and gave no file");
  ht_send_file(importer, file);
}

static void export_pool(ht_test *t, ht_partner *importer) {
  ht_subject(t, "hipMemPoolExportToShareableHandle");
  hipMemPool_t pool = new_pool(t, FILE_HANDLE);
  int file = -1;
  HT_OK(hipMemPoolExportToShareableHandle(&file, pool, FILE_HANDLE, 0));
  send_exported(t, importer, file);
  void *ptr;
  HT_OK(hipMallocFromPoolAsync(&ptr, SIZE, pool, NULL));
  HT_OK(hipStreamSynchronize(NULL));
  ht_subject(t, "hipMemPoolExportPointer,hipMemPoolExportToShareableHandle");
  hipMemPoolPtrExportData data = {0};
  HT_OK(hipMemPoolExportPointer(&data, ptr));
  ht_send(importer, &data, sizeof data);
  take_turns(t, importer, ptr, true);
  ht_meet(importer);
  HT_OK(hipFree(ptr));
}

static void import_pool(ht_test *t, ht_partner *exporter) {
  ht_subject(t, "hipMemPoolImportPointer,hipMemPoolImportFromShareableHandle");
  hipMemPool_t pool;
  HT_OK(hipMemPoolImportFromShareableHandle(&pool, (void *)(intptr_t)ht_receive_file(exporter),
                                            FILE_HANDLE, 0));
  hipMemPoolPtrExportData data;
  ht_receive(exporter, &data, sizeof data);
  void *ptr = NULL;
  HT_OK(hipMemPoolImportPointer(&ptr, pool, &data));
  take_turns(t, exporter, ptr, false);
  HT_OK(hipFree(ptr));
  HT_OK(hipMemPoolDestroy(pool));
  ht_meet(exporter);
}

static size_t physical_size(ht_test *t) {
  const size_t step = granularity(t, hipMemAllocationGranularityMinimum);
  return (SIZE + step - 1) / step * step;
}

static void use_physical(ht_test *t, ht_partner *other, physical memory, bool is_exporter) {
  const size_t size = physical_size(t);
  char *start = reserve(t, size, 0);
  map(t, start, size, memory);
  take_turns(t, other, start, is_exporter);
  unmap_and_free(t, start, size);
  HT_OK(hipMemRelease(memory));
}

static void export_physical(ht_test *t, ht_partner *importer) {
  ht_subject(t, "hipMemExportToShareableHandle");
  const physical memory = new_physical(t, physical_size(t), FILE_HANDLE);
  int file = -1;
  HT_OK(hipMemExportToShareableHandle(&file, memory, FILE_HANDLE, 0));
  send_exported(t, importer, file);
  use_physical(t, importer, memory, true);
}

static void import_physical(ht_test *t, ht_partner *exporter) {
  ht_subject(t, "hipMemImportFromShareableHandle");
  physical memory;
  HT_OK(hipMemImportFromShareableHandle(&memory, (void *)(intptr_t)ht_receive_file(exporter),
                                        FILE_HANDLE));
  use_physical(t, exporter, memory, false);
}

// The importer's stream waits for work that is still behind the exporter's gate.
static void export_event(ht_test *t, ht_partner *importer) {
  ht_subject(t, "hipIpcGetEventHandle");
  hipEvent_t event;
  hipIpcEventHandle_t handle;
  if (ht_launches_block(t)) ht_skip(t, "launches block, so no gate can keep an event pending");
  HT_OK(hipEventCreateWithFlags(&event, hipEventInterprocess | hipEventDisableTiming));
  HT_OK(hipIpcGetEventHandle(&handle, event));
  ht_send(importer, &handle, sizeof handle);
  hipStream_t stream = ht_stream(t, "non_blocking");
  ht_meet(importer);
  ht_gate *gate = ht_gate_close(t, stream);
  HT_OK(hipEventRecord(event, stream));
  ht_meet(importer);
  ht_meet(importer);
  ht_gate_open(gate);
  ht_meet(importer);
  HT_OK(hipEventDestroy(event));
}

static void import_event(ht_test *t, ht_partner *exporter) {
  ht_subject(t, "hipIpcOpenEventHandle,hipIpcGetEventHandle");
  hipEvent_t event;
  hipIpcEventHandle_t handle;
  ht_receive(exporter, &handle, sizeof handle);
  HT_OK(hipIpcOpenEventHandle(&event, handle));
  hipStream_t stream = ht_stream(t, "non_blocking");
  ht_meet(exporter);
  ht_meet(exporter);
  HT_STATUS(hipEventQuery(event), hipErrorNotReady);
  ht_subject(t, "hipStreamWaitEvent,hipIpcOpenEventHandle");
  HT_OK(hipStreamWaitEvent(stream, event, 0));
  HT_STATUS(hipStreamQuery(stream), hipErrorNotReady);
  ht_meet(exporter);
  HT_OK(hipStreamSynchronize(stream));
  HT_BLAMING("hipIpcOpenEventHandle", HT_OK(hipEventQuery(event)));
  HT_OK(hipEventDestroy(event));
  ht_meet(exporter);
}

static const struct sharing {
  const char *name;
  void (*exporter)(ht_test *t, ht_partner *other);
  void (*importer)(ht_test *t, ht_partner *other);
} SHARINGS[] = {
    {"plain", export_plain, import_plain},
    {"pool", export_pool, import_pool},
    {"physical", export_physical, import_physical},
    {"event", export_event, import_event},
};

static void play(ht_test *t, ht_partner *other, const char *exports_when) {
  const struct sharing *sharing = HT_AXIS_ROW(t, "what", SHARINGS);
  HT_AXIS_VALUES(t, "role", "export", "import");
  (ht_axis_is(t, "role", exports_when) ? sharing->exporter : sharing->importer)(t, other);
}

HT_SCENARIO(ipc_partner) {
  play(t, ht_partner_starter(t), "import");
}

// Each role is played here once, in a process that has run other scenarios.

// Two processes that share memory see each other's writes, and a shared event orders their streams.
// Source: HIP's header, on the hipIpc functions, and on exporting pools and physical memory.
HT_SCENARIO(ipc) {
  ht_partner *partner = HT_BORROW_PARTNER(ipc_partner);
  play(t, partner, "export");
  ht_partner_finish(partner);
}

// Only device memory and interprocess events can be exported. A process cannot open or close its
// own memory as if it were imported.
// Source: HIP's header. Where CUDA documents another status, either is accepted.
HT_SCENARIO(ipc_refuses) {
  ht_buffer *device = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, SIZE);
  hipIpcMemHandle_t memory_handle;
  HT_OK(hipIpcGetMemHandle(&memory_handle, device->ptr));
  hipIpcEventHandle_t event_handle = {0};
  void *ptr;
  bool was_tried = false;

  REFUSAL(export_pageable, hipIpcGetMemHandle(&memory_handle, &ptr), INVALID, hipErrorInvalidHandle)
  REFUSAL(export_null, hipIpcGetMemHandle(&memory_handle, NULL), INVALID, hipErrorInvalidHandle)
  REFUSAL(open_own, hipIpcOpenMemHandle(&ptr, memory_handle, hipIpcMemLazyEnablePeerAccess),
          hipErrorInvalidContext)
  REFUSAL(close_null, hipIpcCloseMemHandle(NULL), INVALID, hipErrorInvalidHandle)
  REFUSAL(close_own, hipIpcCloseMemHandle(device->ptr), INVALID, hipErrorInvalidHandle)
  REFUSAL(export_plain_event, hipIpcGetEventHandle(&event_handle, ht_event(t)), INVALID,
          hipErrorInvalidHandle, hipErrorInvalidConfiguration)
  REFUSAL(open_event_null, hipIpcOpenEventHandle(NULL, event_handle), INVALID)

  finish_refusal(t, was_tried);
  HT_EXPECT_MODEL(device);
}
