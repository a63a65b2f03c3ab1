// A process whose first HIP call is a scenario's. See partner.h.
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hiptest/common/api/ledger.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/device.h"
#include "hiptest/common/partner/launch.h"
#include "hiptest/common/partner/partner_protocol.h"

_Static_assert((int)HT_ENDS_NORMALLY == PARTNER_ENDS_NORMALLY &&
                   (int)HT_ENDS_UNLOADING == PARTNER_ENDS_UNLOADING,
               "hiptest-partner reads an ht_ending");

#ifdef __HIP_PLATFORM_NVIDIA__
#define VISIBLE_DEVICES "CUDA_VISIBLE_DEVICES"
#else
#define VISIBLE_DEVICES "HIP_VISIBLE_DEVICES"
#endif

// AMD's runtime also heeds CUDA's variable, where its own is empty.
static const char *own_visible_devices(void) {
  const char *list = getenv(VISIBLE_DEVICES);
  const bool is_amd = strcmp(HT_BACKEND, "amd") == 0;
  return is_amd && !(list && *list) ? getenv("CUDA_VISIBLE_DEVICES") : list;
}

const char *ht_visible_name(ht_test *t, int index) {
  const int ordinal = ht_device(t, index);
  const char *entry = own_visible_devices();
  for (int i = 0; entry && i < ordinal; i++) {
    entry = strchr(entry, ',');
    if (entry) entry++;
  }
  return entry && *entry ? ht_format(t, "%.*s", (int)strcspn(entry, ","), entry)
                         : ht_format(t, "%d", ordinal);
}

static bool sets(const char *setting, const char *variable) {
  const size_t length = strlen(variable);
  return strncmp(setting, variable, length) == 0 && setting[length] == '=';
}

static char **variables_showing(ht_test *t, const char *devices, const char *recording) {
  size_t count = 0, kept = 0;
  while (environ[count]) count++;
  char **variables = (char **)ht_alloc(t, count + 3, sizeof *variables);
  for (size_t i = 0; i < count; i++) {
    if (!sets(environ[i], "HIP_VISIBLE_DEVICES") && !sets(environ[i], "CUDA_VISIBLE_DEVICES"))
      variables[kept++] = environ[i];
  }
  variables[kept] = ht_format(t, VISIBLE_DEVICES "=%s", devices);
  if (recording) variables[kept + 1] = ht_format(t, PARTNER_RECORDING "=%s", recording);
  return variables;
}

// A fault with steps of its own needs a device before the scenario starts, so it stays behind. A
// derived fault's step only checks where it runs, which this process has done.
static const ht_fault_info *fault_to_pass_on(void) {
  __typeof__(ht_fault_armed) *armed;
  *(void **)&armed = dlsym(RTLD_DEFAULT, "ht_fault_armed");
  const ht_fault_info *fault = armed ? armed() : NULL;
  const bool has_steps = ht_armed_fault.before || ht_armed_fault.after;
  return fault && (fault->function || !has_steps) ? fault : NULL;
}

ht_partner *ht_newcomer_start(ht_test *t, const ht_scenario *scenario,
                              ht_newcomer_options options) {
  const bool has_two = ht_has_need(t, "device-count-2");
  const char *own = has_two ? ht_format(t, "%s,%s", ht_visible_name(t, 0), ht_visible_name(t, 1))
                            : ht_visible_name(t, 0);
  const partner_launch launch = {
      .needs = ht_format(t, "%s,newcomer", t->request->needs),
      .device_count = has_two ? 2 : 1,
      // A replay sees the usual devices, so it cannot stand in for a process that sees others.
      .variables = options.visible_devices
                       ? variables_showing(t, options.visible_devices, NULL)
                       : variables_showing(t, own, t->request->reproduction.folder),
      .ending = options.ending,
      .fault = fault_to_pass_on(),
      .lends_calls = true,
  };
  return ht_partner_launch(t, scenario, launch);
}

void ht_as_newcomer(ht_test *t, const ht_scenario *scenario, void (*body)(ht_test *t)) {
  if (ht_has_need(t, "newcomer")) {
    body(t);
    return;
  }
  ht_waive_axes(t);
  ht_partner_finish(ht_newcomer_start(t, scenario, (ht_newcomer_options){0}));
}

void ht_abandon_resources(ht_test *t) {
  if (!ht_has_need(t, "newcomer")) HT_CANNOT_RUN("only a newcomer may abandon what it has made");
  ht_ledger_forget_all();
}

static void run_forked(ht_test *t, void *body) {
  (*(void (**)(ht_test *))body)(t);
}

static void unmap_outcome(void *outcome) {
  munmap(outcome, sizeof(ht_outcome));
}

// The starter's deadline covers this wait, and the child dies with its parent.
void ht_in_fork(ht_test *t, void (*body)(ht_test *t)) {
  if (!ht_has_need(t, "newcomer")) HT_CANNOT_RUN("only a newcomer may fork");
  ht_outcome *outcome =
      mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (outcome == MAP_FAILED) HT_CANNOT_RUN("mmap: %s", strerror(errno));
  ht_defer(t, unmap_outcome, outcome);
  const pid_t child = fork();
  if (child < 0) HT_CANNOT_RUN("fork: %s", strerror(errno));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    t->outcome = outcome;
    t->checks = 0;
    ht_protect(t, run_forked, (void *)&body);
    outcome->checks = t->checks;
    _exit(0);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  ht_adopt_verdict(t, outcome, "forked");
  ht_expect_clean_exit(t, status, "forked");
}
