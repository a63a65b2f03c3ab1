// The second process of a scenario. See partner.h.
#include <argz.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "hiptest/common/execution.h"
#include "hiptest/common/partner/partner_protocol.h"

enum { MAX_LIBRARIES = 8 };

static void *libraries[MAX_LIBRARIES];
static int library_count;
static partner_report report = {.outcome.verdict = HT_VERDICT_FAIL};

static int number(const char *text) {
  return (int)strtol(text, NULL, 10);
}

static ht_request read_request(char **argv) {
  const int device = number(argv[PARTNER_DEVICE]);
  return (ht_request){.scenario = argv[PARTNER_SCENARIO],
                      .axes = argv[PARTNER_AXES],
                      .needs = argv[PARTNER_NEEDS],
                      .seed = strtoull(argv[PARTNER_SEED], NULL, 10),
                      .effort = (ht_effort)number(argv[PARTNER_EFFORT]),
                      .time_scale = strtod(argv[PARTNER_TIME_SCALE], NULL),
                      .devices = {device, device + 1},
                      .device_count = number(argv[PARTNER_DEVICE_COUNT]),
                      .reproduction = {getenv(PARTNER_RECORDING), "", NULL}};
}

// These two return false if the loader fails.
static bool load(char **paths) {
  for (; *paths; paths++) {
    libraries[library_count] = dlopen(*paths, RTLD_NOW | RTLD_GLOBAL);
    if (!libraries[library_count++]) return false;
  }
  return true;
}

static bool run_scenario(char **argv) {
  void *family = libraries[library_count - 1];
  __typeof__(ht_family_run) *run;
  __typeof__(ht_fault_arm) *arm = NULL;
  __typeof__(ht_fault_disarm) *disarm = NULL;
  *(void **)&run = dlsym(family, "ht_family_run");
  if (!run) return false;
  if (*argv[PARTNER_FAULT]) {
    void *faults = dlopen(argv[PARTNER_FAULT_LIBRARY], RTLD_LAZY | RTLD_GLOBAL);
    if (faults) *(void **)&arm = dlsym(faults, "ht_fault_arm");
    if (arm) *(void **)&disarm = dlsym(faults, "ht_fault_disarm");
    if (!disarm) return false;
    arm(argv[PARTNER_FAULT], family);
  }
  const ht_request request = read_request(argv);
  run(&request, &report.outcome);
  if (disarm) report.fault_firings = disarm();
  return true;
}

static bool send_report(void) {
  return write(PARTNER_OUTCOME, &report, sizeof report) == sizeof report;
}

static void serve_later_scenarios(void) {
  static char packet[PARTNER_MAX_REQUEST];
  char *argv[PARTNER_LIBRARIES + MAX_LIBRARIES + 1];
  while (partner_can_go_on(&report)) {
    const ssize_t size = TEMP_FAILURE_RETRY(read(PARTNER_OUTCOME, packet, sizeof packet));
    if (size <= 0) return;
    argz_extract(packet, (size_t)size, argv);
    if (!run_scenario(argv) || !send_report()) return;
  }
}

int main(int argc, char **argv) {
  if (argc <= PARTNER_LIBRARIES || argc > PARTNER_LIBRARIES + MAX_LIBRARIES) {
    fputs("hiptest-partner is started by scenarios, and not by hand\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (!load(argv + PARTNER_LIBRARIES) || !run_scenario(argv)) {
    snprintf(report.outcome.message, sizeof report.outcome.message, "%s", dlerror());
  }
  const bool is_lost = !send_report();
  const int ending = number(argv[PARTNER_ENDING]);
  if (ending == PARTNER_STAYS && !is_lost) serve_later_scenarios();
  const bool exits = ending == PARTNER_ENDS_NORMALLY || ending == PARTNER_ENDS_UNLOADING;
  if (!exits || report.outcome.verdict != HT_VERDICT_PASS) _exit(is_lost);
  while (ending == PARTNER_ENDS_UNLOADING && library_count) dlclose(libraries[--library_count]);
  return is_lost;
}
