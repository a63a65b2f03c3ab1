// Defines deliberate runtime faults. A HIP call in a fault goes to the runtime, past every hook.
#ifndef HIPTEST_FAULTS_KIT_FAULT_H_
#define HIPTEST_FAULTS_KIT_FAULT_H_

#include "hiptest/common/api/hip.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/extents.h"

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

typedef struct {
  ht_fault_info info;
  void (*install)(void);
} ht_fault;

#define HT_ENTER_FAULT(name, ...)                                                      \
  static const ht_fault ht_fault_##name = {__VA_ARGS__};                               \
  __attribute__((used, retain,                                                         \
                 section("ht_faults"))) static const ht_fault *const ht_entry_##name = \
      &ht_fault_##name

#define HT_HOST_FAULT_OF(its_kind, fault, text)                                      \
  enum { ht_is_on_device_##fault = false, ht_kind_of_##fault = (its_kind) };         \
  static void install_##fault(void);                                                 \
  HT_ENTER_FAULT(fault, {.name = #fault, .description = (text), .kind = (its_kind)}, \
                 install_##fault);                                                   \
  static void install_##fault(void)

#define HT_DEVICE_FAULT_OF(its_kind, fault, text)                           \
  enum { ht_is_on_device_##fault = true, ht_kind_of_##fault = (its_kind) }; \
  HT_ENTER_FAULT(                                                           \
      fault, {.name = #fault, .description = (text), .on_device = true, .kind = (its_kind)}, NULL)

// The body that follows arms the fault, by setting entries of ht_hooks and ht_armed_fault.
#define HT_FAULT(name, description) HT_HOST_FAULT_OF(HT_FAULT_PARTICULAR, name, description)

// A fault that a header of mutations switches on with HT_MUTATION(name). See mutant.h.
#define HT_DEVICE_FAULT(name, description) \
  HT_DEVICE_FAULT_OF(HT_FAULT_PARTICULAR, name, description)

// Keeps a name working after a merge or a renaming. It compiles only below the fault that it names.
#define HT_FAULT_ALIAS(alias, fault)                             \
  HT_ENTER_FAULT(alias,                                          \
                 {.name = #alias,                                \
                  .description = "Another name for " #fault ".", \
                  .on_device = ht_is_on_device_##fault,          \
                  .alias_of = #fault,                            \
                  .kind = (ht_fault_kind)ht_kind_of_##fault},    \
                 NULL)

// A catch-all spoils a whole group of calls, whatever their arguments. A scenario catches it by
// merely using the group, which says nothing of the scenario's own promise.
#define HT_CATCH_ALL(name, description) HT_HOST_FAULT_OF(HT_FAULT_CATCH_ALL, name, description)
#define HT_DEVICE_CATCH_ALL(name, description) \
  HT_DEVICE_FAULT_OF(HT_FAULT_CATCH_ALL, name, description)

// A fault fires whenever it makes the runtime do something wrong, and only then.
void ht_fault_fired(void);

// Fires if `is_wrong`, and returns it.
bool ht_fires_if(bool is_wrong);

// Fires, and returns `status`.
hipError_t ht_fires(hipError_t status);

// Passes on the status of a call that was altered, and fires if the call took effect.
hipError_t ht_fires_on_success(bool was_altered, hipError_t status);

// Turns a failure into success if `applies`, clears the last error, and fires then.
hipError_t ht_excuse(bool applies, hipError_t status);

// Reports `instead` in place of `from`, and fires then.
hipError_t ht_misreport(hipError_t status, hipError_t from, hipError_t instead);

// A fault's own query must leave no error for the scenario to find. `pending` is what
// hipPeekAtLastError gave before the query.
void ht_forget_own_error(hipError_t pending);

#endif  // HIPTEST_FAULTS_KIT_FAULT_H_
