#include "hiptest/runner/supervisor/history.h"

#include <stdlib.h>

void history_record(struct history *history, const struct job *job, const struct claim *claim) {
  if (job->action == ACTION_LIST_FAULTS || job->action == ACTION_PROBE_RTC) return;
  const bool is_scenario = job->action == ACTION_RUN;
  char **label = &history->recent_labels[history->job_count++ % HISTORY_LENGTH];
  free(*label);
  *label = copy_string(is_scenario ? job->target->label : "(the probe of capabilities)");
  if (!is_scenario) history->devices = UINT64_MAX;
  for (int i = 0; i < claim->count; i++) history->devices |= UINT64_C(1) << claim->devices[i];
  if (claim->count) history->last_device = claim->devices[0];
  if (job->library_id) {
    index_set(&history->library_ids, job->target->family->library, job->library_id);
  }
}

bool history_has_other_copy(const struct history *history, const struct job *job) {
  size_t loaded;
  return job->library_id &&
         index_find(&history->library_ids, job->target->family->library, &loaded) &&
         loaded != job->library_id;
}

void history_describe(const struct history *history, size_t count, struct text *description) {
  const size_t forgotten =
      history->job_count > HISTORY_LENGTH ? history->job_count - HISTORY_LENGTH : 0;
  if (forgotten) text_add(description, "\n  (%zu earlier)", forgotten);
  for (size_t i = forgotten; i < count; i++) {
    text_add(description, "\n  %s", history->recent_labels[i % HISTORY_LENGTH]);
  }
}

void history_clear(struct history *history) {
  for (size_t i = 0; i < HISTORY_LENGTH; i++) free(history->recent_labels[i]);
  index_free(&history->library_ids);
  *history = (struct history){0};
}
