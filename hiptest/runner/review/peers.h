// Holds each device of a fleet against the others.
#ifndef HIPTEST_RUNNER_REVIEW_PEERS_H_
#define HIPTEST_RUNNER_REVIEW_PEERS_H_

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/results/report.h"

enum oddity { ODD_FAILURE, ODD_SLOW, ODD_SKIP, ODDITY_COUNT };

// One device of one node, or a node's results that name no device.
struct unit {
  char *host, *bus_id;  // Either may be empty.
  int ordinal;          // -1 if it is not known.
  const char *model;
  size_t by_status[STATUS_COUNT];
  struct {
    size_t count;
    const struct result *example;
  } odd[ODDITY_COUNT];
  const ht_figure *slowest;  // The figure of the example.
  double peers_median, slowdown;
};

struct units {
  struct unit *items;
  size_t count;
  struct index by_place;
  bool has_peers;  // Some target ran on several.
};

// The report is gathered.
void compare_peers(struct units *units, const struct report *report);
// The environment of one of the report's hosts, or null.
const json_t *environment_of_host(const struct report *report, const char *host);
void units_free(struct units *units);

#endif  // HIPTEST_RUNNER_REVIEW_PEERS_H_
