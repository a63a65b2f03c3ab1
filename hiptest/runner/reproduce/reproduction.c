#include "hiptest/runner/reproduce/reproduction.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/cli/settings.h"

enum { SEARCH_SECONDS = 120, REPLAY_SECONDS = 10, MAX_STEPS = 1000, MAX_PROGRAM_MEBIBYTES = 64 };

static bool make_folder(struct reproduction *reproduction, struct text *error) {
  const char *temporary = getenv("TMPDIR");
  char *folder =
      path_under(temporary && *temporary ? temporary : "/tmp", "hiptest-reproduce-XXXXXX");
  if (mkdtemp(folder)) {
    reproduction->folder = absolute_path(folder);
  } else {
    text_add(error, "cannot make the folder %s: %s", folder, strerror(errno));
  }
  free(folder);
  return reproduction->folder;
}

// With repeats, the first seed that goes wrong serves.
static int record(struct reproduction *reproduction, struct testbed *testbed, struct job *job,
                  struct text *error) {
  struct attempt *failure = &reproduction->failure;
  const uint64_t first_seed = job->seed;
  for (uint64_t i = 0; i < testbed->options->repeat; i++) {
    reproduction->seed = job->seed = first_seed + i;
    attempt_free(failure);
    pool_run(testbed->pool, job, failure);
    if (failure->status != STATUS_PASS) break;
  }
  if (status_is_failure(failure->status)) return EXIT_AS_EXPECTED;
  const char *label = reproduction->target->label, *message = text_string(&failure->message);
  if (failure->status == STATUS_NOT_RUN) {
    text_add(error, "%s did not run: %s", label, message);
    return EXIT_WRONG_CALL;
  }
  if (failure->status == STATUS_SKIP) {
    text_add(error, "%s is skipped, so there is nothing to reproduce: %s", label, message);
  } else {
    text_add(error,
             "%s passed, so there is nothing to reproduce. Give the options of the run in which it "
             "failed, or --repeat if it fails only now and then",
             label);
  }
  return EXIT_NOTHING_CHECKED;
}

static bool take_program(struct reproduction *reproduction) {
  SCOPED_WORDS paths = {0};
  list_matches(reproduction->folder, "program.*", &paths);
  SCOPED_TEXT ignored = {0};
  reproduction->has_kernel = paths.count && ends_with(paths.items[0], ".hip");
  return paths.count &&
         read_file(paths.items[0], MAX_PROGRAM_MEBIBYTES, &reproduction->program, &ignored);
}

// A scenario may put a whole program of its own in its message, as the random programs do.
static bool take_quoted_program(struct reproduction *reproduction) {
  const char *begin = strstr(text_string(&reproduction->failure.message), "\n#include <hip/");
  const char *main_function = begin ? strstr(begin, "\nint main(") : NULL;
  const char *end = main_function ? strstr(main_function, "\n}") : NULL;
  if (!end) return false;
  text_add(&reproduction->program, "%.*s\n}\n", (int)(end - begin - 1), begin + 1);
  reproduction->has_kernel = strstr(reproduction->program.bytes, "__global__");
  return true;
}

static bool goes_wrong_alike(const struct attempt *first, const struct attempt *replay) {
  if (first->status == STATUS_FAIL) return replay->status == STATUS_FAIL && replay->check_failed;
  return replay->status == first->status &&
         strcmp(text_string(&replay->calls), text_string(&first->calls)) == 0;
}

static bool search(struct reproduction *reproduction, struct testbed *testbed, struct job *job,
                   struct text *problem) {
  const double scale = testbed->manifest.setup.time_scale;
  const double deadline = monotonic_seconds() + SEARCH_SECONDS * scale;
  // A replay of very many calls takes about as long as their recording did.
  const struct attempt *failure = &reproduction->failure;
  const double longest =
      REPLAY_SECONDS * scale + (failure->status == STATUS_FAIL ? 2 * failure->seconds : 0);
  if (job->timeout > longest) job->timeout = longest;
  SCOPED_TEXT verdicts = {0};
  text_add(&verdicts, "y");
  while (verdicts.length < MAX_STEPS && !was_interrupted()) {
    const bool is_last = monotonic_seconds() > deadline;
    if (is_last) text_add(&verdicts, ".");
    job->reproduction.verdicts = verdicts.bytes;
    SCOPED_ATTEMPT replay = {0};
    pool_run(testbed->pool, job, &replay);
    if (take_program(reproduction)) return true;
    const bool gives_up = replay.status == STATUS_SKIP && replay.message.length;
    if (gives_up || is_last || replay.status == STATUS_NOT_RUN)
      return FAIL(problem, "%s", text_string(&replay.message));
    text_add(&verdicts, goes_wrong_alike(failure, &replay) ? "y" : "n");
  }
  return FAIL(problem, was_interrupted() ? "the search was interrupted" : "the search did not end");
}

int find_program(struct reproduction *reproduction, struct testbed *testbed, struct text *error) {
  if (!make_folder(reproduction, error)) return EXIT_WRONG_CALL;
  const struct setup *setup = &testbed->manifest.setup;
  struct job job = job_for(reproduction->target, setup, testbed->options);
  job.isolate = true;
  job.rerun_alone = false;
  job.reproduction = (ht_reproduction){reproduction->folder, "", setup->sources};
  const int status = record(reproduction, testbed, &job, error);
  if (status != EXIT_AS_EXPECTED) return status;
  const struct attempt *failure = &reproduction->failure;
  SCOPED_TEXT problem = {0};
  if (failure->missing_function.length) {
    text_add(&problem, "the runtime lacks %s, so no program that calls it would link",
             failure->missing_function.bytes);
  } else if (take_quoted_program(reproduction) || search(reproduction, testbed, &job, &problem)) {
    return EXIT_AS_EXPECTED;
  }
  text_add(error, "cannot make a program for %s: %s.\nIt went wrong like this:\n%s",
           reproduction->target->label, text_string(&problem), text_string(&failure->message));
  if (failure->blame.last_calls.length)
    text_add(error, "\nIts last calls:\n%s", failure->blame.last_calls.bytes);
  return EXIT_NOT_AS_EXPECTED;
}

void reproduction_free(struct reproduction *reproduction) {
  if (reproduction->folder) remove_tree(reproduction->folder);
  free(reproduction->folder);
  attempt_free(&reproduction->failure);
  text_free(&reproduction->program);
}
