// Its axes are a script, such as "sleep=50,fail". Each run adds lines to HIPTEST_FAKE_JOURNAL:
//   begin|end SCENARIO PROCESS DEVICES SEED
#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "hiptest/runner/tests/fakes/fake.h"

#define SAY(outcome, ...) snprintf((outcome)->message, sizeof(outcome)->message, __VA_ARGS__)

#ifdef FAKE_MUTANT
const bool fake_is_mutant = true;
#endif

static void journal(const char *event, const ht_request *request) {
  const char *path = getenv("HIPTEST_FAKE_JOURNAL");
  if (!path) return;
  char devices[32] = "-";
  for (int i = 0, at = 0; i < request->device_count; i++) {
    at += sprintf(devices + at, "%s%d", i ? "+" : "", request->devices[i]);
  }
  FILE *file = fopen(path, "ae");
  if (!file) abort();
  fprintf(file, "%s %s %d %s %" PRIu64 "\n", event, request->scenario, (int)getpid(), devices,
          request->seed);
  fclose(file);
}

static void fail_check(ht_outcome *outcome, const char *message) {
  outcome->verdict = HT_VERDICT_FAIL;
  outcome->check_failed = true;
  SAY(outcome, "%s", message);
}

// Its suspects have '+' between them.
static void list_functions(char *list, size_t size, const char *with_plus_signs) {
  snprintf(list, size, "%s", with_plus_signs);
  for (char *at = list; (at = strchr(at, '+'));) *at = ',';
}

static void blame(ht_blame *blame, const char *suspects) {
  snprintf(blame->call, sizeof blame->call, "%.*s", (int)strcspn(suspects, "+"), suspects);
  snprintf(blame->last_calls, sizeof blame->last_calls, "hipInit(0)\n%s(buffer1)\n", blame->call);
  list_functions(blame->suspects, sizeof blame->suspects, suspects);
}

static void skip(ht_outcome *outcome, const char *need) {
  outcome->verdict = HT_VERDICT_SKIP;
  snprintf(outcome->missing_need, sizeof outcome->missing_need, "%s", need);
  SAY(outcome, "needs %s", need);
}

static void enter_call(const ht_request *request, ht_outcome *outcome, const char *name) {
  const size_t used = strlen(outcome->calls);
  snprintf(outcome->calls + used, sizeof outcome->calls - used, "%s%s", used ? "," : "", name);
  for (size_t i = 0; i <= strlen(name); i++) request->trace->last_call[i] = name[i];
}

static void crash(void) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  abort();
}

static void await_file(const char *path) {
  for (int i = 0; i < 20000 && access(path, F_OK) != 0; i++) usleep(5000);
}

static void exit_badly(void) {
  _exit(23);
}

static void hang_at_exit(void) {
  close(creat("exiting", 0600));
  fake_hang();
}

// Fills the whole message, and leaves no terminator.
static void be_hostile(ht_outcome *outcome) {
  static const char nasty[] =
      "\"q\" 'a' <b>&amp;]]> \\ \x01\x1b[2J\x7f \xff\xc0\xaf\xed\xa0\x80\xef\xbf\xbf "
      "caf\xc3\xa9\r\n"
      "$(touch pwned) %s%n";
  fail_check(outcome, "");
  memset(outcome->message, '\xf0', sizeof outcome->message);
  memcpy(outcome->message, nasty, sizeof nasty - 1);
  fwrite(nasty, 1, sizeof nasty, stdout);
}

static void describe(const ht_request *request, ht_outcome *outcome) {
  const char *version = dlsym(RTLD_DEFAULT, "fake_runtime_version");
  SAY(outcome, "edition=%d runtime=%s effort=%d attributes=%s rtc=%s note=%s path=%s", FAKE_EDITION,
      version ? version : "none", (int)request->effort, request->attributes, request->rtc,
      fake_setting("HIPTEST_FAKE_NOTE", ""), fake_setting("LD_LIBRARY_PATH", ""));
}

// Like a runtime that opens a library long after it has started.
static void load_library(const char *name, ht_outcome *outcome) {
  void *library = dlopen(name, RTLD_NOW);
  SAY(outcome, "loaded=%s",
      library ? (const char *)dlsym(library, "fake_runtime_version") : "nothing");
}

static void say_emulator(ht_outcome *outcome) {
  const char *(*read_config)(void);
  void *address = dlsym(RTLD_DEFAULT, "rj_vm_create");
  memcpy((void *)&read_config, (void *)&address, sizeof address);
  SAY(outcome, "%s", address ? read_config() : "no emulator");
}

static void measure(ht_outcome *outcome, double median) {
  outcome->figures[outcome->figure_count++] = (ht_figure){
      .name = "read", .unit = "GB/s", .median = median, .spread = 0.02, .limit = 200, .samples = 9};
}

static bool is_armed(const char *fault) {
  return fake_state.fault && strcmp(fake_state.fault, fault) == 0;
}

