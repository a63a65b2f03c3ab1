#include "hiptest/runner/supervisor/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/supervisor/emulation.h"
#include "hiptest/runner/supervisor/variables.h"

enum {
  EXIT_SECONDS = 30,
  OUTPUT_READS = 8,  // Enough for a full pipe, while a flood cannot stall the watchdog.
};

static const double reap_interval = 0.001;
static const double last_words_seconds = 0.25;

static void enter(struct worker *worker, enum worker_state state, double allowed) {
  worker->state = state;
  worker->started = monotonic_seconds();
  worker->allowed = allowed;
}

static void await_exit(struct worker *worker) {
  enter(worker, WORKER_ENDING, EXIT_SECONDS * worker->time_scale);
}

static void close_descriptor(int *descriptor) {
  if (*descriptor >= 0) close(*descriptor);
  *descriptor = -1;
}

// The worker's ends of what connects the two processes.
struct far_ends {
  int socket, memory, output;
};

static void close_far_ends(struct far_ends *ends) {
  close_descriptor(&ends->socket);
  close_descriptor(&ends->memory);
  close_descriptor(&ends->output);
}

// Moves a descriptor clear of the numbers that it and the others get in the worker.
static int raised(int descriptor) {
  if (descriptor < 0 || descriptor > CHANNEL_TRACE_DESCRIPTOR) return descriptor;
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, CHANNEL_TRACE_DESCRIPTOR + 1);
  close(descriptor);
  return copy;
}

static bool connect_worker(struct worker *worker, struct far_ends *ends) {
  int pair[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0) return false;
  worker->socket = pair[0];
  ends->socket = raised(pair[1]);
  if (pipe2(pair, O_CLOEXEC) != 0) return false;
  worker->output_pipe = pair[0];
  ends->output = raised(pair[1]);
  fcntl(worker->output_pipe, F_SETFL, O_NONBLOCK);
  ends->memory = raised(memfd_create("hiptest-channel", MFD_CLOEXEC));
  if (ends->memory < 0 || ftruncate(ends->memory, sizeof(struct channel)) != 0) return false;
  void *memory =
      mmap(NULL, sizeof(struct channel), PROT_READ | PROT_WRITE, MAP_SHARED, ends->memory, 0);
  if (memory == MAP_FAILED) return false;
  worker->channel = memory;
  worker->channel->layout = CHANNEL_LAYOUT;
  worker->channel->supervisor = getpid();
  worker->channel->time_scale = worker->time_scale;
  return true;
}

static bool name_libraries(struct channel_libraries *libraries, const struct setup *setup,
                           bool with_runtime) {
  SCOPED_TEXT rtc = {0};
  text_add_words(&rtc, &setup->rtc, ":");
  return SET_FIELD(libraries->emulator, setup->emulator.library) &&
         SET_FIELD(libraries->runtime, with_runtime ? setup->runtime : NULL) &&
         SET_FIELD(libraries->harness, setup->harness) &&
         SET_FIELD(libraries->device_harness, setup->device_harness) &&
         SET_FIELD(libraries->faults, setup->faults_library) &&
         SET_FIELD(libraries->rtc, text_string(&rtc));
}

static void extend_library_path(struct words *variables, const struct words *folders) {
  static const char name[] = "LD_LIBRARY_PATH";
  SCOPED_TEXT added = {0};
  text_add_words(&added, folders, ":");
  variable_set_paths(variables, name, variable_get(variables, name), text_string(&added));
}

