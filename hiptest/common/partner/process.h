// A running hiptest-partner, and the one that waits between scenarios to be borrowed again.
#ifndef HIPTEST_COMMON_PARTNER_PROCESS_H_
#define HIPTEST_COMMON_PARTNER_PROCESS_H_

#include <sys/types.h>

#include "hiptest/common/scenario.h"

typedef struct {
  pid_t id;  // 0 once it has ended, and in the partner itself.
  int messages;
  int outcome;
} partner_process;

// The arguments are those of partner_protocol.h.
partner_process ht_process_start(ht_test *t, char **arguments, char **variables);

// These return when the process is gone, and its sockets are closed. The first gives its status.
int ht_process_await(partner_process *process);
void ht_process_stop(partner_process *process);

// Hands the arguments to the idle partner if it last ran this scenario on this device. Otherwise it
// starts another.
partner_process ht_process_borrow(ht_test *t, const ht_scenario *scenario, int device,
                                  char **arguments);
void ht_process_give_back(partner_process *process, const ht_scenario *scenario, int device);

void ht_stop_idle_partner(void);

#endif  // HIPTEST_COMMON_PARTNER_PROCESS_H_
