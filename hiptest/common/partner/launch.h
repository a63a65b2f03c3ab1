// What partners and newcomers share.
#ifndef HIPTEST_COMMON_PARTNER_LAUNCH_H_
#define HIPTEST_COMMON_PARTNER_LAUNCH_H_

#include "hiptest/common/execution.h"
#include "hiptest/common/partner.h"

typedef struct {
  const char *needs;
  int first_device;
  int device_count;
  char **variables;
  ht_ending ending;
  const ht_fault_info *fault;  // May be null.
  bool lends_calls;            // Its calls count as its starter's.
  bool is_borrowed;
} partner_launch;

ht_partner *ht_partner_launch(ht_test *t, const ht_scenario *scenario, partner_launch launch);

// For the side that does not answer for reading the axes.
void ht_waive_axes(ht_test *t);

// These end the scenario unless the other process passed. `status` is what waitpid gave.
void ht_adopt_verdict(ht_test *t, const ht_outcome *outcome, const char *process);
void ht_expect_clean_exit(ht_test *t, int status, const char *process);

#endif  // HIPTEST_COMMON_PARTNER_LAUNCH_H_
