#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "hiptest/support/program/machine.h"

static void append(transcript *to, const char *text) {
  const size_t length = strlen(text);
  to->is_cut_short |= to->length + length >= TRANSCRIPT_SIZE;
  if (to->is_cut_short) return;
  memcpy(to->calls + to->length, text, length + 1);
  to->length += length;
}

void write_line(machine *m, const char *format, ...) {
  if (has_failed(m) || m->log.is_cut_short) return;
  char line[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  append(&m->log, "  ");
  append(&m->log, line);
  append(&m->log, strchr("{}", line[strlen(line) - 1]) ? "\n" : ";\n");
}

void judge(machine *m, const char *call, hipError_t status) {
  if (status == hipSuccess || has_failed(m)) return;
  snprintf(m->log.problem, sizeof m->log.problem, "%.*s returned %s", (int)strcspn(call, "("), call,
           ht_status_name(status));
}

void hand_in_log(machine *m) {
  transcript *out = m->world->out;
  append(out, m->log.calls);
  m->log.is_cut_short = out->is_cut_short |= m->log.is_cut_short;
  if (!*out->problem) memcpy(out->problem, m->log.problem, sizeof out->problem);
  m->log.calls[m->log.length = 0] = '\0';
}
