#include "hiptest/runner/testbed/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/results/console.h"

static const double refresh_interval = 0.1;

void progress_start(struct progress *progress, size_t total, double total_work) {
  *progress = (struct progress){
      .on_terminal = isatty(STDOUT_FILENO) && strcmp(or_empty(getenv("TERM")), "dumb") != 0,
      .total = total,
      .total_work = total_work,
      .started = monotonic_seconds(),
  };
}

void progress_erase(struct progress *progress) {
  if (progress->line_is_drawn) fputs("\r\033[K", stdout);
  progress->line_is_drawn = false;
}

void progress_add_result(struct progress *progress, const struct result *result) {
  const bool expected = status_is_expected(result->status);
  progress->done++;
  progress->unexpected += !expected;
  if (progress->is_silent || (progress->on_terminal && expected && !result->figure_count)) return;
  progress_erase(progress);
  print_result_line(result);
  print_figures(result);
}

static void draw_line(struct progress *progress, double elapsed) {
  progress_erase(progress);
  printf("[%zu/%zu]", progress->done, progress->total);
  if (progress->unexpected) printf(" %zu not as expected,", progress->unexpected);
  if (progress->done_work > 0) {
    double left = elapsed * (progress->total_work / progress->done_work - 1);
    const double allowed = progress->deadline - progress->started - elapsed;
    if (progress->deadline > 0 && allowed < left) left = allowed;
    const long seconds = left > 0 ? (long)left + 1 : 0;
    printf(" about %ld:%02ld left", seconds / 60, seconds % 60);
  }
  progress->line_is_drawn = true;
}

void progress_tick(struct progress *progress) {
  const double now = monotonic_seconds();
  if (now < progress->last_shown + refresh_interval) return;
  progress->last_shown = now;
  if (progress->on_terminal && !progress->is_silent) draw_line(progress, now - progress->started);
  fflush(stdout);
}

void progress_await(struct progress *progress, struct supervisor *supervisor) {
  const double tick_seconds = 0.1;
  while (progress->done < progress->total && !was_interrupted()) {
    supervisor_step(supervisor, tick_seconds, NULL, 0);
    progress->done_work = (double)progress->done;
    progress_tick(progress);
  }
  progress_erase(progress);
}
