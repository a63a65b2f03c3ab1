#include "hiptest/runner/warm/launch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/warm/client.h"
#include "hiptest/runner/warm/greeting.h"
#include "hiptest/runner/warm/protocol.h"
#include "hiptest/runner/warm/server.h"

enum { DEFAULT_IDLE_SECONDS = 120, HANDOVER_SECONDS = 60, RETRY_MICROSECONDS = 5000 };

enum vacancy { VACANT, OCCUPIED, STUCK };

// A server holds the lock for as long as it lives. This takes it, and to that end stops a server of
// another version, or with `stop_any` of any.
static enum vacancy take_over(const struct endpoint *endpoint, int lock, bool stop_any,
                              struct text *error) {
  const double deadline = monotonic_seconds() + HANDOVER_SECONDS;
  while (flock(lock, LOCK_EX | LOCK_NB) != 0) {
    SCOPED_TEXT silence = {0};  // One that is starting or finishing does not answer.
    const uint64_t version = greet_server(endpoint, GREETING_HELLO, &silence);
    if (version == PROTOCOL_VERSION && !stop_any) return OCCUPIED;
    if (version) greet_server(endpoint, GREETING_STOP, &silence);
    if (monotonic_seconds() > deadline) {
      text_add(error, "the server at %s has not stopped after %d s", endpoint->path,
               HANDOVER_SECONDS);
      return STUCK;
    }
    usleep(RETRY_MICROSECONDS);
  }
  return VACANT;
}

// Whoever waits for the caller's pipes or locks must not wait for the server.
static void close_inherited_descriptors(const struct server_settings *settings, int lock) {
  DIR *folder = opendir("/proc/self/fd");
  if (!folder) return;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    const int number = (int)strtol(entry->d_name, NULL, 10);
    const bool needed = number <= STDERR_FILENO || number == dirfd(folder) || number == lock ||
                        number == settings->listener || number == settings->endpoint->folder;
    if (!needed) close(number);
  }
  closedir(folder);
}

static bool serve_here(const struct server_settings *settings, struct text *error) {
  if (chdir("/") != 0) return FAIL(error, "cannot enter /: %s", strerror(errno));
  printf("hiptest: process %d serves at %s\n", (int)getpid(), settings->endpoint->path);
  fflush(stdout);
  serve_requests(settings);
  return true;
}

static bool serve_detached(const struct server_settings *settings, int lock, struct text *error) {
  const int log = endpoint_open_sibling(settings->endpoint, ".log", O_WRONLY | O_TRUNC, error);
  if (log < 0) return false;
  const pid_t server = fork();
  if (server == 0) {
    setsid();
    const int nothing = open("/dev/null", O_RDONLY);
    if (nothing >= 0) dup2(nothing, STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    close_inherited_descriptors(settings, lock);
    return serve_here(settings, error);
  }
  if (server < 0) text_add(error, "cannot start the server: %s", strerror(errno));
  close(log);
  close(settings->listener);
  return server > 0 && greet_server(settings->endpoint, GREETING_HELLO, error);
}

static int open_lock(struct endpoint *endpoint, struct text *error) {
  if (!endpoint_open(endpoint, true, error)) return -1;
  return endpoint_open_sibling(endpoint, LOCK_SUFFIX, O_RDONLY, error);
}

bool launch_server(const struct launch *launch, struct text *error) {
  SCOPED_ENDPOINT endpoint = {0};
  const int lock = open_lock(&endpoint, error);
  const enum vacancy vacancy = lock < 0 ? STUCK : take_over(&endpoint, lock, false, error);
  if (vacancy == STUCK) return false;
  if (vacancy == OCCUPIED) {
    return launch->detach ||
           FAIL(error, "a server is already at %s; `hiptest serve --stop` ends it", endpoint.path);
  }
  const struct server_settings settings = {
      .endpoint = &endpoint,
      .listener = endpoint_listen(&endpoint, error),
      .user = geteuid(),
      .idle_seconds = launch->idle_seconds > 0 ? launch->idle_seconds : DEFAULT_IDLE_SECONDS,
      .jobs = launch->jobs,
      .starter = launch->starter,
  };
  if (settings.listener < 0) return false;
  return launch->detach ? serve_detached(&settings, lock, error) : serve_here(&settings, error);
}

bool stop_server(struct text *error) {
  SCOPED_ENDPOINT endpoint = {0};
  const int lock = open_lock(&endpoint, error);
  return lock >= 0 && take_over(&endpoint, lock, true, error) == VACANT;
}
