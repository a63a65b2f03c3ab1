#include "hiptest/common/partner/process.h"

#include <argz.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hiptest/common/check.h"
#include "hiptest/common/partner/partner_protocol.h"

static const partner_process GONE = {.messages = -1, .outcome = -1};

static struct {
  partner_process process;
  const ht_scenario *scenario;
  int device;
} idle;

// The ends get numbers above those that the partner expects, so that moving them cannot clash.
static int connect_ends(ht_test *t, int *far_end) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
    HT_CANNOT_RUN("socketpair: %s", strerror(errno));
  *far_end = fcntl(ends[1], F_DUPFD_CLOEXEC, PARTNER_OUTCOME + 1);
  close(ends[1]);
  return ends[0];
}

partner_process ht_process_start(ht_test *t, char **arguments, char **variables) {
  int far_messages, far_outcome;
  partner_process process = {0};
  process.messages = connect_ends(t, &far_messages);
  process.outcome = connect_ends(t, &far_outcome);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, far_messages, PARTNER_MESSAGES);
  posix_spawn_file_actions_adddup2(&actions, far_outcome, PARTNER_OUTCOME);
  const int error = posix_spawn(&process.id, arguments[0], &actions, NULL, arguments, variables);
  posix_spawn_file_actions_destroy(&actions);
  close(far_messages);
  close(far_outcome);
  if (!error) return process;
  close(process.messages);
  close(process.outcome);
  HT_CANNOT_RUN("cannot start %s: %s", arguments[0], strerror(error));
}

int ht_process_await(partner_process *process) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(process->id, &status, 0));
  close(process->messages);
  close(process->outcome);
  *process = GONE;
  return status;
}

void ht_process_stop(partner_process *process) {
  if (!process->id) return;
  kill(process->id, SIGKILL);
  ht_process_await(process);
}

// A worker's slot on the device is free once it has exited, so the partner must be gone by then.
__attribute__((destructor)) void ht_stop_idle_partner(void) {
  ht_process_stop(&idle.process);
}

static bool send_arguments(int socket, char **arguments) {
  char *packed;
  size_t size;
  if (argz_create(arguments, &packed, &size)) return false;
  const bool is_sent =
      size <= PARTNER_MAX_REQUEST && send(socket, packed, size, MSG_NOSIGNAL) == (ssize_t)size;
  free(packed);
  return is_sent;
}

partner_process ht_process_borrow(ht_test *t, const ht_scenario *scenario, int device,
                                  char **arguments) {
  const partner_process process = idle.process;
  if (process.id && idle.scenario == scenario && idle.device == device &&
      send_arguments(process.outcome, arguments)) {
    idle.process = GONE;
    return process;
  }
  ht_stop_idle_partner();
  return ht_process_start(t, arguments, environ);
}

void ht_process_give_back(partner_process *process, const ht_scenario *scenario, int device) {
  ht_stop_idle_partner();
  idle.process = *process;
  idle.scenario = scenario;
  idle.device = device;
  *process = GONE;
}
