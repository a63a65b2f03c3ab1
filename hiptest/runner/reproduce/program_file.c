#include "hiptest/runner/reproduce/program_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/cli/settings.h"

#define FIRST_WORDS "// Build: "
#define WRITTEN_BY "Written by hiptest "

enum { QUOTED_LINES = 2, MAX_OLD_MEBIBYTES = 64 };

// A backslash at the end of a line would make the next one a comment too, and so would its
// trigraph.
static void add_comment(struct text *head, const char *indent, const char *lines, size_t most) {
  for (; *lines && most; most--) {
    const size_t length = strcspn(lines, "\n");
    text_add(head, "// %s", indent);
    text_add_printable(head, lines, length);
    while (strchr(" \t", head->bytes[head->length - 1])) text_truncate(head, head->length - 1);
    text_add(head, "%s\n",
             ends_with(head->bytes, "\\") || ends_with(head->bytes, "?\?/") ? "." : "");
    lines += length + (lines[length] == '\n');
  }
}

static const ht_device_info *device_of(const struct reproduction *reproduction,
                                       const struct testbed *testbed) {
  const int device = reproduction->failure.device;
  return device >= 0 && device < testbed->probe.environment.device_count
             ? &testbed->probe.environment.devices[device]
             : NULL;
}

static void add_build_line(struct text *line, const struct reproduction *reproduction,
                           const struct testbed *testbed, const char *name) {
  const struct setup *setup = &testbed->manifest.setup;
  const char *program = text_string(&reproduction->program);
  const ht_device_info *device = device_of(reproduction, testbed);
  const char *architecture = device ? device->architecture : NULL;
  const bool is_nvidia = strcmp(setup->backend, "nvidia") == 0,
             is_amd = strcmp(setup->backend, "amd") == 0;
  const bool is_c = !ends_with(name, ".hip");
  if (is_nvidia) {
    text_add(line, "nvcc -std=c++17 -x cu -D__HIP_PLATFORM_NVIDIA__ -I\"$HIP_PATH/include\"");
  } else if (is_amd && is_c) {
    text_add(line,
             "cc -D__HIP_PLATFORM_AMD__ -I\"${ROCM_PATH:-/opt/rocm}/include\" "
             "-L\"${ROCM_PATH:-/opt/rocm}/lib\"");
  } else {
    text_add(line, "hipcc%s", is_c ? "" : " -std=c++17");
  }
  if (architecture && (is_nvidia || (is_amd && !is_c))) {
    SCOPED_TEXT option = {0};
    text_add(&option, "%s=%.*s", is_nvidia ? "-arch" : "--offload-arch",
             (int)strcspn(architecture, ":"), architecture);
    text_add_argument(line, option.bytes);
  }
  if (is_c && !is_nvidia && !ends_with(name, ".c")) text_add(line, " -x c");
  SCOPED_TEXT source = {0};
  text_add(&source, "%s%s", *name == '-' || *name == '@' ? "./" : "", name);
  text_add_argument(line, source.bytes);
  text_add(line, " -o %s", strcmp(name, "bug") == 0 ? "bug.out" : "bug");
  if (strstr(program, "<hip/hip_runtime"))
    text_add(line, is_nvidia ? " -lcuda" : is_amd && is_c ? " -lamdhip64" : "");
  if (strstr(program, "<hip/hiprtc.h>")) text_add(line, is_nvidia ? " -lnvrtc" : " -lhiprtc");
  if (strstr(program, "<thread>") || strstr(program, "<pthread.h>")) text_add(line, " -lpthread");
}

static void describe_machine(struct text *facts, const struct reproduction *reproduction,
                             const struct testbed *testbed) {
  const struct setup *setup = &testbed->manifest.setup;
  const ht_environment *environment = &testbed->probe.environment;
  const ht_device_info *device = device_of(reproduction, testbed);
  if (device) {
    text_add(facts, "Device: %s (%s)%s\n", device->name, device->architecture,
             probe_is_emulated(&testbed->probe) ? ", on an emulator"
             : setup_is_reference(setup)        ? ", which is no GPU"
                                                : "");
    text_add(facts, "Runtime: %s, version %s, driver %s\n", base_name(testbed->probe.runtime_path),
             environment->runtime_version, environment->driver_version);
  }
  if (setup->rtc_version) text_add(facts, "hiprtc: %s\n", setup->rtc_version);
  text_add(facts, "Headers: HIP %s, backend %s\n", or_empty(setup->hip_version), setup->backend);
}

static void add_head(struct text *head, const struct reproduction *reproduction,
                     const struct testbed *testbed, const char *name) {
  const struct attempt *failure = &reproduction->failure;
  SCOPED_TEXT facts = {0};
  text_add(&facts, "Build: ");
  add_build_line(&facts, reproduction, testbed, name);
  text_add(&facts,
           "\nIt exits with 1 if it meets the bug, with 0 if it does not, and with 2 if it cannot "
           "set up.\n\n");
  text_add(&facts, "Bug: %s, %s\n", text_string(&failure->blame.call),
           text_string(&failure->blame.symptom));
  describe_machine(&facts, reproduction, testbed);
  struct options options = *testbed->options;
  options.program = "hiptest";
  char *command = rerun_command(&options, "run", reproduction->target->label, reproduction->seed);
  text_add(&facts, WRITTEN_BY "%s, from this failure:\n  %s",
           or_empty(testbed->manifest.setup.version), command);
  free(command);
  add_comment(head, "", facts.bytes, SIZE_MAX);
  add_comment(head, "  ", text_string(&failure->message),
              strstr(text_string(&failure->message), "\n#include") ? 1 : QUOTED_LINES);
}

static char *path_for(const struct reproduction *reproduction, const char *wanted) {
  if (!reproduction->has_kernel || ends_with(wanted, ".hip")) return copy_string(wanted);
  return format_string("%.*s.hip", (int)strlen(wanted) - (ends_with(wanted, ".c") ? 2 : 0), wanted);
}

// The user has named only the file that is wanted, and so has offered no other.
static bool may_replace(const char *path, const char *wanted, struct text *error) {
  SCOPED_TEXT old = {0};
  SCOPED_TEXT ignored = {0};
  if (strcmp(path, wanted) == 0 || access(path, F_OK) != 0) return true;
  const bool is_ours = read_file(path, MAX_OLD_MEBIBYTES, &old, &ignored) &&
                       starts_with(text_string(&old), FIRST_WORDS) && strstr(old.bytes, WRITTEN_BY);
  return is_ours ||
         FAIL(error,
              "the program has a kernel, and %s holds something else. Give --out another name",
              path);
}

char *save_program(const struct reproduction *reproduction, const struct testbed *testbed,
                   const char *wanted, struct text *error) {
  char *path = path_for(reproduction, wanted), *folder = parent_folder(path);
  bool is_saved = may_replace(path, wanted, error) && make_folders(folder, error);
  if (is_saved) {
    struct output output;
    output_open(&output, folder, base_name(path));
    add_head(&output.pending, reproduction, testbed, base_name(path));
    text_add(&output.pending, "%s", text_string(&reproduction->program));
    is_saved = output_commit(&output, error);
  }
  free(folder);
  if (!is_saved) free(path);
  return is_saved ? path : NULL;
}
