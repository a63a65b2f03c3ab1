#include "hiptest/common/sampling.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "hiptest/common/core/context.h"

enum { LEAST_SAMPLES = 3, STABLE_SAMPLES = 15, MOST_SAMPLES = 1000 };

// A batch is long enough to hide the timer's cost, and must fit a launch queue behind a gate.
static const size_t BATCHES[] = {1, 2, 5, 10, 20, 40, 100};
static const double SAMPLE_SECONDS = 0.004;
static const double WARM_UP_SHARE = 0.1;
static const double STABLE_UNCERTAINTY = 0.002;

// What the host takes part in varies from process to process, which no one run can see.
static const double DEVICE_TOLERANCE = 0.02;
static const double HOST_TOLERANCE = 0.25;

double ht_now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double quantile(const double *sorted, size_t count, double share) {
  const double place = fmin(fmax(share, 0), 1) * (double)(count - 1);
  const double below = sorted[(size_t)floor(place)];
  return below + (sorted[(size_t)ceil(place)] - below) * (place - floor(place));
}

// The median's interval comes from ranks, so it assumes nothing about the distribution.
static void summarize(ht_figure *figure, const double *sorted, size_t count) {
  const double reach = 0.98 / sqrt((double)count);
  figure->samples = (int)count;
  figure->seconds = quantile(sorted, count, 0.5);
  figure->spread =
      (quantile(sorted, count, 0.75) - quantile(sorted, count, 0.25)) / figure->seconds;
  figure->uncertainty =
      (quantile(sorted, count, 0.5 + reach) - quantile(sorted, count, 0.5 - reach)) / 2 /
      figure->seconds;
}

static void insert(double *sorted, size_t count, double sample) {
  for (; count > 0 && sorted[count - 1] > sample; count--) sorted[count] = sorted[count - 1];
  sorted[count] = sample;
}

static double time_each(ht_test *t, const ht_timer *timer, const ht_workload *workload,
                        size_t batch) {
  const double seconds = timer->time(t, timer->context, workload, batch);
  HT_EXPECT(seconds > 0, "%zu operations took %g s by the %s clock", batch, seconds, timer->name);
  return seconds / (double)batch;
}

// Lets clocks rise and caches fill. Returns the size of a batch.
static size_t warm_up(ht_test *t, const ht_timer *timer, const ht_workload *workload) {
  time_each(t, timer, workload, 1);
  const double end = ht_now() + timer->budget_seconds * WARM_UP_SHARE;
  size_t step = 0;
  while (ht_now() < end) {
    const double each = time_each(t, timer, workload, BATCHES[step]);
    for (step = 0; step + 1 < HT_COUNT(BATCHES) && each * (double)BATCHES[step] < SAMPLE_SECONDS;)
      step++;
  }
  return BATCHES[step];
}

static void report(ht_test *t, const ht_figure *figure) {
  ht_outcome *outcome = t->outcome;
  if (outcome->figure_count == HT_MAX_FIGURES)
    HT_CANNOT_RUN("a scenario can report %d figures at most", HT_MAX_FIGURES);
  outcome->figures[outcome->figure_count++] = *figure;
  if (figure->limit == 0) return;
  HT_EXPECT(figure->median <= figure->limit,
            "%s is %.5g %s, above the hardware's %.5g, so work was left out or the timing is wrong",
            figure->name, figure->median, figure->unit, figure->limit);
}

ht_figure ht_sample(ht_test *t, ht_timer timer, ht_workload workload) {
  ht_figure figure = {.limit = workload.limit,
                      .clock_mhz = timer.clock_mhz,
                      .tolerance = workload.is_device_bound ? DEVICE_TOLERANCE : HOST_TOLERANCE};
  snprintf(figure.name, sizeof figure.name, "%s", workload.name);
  snprintf(figure.unit, sizeof figure.unit, "%s", workload.unit);
  snprintf(figure.timer, sizeof figure.timer, "%s", timer.name);

  const size_t batch = warm_up(t, &timer, &workload);
  const double end = ht_now() + timer.budget_seconds * (double)ht_budget_from(t, 0, 1, 10);
  double *sorted = ht_alloc(t, MOST_SAMPLES, sizeof *sorted);
  for (size_t count = 1; count <= MOST_SAMPLES; count++) {
    insert(sorted, count - 1, time_each(t, &timer, &workload, batch));
    summarize(&figure, sorted, count);
    const bool is_stable = count >= STABLE_SAMPLES && count * batch >= workload.launches &&
                           figure.uncertainty <= STABLE_UNCERTAINTY;
    if (is_stable || (count >= LEAST_SAMPLES && ht_now() > end)) break;
  }
  figure.median =
      ht_is_rate(&figure) ? workload.work / figure.seconds : workload.work * figure.seconds;
  report(t, &figure);
  return figure;
}

static double time_on_host(ht_test *t, const void *context, const ht_workload *workload,
                           size_t batch) {
  (void)context;
  const double start = ht_now();
  for (size_t i = 0; i < batch; i++) HT_OK(workload->launch(workload->argument, NULL));
  return ht_now() - start;
}

ht_figure ht_measure_on_host(ht_test *t, ht_workload workload) {
  return ht_sample(t, (ht_timer){.name = "host", .budget_seconds = 0.2, .time = time_on_host},
                   workload);
}

void ht_flag_cliff(ht_test *t, double factor) {
  if (t->outcome->figure_count < 2) HT_CANNOT_RUN("a cliff lies between two figures");
  ht_figure *neighbour = &t->outcome->figures[t->outcome->figure_count - 1],
            *subject = neighbour - 1;
  const double at_best = subject->seconds / (1 + subject->uncertainty);
  const double at_worst = neighbour->seconds * (1 + neighbour->uncertainty);
  if (at_best > factor * at_worst) subject->cliff = subject->seconds / neighbour->seconds;
}
