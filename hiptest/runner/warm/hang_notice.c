#include "hiptest/runner/warm/hang_notice.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/warm/endpoint.h"
#include "hiptest/runner/warm/identity.h"

enum { VALID_SECONDS = 300, MAX_NOTICE_MEBIBYTES = 1 };

static bool find_notice(struct text *path, bool create_folder) {
  SCOPED_ENDPOINT endpoint = {0};
  SCOPED_TEXT ignored = {0};
  if (!endpoint_open(&endpoint, create_folder, &ignored)) return false;
  text_add(path, "%s" HANG_SUFFIX, endpoint.path);
  return true;
}

// The notice's first line, which says what it is about.
static void add_heading(struct text *heading, const struct setup *setup) {
  SCOPED_WORDS variables = {0};
  list_scenario_variables(&variables);
  uint64_t hash = stamp_job(setup, &variables, &(struct job){.action = ACTION_PROBE});
  hash = hash_bytes(&setup->time_scale, sizeof setup->time_scale, hash);
  for (size_t i = 0; i < variables.count; i++) {
    hash = hash_string(variables.items[i], hash);
  }
  text_add(heading, "%016" PRIx64 "\n", hash);
}

void hang_notice_post(const struct setup *setup, const char *hang) {
  SCOPED_TEXT path = {0};
  if (!find_notice(&path, true)) return;
  struct output output;
  output_open(&output, NULL, text_string(&path));
  add_heading(&output.pending, setup);
  text_add(&output.pending, "%s", hang);
  SCOPED_TEXT ignored = {0};
  output_commit(&output, &ignored);
}

bool hang_notice_read(const struct setup *setup, struct text *message) {
  SCOPED_TEXT path = {0};
  struct stat status;
  if (!find_notice(&path, false) || stat(text_string(&path), &status) != 0) return false;
  const long age = labs(time(NULL) - status.st_mtime);
  SCOPED_TEXT heading = {0};
  add_heading(&heading, setup);
  SCOPED_TEXT notice = {0};
  SCOPED_TEXT ignored = {0};
  if (age > VALID_SECONDS ||
      !read_file(text_string(&path), MAX_NOTICE_MEBIBYTES, &notice, &ignored) ||
      !starts_with(text_string(&notice), text_string(&heading))) {
    return false;
  }
  text_add(&notice, "\nA test found that %ld s ago. To try again at once, remove %s.", age,
           text_string(&path));
  text_add_printable(message, text_string(&notice) + heading.length, SIZE_MAX);
  return true;
}
