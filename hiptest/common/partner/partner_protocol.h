// How the harness starts hiptest-partner.
#ifndef HIPTEST_COMMON_PARTNER_PARTNER_PROTOCOL_H_
#define HIPTEST_COMMON_PARTNER_PARTNER_PROTOCOL_H_

#include "hiptest/common/execution.h"

// Its arguments. The libraries come last, in the order in which they load, and end with the family.
enum {
  PARTNER_SCENARIO = 1,
  PARTNER_AXES,
  PARTNER_SEED,
  PARTNER_EFFORT,
  PARTNER_TIME_SCALE,
  PARTNER_NEEDS,
  PARTNER_DEVICE,  // The first. Any second follows it.
  PARTNER_DEVICE_COUNT,
  PARTNER_ENDING,
  PARTNER_FAULT,  // This and the next are empty for none.
  PARTNER_FAULT_LIBRARY,
  PARTNER_LIBRARIES
};

// Its sockets. On the second it sends its report. If it stays, it then waits there for a packet
// with the next scenario's arguments, each of which ends in a zero byte.
enum { PARTNER_MESSAGES = 3, PARTNER_OUTCOME = 4, PARTNER_MAX_REQUEST = 64 << 10 };

typedef struct {
  ht_outcome outcome;
  uint64_t fault_firings;
} partner_report;

static inline bool partner_can_go_on(const partner_report *report) {
  return report->outcome.verdict == HT_VERDICT_PASS && report->outcome.reusable;
}

// The first three are the values of ht_ending, for a program that is built without HIP's headers.
enum { PARTNER_ENDS_ABRUPTLY, PARTNER_ENDS_NORMALLY, PARTNER_ENDS_UNLOADING, PARTNER_STAYS };

// Tells a newcomer the folder in which its starter records for `hiptest reproduce`.
#define PARTNER_RECORDING "HIPTEST_RECORDING"

#endif  // HIPTEST_COMMON_PARTNER_PARTNER_PROTOCOL_H_
