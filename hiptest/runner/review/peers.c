#include "hiptest/runner/review/peers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/review/sample.h"

enum { LEAST_PEERS = 3 };

// In median distances from the median. Normal noise passes it once in a million figures.
static const double spreads_allowed = 7;

const json_t *environment_of_host(const struct report *report, const char *host) {
  const json_t *hosts = json_object_get(report->environment, "hosts");
  return hosts ? json_object_get(hosts, host) : report->environment;
}

static const char *model_at(const json_t *environment, const char *bus_id) {
  const json_t *devices = json_object_get(environment, "devices");
  size_t at = json_array_size(devices);
  while (at > 1 &&
         strcmp(or_empty(member_string(json_array_get(devices, at - 1), "bus_id")), bus_id) != 0)
    at--;
  return or_empty(member_string(json_array_get(devices, at - 1), "name"));
}

static size_t unit_of(struct units *units, const struct report *report,
                      const struct result *result) {
  size_t position = units->count;
  if (index_find(&units->by_place, result->place, &position)) return position;
  index_set(&units->by_place, result->place, position);
  units->items = make_room(units->items, units->count++, sizeof *units->items);
  const char *end = strrchr(result->place, '\n');
  struct unit *unit = &units->items[position];
  *unit = (struct unit){.host = must_have(strndup(result->place, (size_t)(end - result->place))),
                        .bus_id = copy_string(end + 1),
                        .ordinal = result->has_no_ordinal ? -1 : result->device};
  unit->model = model_at(environment_of_host(report, unit->host), unit->bus_id);
  return position;
}

// The results of one target, and the unit of each.
struct peers {
  const struct result *results;
  struct unit **units;
  size_t count;
};

static void note(struct unit *unit, enum oddity oddity, const struct result *result) {
  const struct result **example = &unit->odd[oddity].example;
  unit->odd[oddity].count++;
  if (!*example || (result->cause && result->cause < (*example)->cause)) *example = result;
}

// In a tie, what is as expected counts as usual.
static void compare_statuses(const struct peers *peers) {
  const struct tally tally = tally_results(peers->results, peers->count);
  const size_t passes = tally.by_status[STATUS_PASS], skips = tally.by_status[STATUS_SKIP];
  for (size_t i = 0; i < peers->count; i++) {
    const struct result *result = &peers->results[i];
    if (!status_is_expected(result->status) && 2 * tally.unexpected <= peers->count)
      note(peers->units[i], ODD_FAILURE, result);
    if (result->status == STATUS_SKIP && passes >= skips) note(peers->units[i], ODD_SKIP, result);
  }
}

static int by_value(const void *left, const void *right) {
  const double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static double median_of(double *values, size_t count) {
  qsort(values, count, sizeof *values, by_value);
  return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

// An emulator's figures say nothing of a device.
static const ht_figure *figure_like(const struct peers *peers, size_t i, const char *model,
                                    const ht_figure *like) {
  const struct result *result = &peers->results[i];
  if (result->status != STATUS_PASS || result->emulated ||
      strcmp(peers->units[i]->model, model) != 0)
    return NULL;
  for (size_t k = 0; k < result->figure_count; k++) {
    const ht_figure *figure = &result->figures[k];
    if (strcmp(figure->name, like->name) == 0 && strcmp(figure->unit, like->unit) == 0)
      return figure->median > 0 ? figure : NULL;
  }
  return NULL;
}

static void compare_figure(const struct peers *peers, const char *model, const ht_figure *like) {
  double *values = allocate(peers->count, sizeof *values);
  size_t count = 0;
  for (size_t i = 0; i < peers->count; i++) {
    const ht_figure *figure = figure_like(peers, i, model, like);
    if (figure) values[count++] = figure->median;
  }
  const double median = count ? median_of(values, count) : 0;
  for (size_t i = 0; i < count; i++) values[i] = fabs(values[i] - median);
  const double spread = count ? median_of(values, count) / median : 0;
  free(values);
  for (size_t i = 0; i < peers->count && count >= LEAST_PEERS; i++) {
    const ht_figure *figure = figure_like(peers, i, model, like);
    if (!figure) continue;
    const double slowdown = (figure->median / median - 1) * (ht_is_rate(figure) ? -1 : 1);
    if (slowdown <= fmax(spreads_allowed * spread, figure->tolerance) + figure->uncertainty)
      continue;
    struct unit *unit = peers->units[i];
    unit->odd[ODD_SLOW].count++;
    if (slowdown <= unit->slowdown) continue;
    unit->odd[ODD_SLOW].example = &peers->results[i];
    unit->slowest = figure;
    unit->slowdown = slowdown;
    unit->peers_median = median;
  }
}

// Only devices of one model are peers.
static void compare_figures(const struct peers *peers) {
  SCOPED_INDEX done = {0};
  for (size_t i = 0; i < peers->count; i++) {
    for (size_t k = 0; k < peers->results[i].figure_count; k++) {
      const ht_figure *figure = &peers->results[i].figures[k];
      SCOPED_TEXT key = {0};
      text_add(&key, "%s\n%s\n%s", peers->units[i]->model, figure->name, figure->unit);
      if (index_find(&done, key.bytes, NULL)) continue;
      index_set(&done, key.bytes, 0);
      compare_figure(peers, peers->units[i]->model, figure);
    }
  }
}

void compare_peers(struct units *units, const struct report *report) {
  for (size_t first = 0, size; first < report->count; first += size) {
    size = count_same_target(report, first);
    struct peers peers = {&report->results[first],
                          (struct unit **)allocate(size, sizeof(struct unit *)), size};
    size_t *positions = allocate(size, sizeof *positions);
    for (size_t i = 0; i < size; i++) positions[i] = unit_of(units, report, &peers.results[i]);
    for (size_t i = 0; i < size; i++) {
      peers.units[i] = &units->items[positions[i]];
      peers.units[i]->by_status[peers.results[i].status]++;
    }
    units->has_peers |= size > 1;
    if (size > 1) compare_statuses(&peers);
    compare_figures(&peers);
    free(positions);
    free((void *)peers.units);
  }
}

void units_free(struct units *units) {
  for (size_t i = 0; i < units->count; i++) {
    free(units->items[i].host);
    free(units->items[i].bus_id);
  }
  free(units->items);
  index_free(&units->by_place);
}
