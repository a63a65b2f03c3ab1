#include "hiptest/runner/commands/json_output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

FILE *begin_json_output(struct text *error) {
  const int own = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  FILE *file = own >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 ? fdopen(own, "w") : NULL;
  if (!file) text_add(error, "cannot use standard output: %s", strerror(errno));
  return file;
}

bool finish_json_output(FILE *file, const json_t *document, struct text *error) {
  const bool written =
      !document || (json_dumpf(document, file, JSON_INDENT(1)) == 0 && fputc('\n', file) != EOF);
  return (fclose(file) == 0 && written) ||
         FAIL(error, "cannot write the JSON: %s", strerror(errno));
}
