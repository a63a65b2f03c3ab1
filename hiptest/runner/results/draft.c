#include "hiptest/runner/results/draft.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"

enum { MAX_REASON_LENGTH = 160 };

bool check_draft_path(const char *path, struct text *error) {
  struct stat status;
  if (lstat(path, &status) == 0 && (status.st_size > 0 || !S_ISREG(status.st_mode))) {
    return FAIL(error, "%s exists, and a draft would replace it; name a new file", path);
  }
  char *folder = parent_folder(path);
  const int cause = access(folder, W_OK) == 0 ? 0 : errno;
  free(folder);
  return !cause || FAIL(error, "cannot write %s: %s", path, strerror(cause));
}

static void add_header(struct text *draft, const struct report *report,
                       const struct platform *host) {
  text_add(draft, "# A draft. Replace each reason with the cause, or with a link to its report.\n");
  text_add(draft, "backend: %s\n", or_empty(member_string(report->environment, "backend")));
  if (host->emulated) text_add(draft, "emulated: yes\n");
  if (host->architectures.count) {
    text_add(draft, "# To narrow the file to where it was drafted:\n# architecture: ");
    text_add_words(draft, &host->architectures, " ");
    text_add(draft, "\n# runtime: %s\n", host->runtime_version);
  }
  const char *rtc_version = member_string(report->environment, "hiprtc_version");
  if (rtc_version) text_add(draft, "# For a file of hiprtc's bugs:\n# hiprtc: %s\n", rtc_version);
  text_add(draft, "\n");
}

bool write_draft(const struct report *report, const struct platform *host, const char *path,
                 struct text *error) {
  struct output output;
  output_open(&output, NULL, path);
  struct text *draft = &output.pending;
  add_header(draft, report, host);
  for (size_t i = 0; i < report->count; i++) {
    const struct result *result = &report->results[i];
    if (!status_is_failure(result->observed) || result->breaks_requirement) continue;
    const char *message = or_empty(result->message);
    const size_t length = strcspn(message, "\n");
    text_add(draft, "%s %s unexplained: ", result->label, status_name(result->observed));
    text_add_printable(draft, message, length < MAX_REASON_LENGTH ? length : MAX_REASON_LENGTH);
    text_add(draft, "\n");
    output_spill(&output);
  }
  return output_commit(&output, error);
}