// A process group of its own keeps Ctrl-C for the supervisor, and lets one kill reach its children.
static int spawn(pid_t *pid, char *program, char **environment, const struct far_ends *ends,
                 bool traces) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (traces) posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, CHANNEL_TRACE_DESCRIPTOR);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, ends->output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends->output, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends->socket, CHANNEL_SOCKET_DESCRIPTOR);
  posix_spawn_file_actions_adddup2(&actions, ends->memory, CHANNEL_MEMORY_DESCRIPTOR);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  char *arguments[] = {program, NULL};
  const int cause = posix_spawn(pid, program, &actions, &attributes, arguments, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

static struct worker *fail_to_start(struct worker *worker, const struct setup *setup, int cause,
                                    struct text *error) {
  text_add(error, "cannot start the worker %s: %s", setup->worker, strerror(cause));
  worker_free(worker);
  return NULL;
}

// Makes all but the process, and adds to the variables what that needs.
static struct worker *prepare(const struct setup *setup, bool with_runtime, struct words *variables,
                              struct far_ends *ends, struct text *error) {
  struct worker *worker = allocate(1, sizeof *worker);
  worker->socket = worker->output_pipe = -1;
  worker->time_scale = setup->time_scale;
  extend_library_path(variables, &setup->library_dirs);
  if (with_runtime && setup->emulator.library &&
      !emulation_begin(&worker->emulator_folder, &setup->emulator, variables, error)) {
    worker_free(worker);
    return NULL;
  }
  if (!connect_worker(worker, ends)) return fail_to_start(worker, setup, errno, error);
  if (!name_libraries(&worker->channel->libraries, setup, with_runtime))
    return fail_to_start(worker, setup, ENAMETOOLONG, error);
  worker->channel->traces = setup->traces;
  return worker;
}

struct worker *worker_start(const struct setup *setup, const struct words *environment,
                            bool with_runtime, double load_seconds, struct text *error) {
  SCOPED(close_far_ends) struct far_ends ends = {-1, -1, -1};
  SCOPED_WORDS variables = {0};
  words_add_all(&variables, environment);
  struct worker *worker = prepare(setup, with_runtime, &variables, &ends, error);
  if (!worker) return NULL;
  const int cause = spawn(&worker->pid, setup->worker, variables.items, &ends, setup->traces);
  if (cause) return fail_to_start(worker, setup, cause, error);
  enter(worker, WORKER_LOADING, load_seconds);
  return worker;
}

void worker_become(const struct setup *setup, const struct job *job, struct text *error) {
  SCOPED(close_far_ends) struct far_ends ends = {-1, -1, -1};
  SCOPED_WORDS variables = {0};
  variables_inherit(&variables);
  struct worker *worker = prepare(setup, job_uses_runtime(job), &variables, &ends, error);
  if (!worker) return;
  struct channel_request *request = &worker->channel->request;
  if (!job_write_request(job, request, error)) {
    worker_free(worker);
    return;
  }
  SET_FIELD(worker->channel->solo_label, job->target->label);
  request->device_count = target_device_count(job->target);
  for (int i = 0; i < HT_MAX_SCENARIO_DEVICES; i++) request->devices[i] = i;
  fflush(stdout);
  dup2(ends.memory, CHANNEL_MEMORY_DESCRIPTOR);
  if (setup->traces) dup2(STDOUT_FILENO, CHANNEL_TRACE_DESCRIPTOR);
  execve(setup->worker, (char *[]){setup->worker, NULL}, variables.items);
  fail_to_start(worker, setup, errno, error);
}

void worker_send(struct worker *worker, double timeout) {
  atomic_store(&worker->channel->trace.last_call[0], '\0');
#define CLEAR_TEXT(member) worker->channel->trace.last_words.member[0] = '\0';
  HT_BLAME_TEXTS(CLEAR_TEXT)
  if (worker->channel->traces) fflush(stdout);
  enter(worker, WORKER_BUSY, timeout);
  send(worker->socket, "", 1, MSG_NOSIGNAL);  // If it has died, the next update finds out.
}

void worker_stop(struct worker *worker) {
  if (worker->state >= WORKER_ENDING) return;
  if (worker->state != WORKER_IDLE) {
    worker_kill(worker);
    return;
  }
  shutdown(worker->socket, SHUT_WR);
  worker->end = END_STOPPED;
  await_exit(worker);
}

static void end_by_force(struct worker *worker, enum worker_end end) {
  if (worker->state == WORKER_GONE) return;
  kill(-worker->pid, SIGKILL);
  kill(worker->pid, SIGKILL);  // In case it has left its group.
  worker->end = end;
  await_exit(worker);
}

void worker_kill(struct worker *worker) {
  end_by_force(worker, END_KILLED);
}

void worker_leave_behind(struct worker *worker) {
  worker_kill(worker);
  worker->state = WORKER_GONE;
}

double worker_watch(const struct worker *worker, struct pollfd *entries) {
  entries[0] = (struct pollfd){.fd = worker->socket, .events = POLLIN};
  entries[1] = (struct pollfd){.fd = worker->output_pipe, .events = POLLIN};
  if (worker->state == WORKER_ENDING && worker->socket < 0) return reap_interval;
  if (worker->state == WORKER_GONE) return 0;
  return worker->started + worker->allowed - monotonic_seconds();
}

static void read_output(struct worker *worker) {
  struct text *output = &worker->output;
  for (int i = 0; i < OUTPUT_READS && worker->output_pipe >= 0; i++) {
    char chunk[OUTPUT_HEAD_SIZE];
    const ssize_t length = read(worker->output_pipe, chunk, sizeof chunk);
    if (length == 0) close_descriptor(&worker->output_pipe);
    if (length <= 0) return;
    text_add_bytes(output, chunk, (size_t)length);
    if (output->length <= OUTPUT_HEAD_SIZE + OUTPUT_TAIL_SIZE) continue;
    const size_t excess = output->length - OUTPUT_HEAD_SIZE - OUTPUT_TAIL_SIZE;
    char *tail = output->bytes + OUTPUT_HEAD_SIZE;
    memmove(tail, tail + excess, OUTPUT_TAIL_SIZE);
    text_truncate(output, OUTPUT_HEAD_SIZE + OUTPUT_TAIL_SIZE);
    worker->output_dropped += excess;
  }
}

static void read_socket(struct worker *worker) {
  char byte;
  const ssize_t length = recv(worker->socket, &byte, 1, MSG_DONTWAIT);
  if (length < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (length <= 0) close_descriptor(&worker->socket);
  if (worker->state >= WORKER_ENDING) return;
  if (length <= 0) {
    await_exit(worker);
    return;
  }
  worker->loaded = true;
  enter(worker, WORKER_IDLE, INFINITY);
}

static void try_to_reap(struct worker *worker) {
  // Until it is reaped its id cannot be reused, so its group is still the right one to kill.
  siginfo_t exited = {0};
  const int flags = WEXITED | WNOHANG | WNOWAIT;
  if (waitid(P_PID, (id_t)worker->pid, &exited, flags) != 0 || !exited.si_pid) return;
  kill(-worker->pid, SIGKILL);
  waitpid(worker->pid, &worker->wait_status, 0);
  worker->state = WORKER_GONE;
}

static void enforce_deadline(struct worker *worker) {
  if (worker->state == WORKER_GONE || monotonic_seconds() < worker->started + worker->allowed) {
    return;
  }
  if (worker->state == WORKER_BUSY) {
    // On this signal, the harness writes down its last calls before it dies.
    kill(worker->pid, SIGALRM);
    worker->end = END_TIMED_OUT;
    worker->is_overdue = true;
    enter(worker, WORKER_ENDING, last_words_seconds);
  } else if (worker->is_overdue) {
    worker->is_overdue = false;
    end_by_force(worker, worker->end);
  } else if (worker->end == END_KILLED || worker->end == END_TIMED_OUT) {
    worker->abandoned = true;
    worker->state = WORKER_GONE;
  } else {
    end_by_force(worker, END_TIMED_OUT);
  }
}

void worker_update(struct worker *worker, const struct pollfd *entries) {
  if (entries[0].revents) read_socket(worker);
  if (entries[1].revents) read_output(worker);
  if (worker->state == WORKER_ENDING) try_to_reap(worker);
  enforce_deadline(worker);
}

bool worker_ended_badly(const struct worker *worker) {
  if (worker->end == END_KILLED) return worker->abandoned;
  return worker->end != END_STOPPED || worker->wait_status != 0;
}

void worker_describe_end(const struct worker *worker, struct text *description) {
  if (worker->abandoned) {
    text_add(description, "was stuck, and process %d outlives SIGKILL", (int)worker->pid);
  } else if (worker->end == END_TIMED_OUT) {
    text_add(description, "was stuck, and the watchdog ended it");
  } else if (WIFSIGNALED(worker->wait_status)) {
    const int number = WTERMSIG(worker->wait_status);
    text_add(description, "was ended by signal %d (%s)", number, strsignal(number));
  } else {
    text_add(description, "exited with status %d", WEXITSTATUS(worker->wait_status));
  }
}

void worker_describe_last_call(const struct worker *worker, struct text *description,
                               struct text *calls) {
  char name[HT_NAME_SIZE];
  for (size_t i = 0; i < sizeof name; i++) name[i] = worker->channel->trace.last_call[i];
  TIDY_FIELD(name);
  if (name[0]) {
    text_add(description, "; its last HIP call was %s", name);
    text_add(calls, "%s", name);
  } else {
    text_add(description, "; it had made no HIP call");
  }
}

void worker_take_output(struct worker *worker, struct text *output) {
  read_output(worker);
  const char *bytes = text_string(&worker->output);
  if (worker->output_dropped) {
    text_add_printable_bytes(output, bytes, OUTPUT_HEAD_SIZE);
    text_add(output, "\n[%zu bytes left out]\n", worker->output_dropped);
    text_add_printable_bytes(output, bytes + OUTPUT_HEAD_SIZE, OUTPUT_TAIL_SIZE);
  } else {
    text_add_printable_bytes(output, bytes, worker->output.length);
  }
  text_truncate(&worker->output, 0);
  worker->output_dropped = 0;
}

void worker_free(struct worker *worker) {
  close_descriptor(&worker->socket);
  close_descriptor(&worker->output_pipe);
  if (worker->channel) munmap(worker->channel, sizeof *worker->channel);
  text_free(&worker->output);
  emulation_end(worker->emulator_folder);
  free(worker);
}
