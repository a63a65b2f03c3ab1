// Gives each scenario the runtime as a fresh process would find it.
#include "hiptest/common/api/ledger.h"
#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/device/gate_state.h"
#include "hiptest/common/device/needs.h"
#include "hiptest/common/device/spares.h"
#include "hiptest/common/device/transfer.h"
#include "hiptest/common/gate.h"
#include "hiptest/common/journal/journal.h"
#include "hiptest/common/partner/process.h"

static bool prepared;  // The scenario got as far as using its devices.

static int devices_in_use(const ht_test *t) {
  return !prepared ? 0 : ht_has_need(t, "device-count-2") ? 2 : 1;
}

static unsigned first_flags[HT_MAX_DEVICES];

static void note_first_flags(int device) {
  static bool is_known[HT_MAX_DEVICES];
  if (!is_known[device]) (void)hipGetDeviceFlags(&first_flags[device]);
  is_known[device] = true;
}

static void prepare(ht_test *t) {
  prepared = false;
  if (ht_has_need(t, "newcomer")) {
    // Every HIP call of this process is the scenario's. Its starter has checked the needs, and has
    // taken a derived fault's step.
    ht_armed_fault = (ht_fault_steps){0};
    return;
  }
  ht_check_needs(t);
  prepared = true;
  for (int i = devices_in_use(t) - 1; i >= 0; i--) {
    if (i == 0 && t->request->devices[0] != 0) ht_journal_show_next();
    HT_SETUP(hipSetDevice(t->request->devices[i]));
    ht_transfer_prepare(t, t->request->devices[i]);
    note_first_flags(t->request->devices[i]);
  }
  if (ht_has_need(t, "exclusive-device") || ht_has_need(t, "perf")) {
    ht_release_spares(t);
    ht_stop_idle_partner();
  }
}

static void enter_thread(ht_test *t) {
  if (devices_in_use(t)) (void)hipSetDevice(t->request->devices[0]);
}

// An error here is a kernel's that no check saw. It poisons the context for good.
static void settle(ht_test *t) {
  for (int i = devices_in_use(t) - 1; i >= 0; i--) {
    hipError_t status = hipSetDevice(t->request->devices[i]);
    if (status == hipSuccess) status = hipDeviceSynchronize();
    if (status == hipSuccess) continue;
    char message[HT_LABEL_SIZE] = "";
    ht_append(message, sizeof message, "after the scenario, hipDeviceSynchronize returned %s (%d)",
              ht_status_name(status), (int)status);
    ht_conclude(t, HT_VERDICT_FAIL, false, message);
    t->outcome->reusable = false;
  }
}

static bool restore_peers(const ht_test *t, int index) {
  int visible = 0;
  if (hipGetDeviceCount(&visible) == hipSuccess && visible == 1) return true;
  if (devices_in_use(t) < 2) return false;  // It may have reached a device that was not its own.
  const hipError_t status = hipDeviceDisablePeerAccess(t->request->devices[1 - index]);
  return status == hipSuccess || status == hipErrorPeerAccessNotEnabled;
}

static bool restore_pool(int device) {
  hipMemPool_t pool;
  if (hipDeviceGetDefaultMemPool(&pool, device) != hipSuccess) return false;
  static const hipMemPoolAttr ON_BY_DEFAULT[] = {hipMemPoolReuseFollowEventDependencies,
                                                 hipMemPoolReuseAllowOpportunistic,
                                                 hipMemPoolReuseAllowInternalDependencies};
  static const hipMemPoolAttr ZERO_BY_DEFAULT[] = {
      hipMemPoolAttrReleaseThreshold, hipMemPoolAttrReservedMemHigh, hipMemPoolAttrUsedMemHigh};
  bool restored = hipDeviceSetMemPool(device, pool) == hipSuccess;
  restored &= hipMemPoolTrimTo(pool, 0) == hipSuccess;
  for (size_t i = 0; i < HT_COUNT(ON_BY_DEFAULT); i++) {
    restored &= hipMemPoolSetAttribute(pool, ON_BY_DEFAULT[i], &(int){1}) == hipSuccess;
  }
  for (size_t i = 0; i < HT_COUNT(ZERO_BY_DEFAULT); i++) {
    restored &= hipMemPoolSetAttribute(pool, ZERO_BY_DEFAULT[i], &(uint64_t){0}) == hipSuccess;
  }
  uint64_t used = 0;
  restored &= hipMemPoolGetAttribute(pool, hipMemPoolAttrUsedMemCurrent, &used) == hipSuccess;
  return restored && used == 0;
}

static bool restore_preferences(int device) {
  // A runtime that refuses these two has not changed them either.
  (void)hipDeviceSetCacheConfig(hipFuncCachePreferNone);
  (void)hipDeviceSetSharedMemConfig(hipSharedMemBankSizeDefault);
  return hipSetDeviceFlags(first_flags[device] & hipDeviceScheduleMask) == hipSuccess;
}

static bool restore(ht_test *t) {
  const unsigned changes = ht_ledger_take_changes();
  if (!prepared) return true;
  bool restored = !(changes & HT_STATE_PROCESS);
  for (int i = devices_in_use(t) - 1; i >= 0; i--) {
    restored &= hipSetDevice(t->request->devices[i]) == hipSuccess;
    if (changes & HT_STATE_PEERS) restored &= restore_peers(t, i);
    if (changes & HT_STATE_PREFERENCES) restored &= restore_preferences(t->request->devices[i]);
    if (changes & HT_STATE_POOLS) restored &= restore_pool(t->request->devices[i]);
  }
  (void)hipThreadExchangeStreamCaptureMode(&(hipStreamCaptureMode){hipStreamCaptureModeGlobal});
  (void)hipGetLastError();
  prepared = false;
  return restored && hipPeekAtLastError() == hipSuccess;
}

__attribute__((constructor)) static void join_the_core(void) {
  ht_bind_runtime();
  ht_device_harness =
      (ht_device_steps){prepare,          enter_thread,      settle,          restore,
                        ht_newest_kernel, ht_gate_close_for, ht_gate_release, ht_gate_is_open};
}
