#include "hiptest/common/hints/leak.h"

#include <dirent.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/core/failure.h"
#include "hiptest/common/journal/journal.h"

static ptrdiff_t entries_in(ht_test *t, const char *path) {
  DIR *folder = opendir(path);
  if (!folder) HT_CANNOT_RUN("cannot list %s", path);
  ptrdiff_t count = 0;
  while (readdir(folder)) count++;  // NOLINT(concurrency-mt-unsafe): the folder is this thread's.
  closedir(folder);
  return count;
}

static ptrdiff_t mapped_bytes(ht_test *t) {
  char line[128] = "";
  FILE *file = fopen("/proc/self/statm", "re");
  const bool has_read = file && fgets(line, sizeof line, file);
  if (file) fclose(file);
  if (!has_read) HT_CANNOT_RUN("cannot read /proc/self/statm");
  return strtol(line, NULL, 10) * sysconf(_SC_PAGESIZE);
}

static ptrdiff_t device_bytes(ht_test *t) {
  size_t free_bytes = 0, total = 0;
  HT_SETUP(hipMemGetInfo(&free_bytes, &total));
  return (ptrdiff_t)(total - free_bytes);
}

ptrdiff_t ht_read_gauge(ht_test *t, ht_gauge gauge) {
  if (gauge == HT_GAUGE_DEVICE) return device_bytes(t);
  if (gauge == HT_GAUGE_FILES) return entries_in(t, "/proc/self/fd");
  if (gauge == HT_GAUGE_THREADS) return entries_in(t, "/proc/self/task");
#if __GLIBC_PREREQ(2, 33)
  const struct mallinfo2 heap = mallinfo2();
#else
  const struct mallinfo heap = mallinfo();
#endif
  const ptrdiff_t in_use = (ptrdiff_t)heap.uordblks + (ptrdiff_t)heap.hblkhd;
  if (gauge == HT_GAUGE_HEAP || !in_use) return in_use;
  // A heap grows as it fragments, and a sanitizer's as it holds back what was freed.
  return mapped_bytes(t) - (ptrdiff_t)heap.arena - (ptrdiff_t)heap.hblkhd;
}

const char *ht_gauge_unit(ht_gauge gauge) {
  static const char *const UNITS[HT_GAUGE_COUNT] = {"bytes of the heap", "bytes of mapped memory",
                                                    "bytes of device memory", "file descriptors",
                                                    "threads"};
  return UNITS[gauge];
}

void ht_begin_leak_search(ht_test *t, ht_repeatable *work, void *state) {
  if (!ht_journal_is_recording()) return;
  work(t, state, 1);  // The first round may make what the others use.
  ht_journal_look_away(true);
}

void ht_end_leak_search(void) {
  ht_journal_look_away(false);
}

void ht_fail_for_leak(ht_site site, ht_leak leak, const char *format, ...) {
  ht_end_leak_search();
  // Rounds may differ in turn, so that only a longer sample has the one that leaks.
  for (size_t rounds = 1; rounds <= HT_MAX_SAMPLE_ROUNDS && ht_journal_is_recording();
       rounds *= 2) {
    if (rounds == 1) ht_journal_event((ht_entry){.kind = HT_ENTRY_ROUNDS}, NULL, 0);
    leak.work(site.t, leak.state, rounds);
    ht_journal_event((ht_entry){.kind = HT_ENTRY_ROUNDS, .number = rounds}, NULL, 0);
  }
  ht_clue clue = {.kind = HT_CLUE_LEAK,
                  .symptom = "leak",
                  .address = leak.gauge,
                  .size = leak.rounds,
                  .got = (uint64_t)leak.growth};
  va_list arguments;
  va_start(arguments, format);
  ht_record_failure(site, &clue, true, format, arguments);
  va_end(arguments);
  ht_leave();
}
