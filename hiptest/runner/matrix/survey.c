#include "hiptest/runner/matrix/survey.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/testbed/progress.h"

static void keep_attempt(struct job *job, struct attempt *attempt) {
  struct sighting *sighting = (struct sighting *)job;
  attempt_move(&sighting->attempt, attempt);
  ((struct progress *)job->owner)->done++;
}

static int compare_sightings(const void *left, const void *right) {
  const struct sighting *a = left, *b = right;
  if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
  return (a->attempt.seconds > b->attempt.seconds) - (a->attempt.seconds < b->attempt.seconds);
}

static void add_sightings(struct survey *survey, const struct testbed *testbed) {
  const struct selection *selection = &testbed->selection;
  survey->sightings = allocate(selection->count, sizeof *survey->sightings);
  size_t place = 0;
  for (size_t i = 0; i < selection->count; i++) {
    const struct target *target = selection->targets[i];
    if (i > 0 && selection->targets[i - 1]->family != target->family) place = 0;
    const struct expectation *known = testbed_expectation(testbed, target);
    if (target->incompatible || (known && known->status != STATUS_FLAKY)) continue;
    struct job job = job_for(target, &testbed->manifest.setup, testbed->options);
    job.fault = NULL;
    job.finished = keep_attempt;
    survey->sightings[survey->count++] =
        (struct sighting){.job = job,
                          .attempt.status = STATUS_NOT_RUN,
                          .rank = target_has_tag(target, "smoke") ? 0 : ++place};
  }
}

static void report_failures(const struct survey *survey, const struct testbed *testbed,
                            struct words *problems) {
  for (size_t i = 0; i < survey->count; i++) {
    const struct target *target = survey->sightings[i].job.target;
    const struct attempt *attempt = &survey->sightings[i].attempt;
    if (attempt->status == STATUS_PASS || attempt->status == STATUS_SKIP ||
        testbed_expectation(testbed, target)) {
      continue;
    }
    const char *message = text_string(&attempt->message);
    words_adopt(problems, format_string("%s does not pass with no fault: %.*s", target->label,
                                        (int)strcspn(message, "\n"), message));
  }
}

void survey_take(struct survey *survey, struct testbed *testbed, struct words *problems) {
  add_sightings(survey, testbed);
  struct progress progress;
  progress_start(&progress, survey->count, (double)survey->count);
  for (size_t i = 0; i < survey->count; i++) {
    survey->sightings[i].job.owner = &progress;
    pool_submit(testbed->pool, &survey->sightings[i].job);
  }
  progress_await(&progress, &testbed->supervisor);
  if (was_interrupted()) {
    pool_cancel(testbed->pool, NULL);
    return;
  }
  report_failures(survey, testbed, problems);
  qsort(survey->sightings, survey->count, sizeof *survey->sightings, compare_sightings);
}

void survey_free(struct survey *survey) {
  for (size_t i = 0; i < survey->count; i++) attempt_free(&survey->sightings[i].attempt);
  free(survey->sightings);
}
