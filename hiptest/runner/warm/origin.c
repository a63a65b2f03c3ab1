#include "hiptest/runner/warm/origin.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/warm/identity.h"

enum { MAX_MEBIBYTES = 4, MAX_ANCESTORS = 64 };

// As for third_party/host/probe, HIPTEST_SYSROOT lets tests describe another machine.
static const char *machine_root(void) {
  return or_empty(getenv("HIPTEST_SYSROOT"));
}

// Lines are ID:CONTROLLERS:PATH. Only the unified tree and that of `devices` can hide a GPU.
static uint64_t hash_control_groups(uint64_t hash) {
  SCOPED_TEXT path = {0};
  SCOPED_TEXT content = {0};
  SCOPED_TEXT ignored = {0};
  text_add(&path, "%s/proc/self/cgroup", machine_root());
  read_file(path.bytes, MAX_MEBIBYTES, &content, &ignored);
  SCOPED_WORDS lines = {0};
  words_split(&lines, text_string(&content), "\n");
  for (size_t i = 0; i < lines.count; i++) {
    char *group = lines.items[i];
    strsep(&group, ":");
    const char *controllers = strsep(&group, ":");
    if (!group || (*controllers && !list_has(controllers, "devices"))) continue;
    // systemd gives each terminal a group, and Bazel's server stays in that of the first.
    hash = hash_string(starts_with(group, "/user.slice/") ? "/user.slice" : group, hash);
  }
  return hash;
}

// A control group answers access() as it would open(), which would wake the driver.
static uint64_t hash_gpu_nodes(const char *pattern, uint64_t hash) {
  SCOPED_WORDS nodes = {0};
  list_matches(machine_root(), pattern, &nodes);
  for (size_t i = 0; i < nodes.count; i++) {
    struct stat status;
    if (stat(nodes.items[i], &status) != 0) continue;
    if (access(nodes.items[i], R_OK) != 0 && errno == EPERM) continue;
    hash = hash_string(base_name(nodes.items[i]), hash);
    hash = hash_bytes(&status.st_rdev, sizeof status.st_rdev, hash);
  }
  return hash;
}

uint64_t own_container(void) {
  static const char *const places[] = {"/", "/usr", "/proc/self/ns/cgroup"};
  uint64_t hash = hash_control_groups(0);
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    // Some kernels number a namespace's file anew for each process, but not the text of its link.
    char link[64] = "";
    const bool is_link = readlink(places[i], link, sizeof link - 1) > 0;
    char *identity = is_link ? NULL : file_identity(places[i]);
    hash = hash_string(is_link ? link : or_empty(identity), hash);
    free(identity);
  }
  return hash;
}

uint64_t own_confinement(void) {
  static const char *const gpus[] = {"dev/nvidia[0-9]*", "dev/nvidia-caps/*", "dev/dri/render*"};
  uint64_t hash = own_container();
  for (size_t i = 0; i < COUNT_OF(gpus); i++) hash = hash_gpu_nodes(gpus[i], hash);
  return hash;
}

// Leaves `content` empty for a process that is gone, or is another user's.
static void read_process_file(pid_t process, const char *name, struct text *content) {
  SCOPED_TEXT path = {0};
  SCOPED_TEXT ignored = {0};
  text_add(&path, "/proc/%d/%s", (int)process, name);
  read_file(text_string(&path), MAX_MEBIBYTES, content, &ignored);
}

// The file starts with "ID (NAME) STATE PARENT".
static pid_t parent_of(pid_t process) {
  SCOPED_TEXT status = {0};
  read_process_file(process, "stat", &status);
  const char *rest = strrchr(text_string(&status), ')');
  return rest && strlen(rest) > strlen(") S ") ? (pid_t)strtol(rest + strlen(") S "), NULL, 10) : 0;
}

// Goes up from the process, through a file of strings that each has, to the first string that is
// wanted. Returns it, inside `strings`, or null.
static const char *find_in_ancestors(pid_t process, const char *file,
                                     bool (*is_wanted)(const char *), struct text *strings) {
  for (int i = 0; i < MAX_ANCESTORS && process > 0; i++, process = parent_of(process)) {
    text_free(strings);
    read_process_file(process, file, strings);
    for (size_t at = 0; at < strings->length; at += strlen(strings->bytes + at) + 1) {
      if (is_wanted(strings->bytes + at)) return strings->bytes + at;
    }
  }
  return NULL;
}

static bool is_job_id(const char *entry) {
  static const char *const names[] = {"SLURM_JOB_ID=", "PBS_JOBID=", "LSB_JOBID=", "FLUX_JOB_ID="};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    if (starts_with(entry, names[i])) return true;
  }
  return false;
}

uint64_t scheduler_job(pid_t process) {
  SCOPED_TEXT variables = {0};
  const char *entry = find_in_ancestors(process, "environ", is_job_id, &variables);
  return entry ? hash_string(entry, 0) : 0;
}

static bool is_bazels_script(const char *argument) {
  return ends_with(argument, "/tools/test/test-setup.sh");
}

// Bazel's script gets the command to run as its arguments. A wrapper shows there even if it has
// since replaced itself with the test.
bool is_run_under_another_program(void) {
  const char *test = getenv("TEST_BINARY");
  SCOPED_TEXT arguments = {0};
  const char *script =
      test ? find_in_ancestors(getppid(), "cmdline", is_bazels_script, &arguments) : NULL;
  if (!script) return false;
  const char *command = script + strlen(script) + 1;
  return command < arguments.bytes + arguments.length &&
         strcmp(base_name(command), base_name(test)) != 0;
}
