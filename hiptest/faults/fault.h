// Defines deliberate runtime faults. Sources here call the runtime by the direct route.
#ifndef HIPTEST_FAULTS_FAULT_H_
#define HIPTEST_FAULTS_FAULT_H_

#include "hiptest/common/api/hip.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/extents.h"

typedef struct {
  ht_fault_info info;
  void (*install)(void);
} ht_fault;

#define HT_ENTER_FAULT(name, ...)                                                      \
  static const ht_fault ht_fault_##name = {__VA_ARGS__};                               \
  __attribute__((used, retain,                                                         \
                 section("ht_faults"))) static const ht_fault *const ht_entry_##name = \
      &ht_fault_##name

// The body that follows arms the fault, by setting entries of ht_hooks and ht_armed_fault.
#define HT_FAULT(name, description)                                  \
  static void install_##name(void);                                  \
  HT_ENTER_FAULT(name, {#name, description, false, NULL}, install_##name); \
  static void install_##name(void)

// A fault that a header in device/ switches on with HT_MUTATION(name).
#define HT_DEVICE_FAULT(name, description) HT_ENTER_FAULT(name, {#name, description, true, NULL}, NULL)

// A fault calls this whenever it makes the runtime do something wrong, and only then.
void ht_fault_fired(void);

#endif  // HIPTEST_FAULTS_FAULT_H_
