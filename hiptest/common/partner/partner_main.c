// The second process of an IPC scenario. See partner.h.
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "hiptest/common/execution.h"
#include "hiptest/common/partner/partner_protocol.h"

int main(int argc, char **argv) {
  if (argc <= PARTNER_LIBRARIES) {
    fputs("hiptest-partner is started by scenarios, and not by hand\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  static ht_outcome outcome = {.verdict = HT_VERDICT_FAIL};
  void *library = NULL;
  for (int i = PARTNER_LIBRARIES; i < argc; i++) {
    library = dlopen(argv[i], RTLD_NOW | RTLD_GLOBAL);
    if (!library) break;
  }
  __typeof__(ht_family_run) *run = NULL;
  if (library) *(void **)&run = dlsym(library, "ht_family_run");
  if (run) {
    run(&(ht_request){.scenario = argv[PARTNER_SCENARIO],
                      .axes = argv[PARTNER_AXES],
                      .needs = "device-count-1,partner",
                      .seed = strtoull(argv[PARTNER_SEED], NULL, 10),
                      .effort = (ht_effort)strtol(argv[PARTNER_EFFORT], NULL, 10),
                      .time_scale = strtod(argv[PARTNER_TIME_SCALE], NULL),
                      .devices = {(int)strtol(argv[PARTNER_DEVICE], NULL, 10)},
                      .device_count = 1},
        &outcome);
  } else {
    snprintf(outcome.message, sizeof outcome.message, "%s", dlerror());
  }
  _exit(write(PARTNER_OUTCOME, &outcome, sizeof outcome) != sizeof outcome);
}
