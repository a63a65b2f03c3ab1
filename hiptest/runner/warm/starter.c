#include "hiptest/runner/warm/starter.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/files.h"

enum { START_SECONDS = 70, RETRY_MICROSECONDS = 2000 };

static void list_bells(const struct endpoint *endpoint, struct words *bells) {
  char *folder = parent_folder(endpoint->path);
  list_matches(folder, "starter.*/bell", bells);
  free(folder);
}

// A pipe that nobody reads does not open.
static int open_bell(const char *path) {
  return open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
}

static bool is_attended(const char *path) {
  const int bell = open_bell(path);
  if (bell >= 0) close(bell);
  return bell >= 0;
}

bool has_starter(const struct endpoint *endpoint) {
  SCOPED_WORDS bells = {0};
  list_bells(endpoint, &bells);
  for (size_t i = 0; i < bells.count; i++) {
    if (is_attended(bells.items[i])) return true;
  }
  return false;
}

// The order is a link to the program, with the socket's name. The starter removes it when done.
static bool call_starter(const char *path, const char *socket_name, const char *program) {
  const int bell = open_bell(path);
  if (bell < 0) return false;
  char *folder = parent_folder(path);
  char *order = path_under(folder, socket_name);
  void (*const on_broken_pipe)(int) = signal(SIGPIPE, SIG_IGN);
  const bool called =
      (symlink(program, order) == 0 || errno == EEXIST) && dprintf(bell, "%s\n", socket_name) > 0;
  signal(SIGPIPE, on_broken_pipe);
  close(bell);
  const double deadline = monotonic_seconds() + START_SECONDS;
  struct stat status;
  while (called && lstat(order, &status) == 0 && is_attended(path) &&
         monotonic_seconds() < deadline) {
    usleep(RETRY_MICROSECONDS);
  }
  free(order);
  free(folder);
  return called;
}

bool call_starters(const struct endpoint *endpoint, const char *program) {
  SCOPED_WORDS bells = {0};
  list_bells(endpoint, &bells);
  bool called = false;
  for (size_t i = 0; i < bells.count; i++) {
    called |= call_starter(bells.items[i], base_name(endpoint->path), program);
  }
  return called;
}
