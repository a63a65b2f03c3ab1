#include "hiptest/common/core/failure.h"

#include <stdio.h>

#include "hiptest/common/api/last_call.h"
#include "hiptest/common/api/routing.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/journal/journal.h"

ht_clue ht_clue_about(ht_clue_kind kind, const char *text) {
  ht_clue clue = {.kind = kind};
  ht_append(clue.text, sizeof clue.text, "%s", text);
  return clue;
}

ht_clue ht_clue_about_status(const char *text, int status, const int *permitted, size_t count) {
  ht_clue clue = ht_clue_about(HT_CLUE_STATUS, text);
  clue.got = (uint64_t)status;
  for (size_t i = 0; i < count && i < HT_MAX_PERMITTED; i++)
    clue.permitted[clue.permitted_count++] = permitted[i];
  return clue;
}

ht_clue ht_clue_about_bytes(const char *text, uint64_t address, const void *actual,
                            const void *expected, size_t size) {
  const uint8_t *got = actual, *due = expected;
  size_t first = 0;
  while (first < size && got[first] == due[first]) first++;
  ht_clue clue = ht_clue_about(first < size ? HT_CLUE_MEMORY : HT_CLUE_WORDS, text);
  if (first == size) return clue;
  clue.address = address + first;
  clue.size = 1;
  clue.got = got[first];
  clue.due = due[first];
  return clue;
}

static void describe_place(ht_site site, char *message, size_t size) {
  const char *file = strncmp(site.file, "./", 2) == 0 ? site.file + 2 : site.file;
  ht_append(message, size, "%s:%d: ", file, site.line);
  const ht_frame *frame = ht_current_frame();
  if (frame && (*frame->variant || *frame->subcase)) {
    ht_append(message, size, "[%s%s%s] ", frame->variant,
              *frame->variant && *frame->subcase ? ", " : "", frame->subcase);
  }
}

// A benchmark keeps no journal.
static void blame_last_call(const ht_clue *clue, ht_blame *blame) {
  const bool is_about_status = clue->kind == HT_CLUE_STATUS;
  ht_append(blame->call, sizeof blame->call, "%s",
            clue->kind == HT_CLUE_ABSENT ? clue->text
            : is_about_status            ? ht_last_call()
                                         : ht_last_scenario_call());
  if (ht_function_at(blame->call) == HT_FUNCTION_COUNT) *blame->call = '\0';
  ht_append(blame->suspects, sizeof blame->suspects, "%s", blame->call);
  ht_append(blame->symptom, sizeof blame->symptom, "%s",
            clue->kind == HT_CLUE_ABSENT ? "absent"
            : is_about_status            ? "refused"
                                         : "wrong-data");
}

bool ht_is_refusal_of_valid_call(const ht_clue *clue) {
  return clue->kind == HT_CLUE_STATUS && clue->permitted_count == 1 && !clue->permitted[0];
}

static const char *subject_of(const ht_test *t, const ht_clue *clue, bool by_check) {
  const ht_frame *frame = ht_current_frame();
  if (clue->kind == HT_CLUE_ABSENT) return "";
  if (frame && frame->blamed) return frame->blamed;
  return ht_is_refusal_of_valid_call(clue) || (!by_check && clue->kind == HT_CLUE_STATUS)
             ? ""
             : t->subject;
}

// Only the first failure stands, so the others need no blame.
void ht_record_failure(ht_site site, ht_clue *clue, bool by_check, const char *format,
                       va_list arguments) {
  ht_test *t = site.t;
  char words[HT_MESSAGE_SIZE], message[HT_MESSAGE_SIZE] = "";
  vsnprintf(words, sizeof words, format, arguments);
  ht_append(clue->words, sizeof clue->words, "%s", words);
  static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&one_at_a_time);
  pthread_mutex_lock(&t->lock);
  ht_blame *blame = &t->outcome->blame;
  const bool is_first = t->outcome->verdict != HT_VERDICT_FAIL;
  const char *call =
      is_first ? ht_journal_explain(clue, subject_of(t, clue, by_check), blame) : NULL;
  if (is_first && !*blame->symptom) blame_last_call(clue, blame);
  const char *on_device = ht_function_at(blame->call) == HT_FUNCTION_COUNT ? blame->call : "";
  pthread_mutex_unlock(&t->lock);
  describe_place(site, message, sizeof message);
  if (clue->kind == HT_CLUE_STATUS) {
    ht_append(message, sizeof message, "%s%s\n  %s",
              by_check ? "" : "set-up failed: ", call ? call : clue->text, words);
  } else {
    ht_append(message, sizeof message, "%s", words);
    if (call)
      ht_append(message, sizeof message, "\n  the call: %s%s%s", on_device,
                *on_device ? ", in " : "", call);
  }
  ht_conclude(t, HT_VERDICT_FAIL, by_check, message);
  pthread_mutex_unlock(&one_at_a_time);
}

void ht_fail_with(ht_site site, ht_clue *clue, bool by_check, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ht_record_failure(site, clue, by_check, format, arguments);
  va_end(arguments);
  ht_leave();
}

void ht_blame_by_message(ht_test *t) {
  ht_blame *blame = &t->outcome->blame;
  const char *message = t->outcome->message;
  for (const char *at = message; !*blame->call && (at = strstr(at, "hip")); at++) {
    const ht_function function = ht_function_at(at);
    if (function == HT_FUNCTION_COUNT) continue;
    ht_append(blame->call, sizeof blame->call, "%s", HT_FUNCTION_NAMES[function]);
    ht_append(blame->suspects, sizeof blame->suspects, "%s", blame->call);
    if (!*blame->symptom) ht_append(blame->symptom, sizeof blame->symptom, "refused");
  }
}
