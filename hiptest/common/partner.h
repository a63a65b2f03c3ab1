// A second real process, for IPC and for the life of a process. It runs another HT_SCENARIO of the
// same family, on the same device and with the same axes. Each side talks to the other through its
// ht_partner.
#ifndef HIPTEST_COMMON_PARTNER_H_
#define HIPTEST_COMMON_PARTNER_H_

#include "hiptest/common/check.h"

typedef struct ht_partner ht_partner;

// The scenario must be defined above the call.
#define HT_START_PARTNER(scenario) ht_partner_start(t, &ht_scenario_##scenario)
ht_partner *ht_partner_start(ht_test *t, const ht_scenario *scenario);

// The same, but the process may have run this scenario for an earlier target, and stays for a later
// one if it passes. That saves opening the device again. Call it from the scenario's main thread.
#define HT_BORROW_PARTNER(scenario) ht_partner_borrow(t, &ht_scenario_##scenario)
ht_partner *ht_partner_borrow(ht_test *t, const ht_scenario *scenario);

// In the partner's scenario: the process that started it.
ht_partner *ht_partner_starter(ht_test *t);

// A message is 64 KiB at most. Receiving fails if the other side has failed, or is silent for 30 s.
void ht_send(ht_partner *partner, const void *bytes, size_t size);
void ht_receive(ht_partner *partner, void *bytes, size_t size);

// Each side closes the file when its scenario ends.
void ht_send_file(ht_partner *partner, int file);
int ht_receive_file(ht_partner *partner);

// Waits until the other side calls it too.
void ht_meet(ht_partner *partner);

// Waits for the partner's end. Its failure or skip becomes this scenario's.
void ht_partner_finish(ht_partner *partner);

// A newcomer is a partner in which the harness makes no HIP call, so the scenario makes the first.
// It sees only the scenario's devices, as 0 and 1. It has checks and threads, and no buffers or
// gates. Its calls count as its starter's, and meet the starter's fault.
#define HT_NEWCOMER_SCENARIO(name)                              \
  static void name##_as_newcomer(ht_test *t);                   \
  HT_SCENARIO(name) {                                           \
    ht_as_newcomer(t, &ht_scenario_##name, name##_as_newcomer); \
  }                                                             \
  static void name##_as_newcomer(ht_test *t)
void ht_as_newcomer(ht_test *t, const ht_scenario *scenario, void (*body)(ht_test *t));

typedef enum {
  HT_ENDS_ABRUPTLY,   // With _exit.
  HT_ENDS_NORMALLY,   // With exit. Finishing checks that its status is 0.
  HT_ENDS_UNLOADING,  // The same, after dlclose of the runtime and of all that uses it.
} ht_ending;

typedef struct {
  const char *visible_devices;  // The list that it sees in place of the scenario's devices.
  ht_ending ending;
} ht_newcomer_options;

// Starts a newcomer to talk to: HT_START_NEWCOMER(scenario, .ending = HT_ENDS_NORMALLY).
#define HT_START_NEWCOMER(scenario, ...) \
  ht_newcomer_start(t, &ht_scenario_##scenario, (ht_newcomer_options){__VA_ARGS__})
ht_partner *ht_newcomer_start(ht_test *t, const ht_scenario *scenario, ht_newcomer_options options);

// What a list of visible devices calls the scenario's first or second device.
const char *ht_visible_name(ht_test *t, int index);

// In a newcomer: what it has made so far stays until the process ends, and is no leak.
void ht_abandon_resources(ht_test *t);

// In a newcomer: runs `body` in a child of fork, and waits. Its failure becomes this scenario's.
void ht_in_fork(ht_test *t, void (*body)(ht_test *t));

#endif  // HIPTEST_COMMON_PARTNER_H_
