#include "hiptest/common/device/quiet.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "hiptest/common/sampling.h"

enum { PAUSE_MICROSECONDS = 20, MOST_TIME_OUTS_IN_A_ROW = 8 };

// The state follows the thread's name, which stands in parentheses.
static bool wants_a_core(long id) {
  char path[64], status[64] = "";
  snprintf(path, sizeof path, "/proc/self/task/%ld/stat", id);
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool is_read = read(file, status, sizeof status - 1) > 0;
  close(file);
  const char *name_end = strrchr(status, ')');
  return is_read && name_end && strncmp(name_end, ") R", 3) == 0;
}

// Returns whether it had to wait.
static bool see_each_asleep(DIR *threads, double deadline) {
  bool has_waited = false;
  rewinddir(threads);
  for (const struct dirent *entry; (entry = readdir(threads));) {
    const long id = strtol(entry->d_name, NULL, 10);
    if (!id || id == syscall(SYS_gettid)) continue;
    while (wants_a_core(id) && ht_now() < deadline) {
      usleep(PAUSE_MICROSECONDS);
      has_waited = true;
    }
  }
  return has_waited;
}

void ht_await_quiet_threads(double seconds) {
  static atomic_int time_outs;  // A runtime whose threads always spin is not waited for.
  DIR *threads = time_outs < MOST_TIME_OUTS_IN_A_ROW ? opendir("/proc/self/task") : NULL;
  if (!threads) return;
  const double deadline = ht_now() + seconds;

  // A thread that was waited for may have handed its work to one that was seen before it.
  if (see_each_asleep(threads, deadline)) see_each_asleep(threads, deadline);
  time_outs = ht_now() < deadline ? 0 : time_outs + 1;
  closedir(threads);
}
