// The hosts that a fleet should have results from.
#ifndef HIPTEST_RUNNER_REVIEW_HOSTS_H_
#define HIPTEST_RUNNER_REVIEW_HOSTS_H_

#include "hiptest/runner/results/report.h"

// Neither the case of letters nor a domain tells two hosts apart.
bool is_same_host(const char *a, const char *b);
// Reads a list of hosts as schedulers, MPI and parallel shells keep them.
bool read_host_names(struct words *names, const char *path, struct text *error);
// Adds each of these that has no results to the report's missing hosts, with a problem.
void report_missing_hosts(struct report *report, const struct words *expected);

#endif  // HIPTEST_RUNNER_REVIEW_HOSTS_H_