static void meet_fault(const char *step, const char *fault, ht_outcome *outcome) {
  if (!is_armed(fault)) return;
  fake_state.fault_firings += strcmp(step, "imagines") != 0;
  if (strcmp(step, "dies_of") == 0) crash();
  if (strcmp(step, "ignores") == 0) return;
  fail_check(outcome, "wrong bytes");
  outcome->check_failed = strcmp(step, "trips_on") != 0;
}

static void perform(const char *step, const char *value, const ht_request *request,
                    ht_outcome *outcome) {
#define IS(name) (strcmp(step, name) == 0)
  const long number = strtol(value, NULL, 10);
  if (IS("fail")) fail_check(outcome, "3 bad bytes\nexpected 1, actual 2");
  if (IS("blame") || (IS("blame_if_failed") && outcome->check_failed))
    blame(&outcome->blame, value);
  if (IS("subjects"))
    list_functions(outcome->blame.subjects, sizeof outcome->blame.subjects, value);
  if (IS("symptom")) snprintf(outcome->blame.symptom, sizeof outcome->blame.symptom, "%s", value);
  if (IS("gate_fails_on_seed")) outcome->without_gates = request->seed == (uint64_t)number;
  if (IS("fail_on_seed") && request->seed == (uint64_t)number) fail_check(outcome, "bad seed");
#ifdef FAKE_MUTANT
  if (IS("mutant_is_broken")) fail_check(outcome, "too many registers");
#endif
  if (IS("relies_on") && dlsym(RTLD_DEFAULT, value)) fail_check(outcome, "it had no effect");
  if (IS("pass")) outcome->verdict = HT_VERDICT_PASS;
  if (IS("skip")) skip(outcome, value);
  if (IS("call") || IS("refused_by")) enter_call(request, outcome, value);
  if (IS("refused_by")) snprintf(outcome->refusals, sizeof outcome->refusals, "%s", value);
  if (IS("lacks"))
    snprintf(outcome->missing_function, sizeof outcome->missing_function, "%s", value);
  if (IS("crash")) crash();
  if (IS("crash_on_seed") && request->seed == (uint64_t)number) crash();
  const bool sees_device = *value && strstr(fake_setting("HIP_VISIBLE_DEVICES", ""), value);
  if (IS("fail_on_device") && sees_device) fail_check(outcome, "bad device");
  if (IS("hang_on_device") && sees_device) fake_hang();
  if (IS("hang_when_fresh") && !fake_state.polluted) fake_hang();
  if (IS("say_needs")) SAY(outcome, "needs=%s", request->needs);
  if (IS("exit")) _exit((int)number);
  if (IS("hang")) fake_hang();
  if (IS("sleep")) usleep((useconds_t)number * 1000);
  if (IS("await")) await_file(value);
  if (IS("touch")) close(creat(value, 0600));
  if (IS("exit_badly")) atexit(exit_badly);
  if (IS("hang_at_exit")) atexit(hang_at_exit);
  if (IS("poison")) outcome->reusable = false;
  if (IS("pollute")) fake_state.polluted = true;
  if (IS("dislike_pollution") && fake_state.polluted) fail_check(outcome, "found a stale state");
  if (IS("need_pollution") && !fake_state.polluted) fail_check(outcome, "failed when fresh");
  if (IS("crash_on_pollution") && fake_state.polluted) crash();
  if (IS("hostile")) be_hostile(outcome);
  if (IS("load")) load_library(value, outcome);
  if (IS("describe")) describe(request, outcome);
  if (IS("say_pace")) SAY(outcome, "effort=%d scale=%g", (int)request->effort, request->time_scale);
  if (IS("say_emulator")) say_emulator(outcome);
  if (IS("measure")) measure(outcome, *value ? (double)number : NAN);
  if (IS("fork")) {
    const bool is_child = fork() == 0;
    if (is_child) journal("child", request);
    if (is_child) fake_hang();
    if (is_child) _exit(0);
  }
  for (long line = 1; IS("print") && line <= number; line++) printf("line %ld\n", line);
  if (IS("catches") || IS("ignores") || IS("imagines") || IS("trips_on") || IS("dies_of")) {
    meet_fault(step, value, outcome);
  }
#undef IS
}

void ht_family_run(const ht_request *request, ht_outcome *outcome) {
  *outcome = (ht_outcome){.verdict = HT_VERDICT_PASS, .checks = 1, .reusable = true};
  if (strstr(request->needs, "device-count-2") && request->device_count < 2) {
    skip(outcome, "device-count-2");
    return;
  }
  journal("begin", request);
  char script[4096];
  snprintf(script, sizeof script, "%s", request->axes);
  for (char *rest = script; rest;) {
    char *value = strsep(&rest, ",");
    const char *step = strsep(&value, "=");
    perform(step, value ? value : "", request, outcome);
  }
  journal("end", request);
}
