// A scenario, and the context `t` that owns its resources.
#ifndef HIPTEST_COMMON_SCENARIO_H_
#define HIPTEST_COMMON_SCENARIO_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HT_COUNT(array) (sizeof(array) / sizeof *(array))
#define HT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct ht_test ht_test;

typedef struct {
  const char *name;
  void (*body)(ht_test *t);
} ht_scenario;

// Defines the scenario that the hip_scenarios family of the same name runs.
#define HT_SCENARIO(name)                                                                    \
  static void name(ht_test *t);                                                              \
  static const ht_scenario ht_scenario_##name = {#name, name};                               \
  __attribute__((used, retain,                                                               \
                 section("ht_scenarios"))) static const ht_scenario *const ht_entry_##name = \
      &ht_scenario_##name;                                                                   \
  static void name(ht_test *t)

// The target's value of an axis. An unknown axis fails the scenario, and so does an axis that the
// scenario never reads, since its targets would all be the same test.
//
// A strict family also fails if nothing recognized the value, which would have fallen into an
// `else`. Each function below recognizes the values that it names, and so does each one that looks
// a name up, such as ht_stream.
const char *ht_axis(ht_test *t, const char *axis);
bool ht_axis_is(ht_test *t, const char *axis, const char *value);
size_t ht_axis_number(ht_test *t, const char *axis);

// True for the first value and false for the second. Any other fails the scenario.
bool ht_axis_either(ht_test *t, const char *axis, const char *if_true, const char *if_false);

// Fails the scenario unless the value is one of those that follow the axis.
#define HT_AXIS_VALUES(t, axis, ...)                                               \
  (void)ht_find_row(t, axis, ht_axis(t, axis), (const char *const[]){__VA_ARGS__}, \
                    sizeof(const char *), HT_COUNT(((const char *const[]){__VA_ARGS__})))

// For a body that takes the value apart, and itself fails on one that it does not know.
const char *ht_axis_to_parse(ht_test *t, const char *axis);

// The row of an array whose name is the axis's value. A row's first member is its name.
#define HT_AXIS_ROW(t, axis, rows) \
  (&(rows)[ht_find_row(t, axis, ht_axis(t, axis), rows, sizeof *(rows), HT_COUNT(rows))])
size_t ht_find_row(ht_test *t, const char *what, const char *name, const void *rows,
                   size_t row_size, size_t count);

// Name the part of the scenario that is running, for a failure's message. A variant is an outer
// loop's step, and starts with no subcase.
HT_PRINTF(2) void ht_variant(ht_test *t, const char *format, ...);
HT_PRINTF(2) void ht_subcase(ht_test *t, const char *format, ...);

// Names the functions that are under test from here on, likeliest first, with commas between them.
// A failure then points to one of them, and not to the launch or the query that showed it. They may
// be device functions, such as "atomicAdd", or HIP's, where '*' is a wildcard and only those count
// that the scenario has called. A valid call that is refused still takes the blame itself.
HT_PRINTF(2) void ht_subject(ht_test *t, const char *format, ...);
// A subject for each step through a table: the functions that this step is the first to call, or
// else those of the latest step that had any.
#define HT_NEW_CALLS "new calls"

// An amount of work: `usual`, or `full` under --effort=full.
size_t ht_budget(const ht_test *t, size_t usual, size_t full);

// The same, with `least` under --effort=least. That must still check the target's promise.
size_t ht_budget_from(const ht_test *t, size_t least, size_t usual, size_t full);

// A deadline, a wait or the bound of a spin, multiplied by --time-scale. Gates scale their own.
double ht_scale_time(const ht_test *t, double time);

// Random numbers that depend only on the run's seed and the target.
uint64_t ht_random(ht_test *t);
void ht_random_bytes(ht_test *t, void *bytes, size_t size);

// Calls `release` when the scenario ends, however it ends, latest first. The device is idle by
// then.
void ht_defer(ht_test *t, void (*release)(void *), void *resource);

// Zeroed host memory that lasts until everything else has been released.
void *ht_alloc(ht_test *t, size_t count, size_t size);
HT_PRINTF(2) char *ht_format(ht_test *t, const char *format, ...);

// Ends the scenario as skipped. Prefer a word in `needs`, which lets Bazel route the test.
__attribute__((noreturn)) HT_PRINTF(2) void ht_skip(ht_test *t, const char *format, ...);

// Adds a line to a passing result's message, such as the worst error seen.
HT_PRINTF(2) void ht_note(ht_test *t, const char *format, ...);

// Runs `body` on `count` threads that start together, and waits for them. A thread may use every
// check, and its failure ends the scenario.
void ht_threads(ht_test *t, size_t count, void (*body)(ht_test *t, size_t index, void *shared),
                void *shared);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_COMMON_SCENARIO_H_
