#include "hiptest/runner/warm/server.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/supervisor/variables.h"
#include "hiptest/runner/warm/origin.h"
#include "hiptest/runner/warm/protocol.h"
#include "hiptest/runner/warm/reply.h"
#include "hiptest/runner/warm/store.h"
#include "hiptest/runner/warm/tenants.h"

// Further clients wait in the listener's backlog.
enum { MAX_CLIENTS = 256, REQUEST_SECONDS = 10, SWEEP_SECONDS = 600 };

static const double tick_seconds = 0.1;

struct client {
  struct server *server;
  int socket;  // -1 once it has been served.
  double connected;
  struct request request;
  struct tenant *tenant;  // Not null from its job's submission to its answer.
  bool is_done;
  struct attempt attempt;
};

struct server {
  struct server_settings settings;
  struct supervisor supervisor;
  struct tenants tenants;
  struct client *clients[MAX_CLIENTS];
  size_t client_count;
  double last_activity, next_sweep;
  uint64_t confinement, scheduler_job;
  char *socket_identity, *lock_identity;
};

static void hang_up(struct client *client) {
  if (client->tenant) pool_cancel(client->tenant->pool, &client->request.job);
  client->tenant = NULL;
  if (client->socket >= 0) close(client->socket);
  client->socket = -1;
}

static void send_reply(const struct client *client, const struct text *message) {
  SCOPED_TEXT ignored = {0};  // A client that misses its reply runs by itself, or is gone.
  send_message(client->socket, message, &ignored);
}

static void accept_request(const struct client *client) {
  SCOPED_TEXT message = {0};
  encode_acceptance(&message);
  send_reply(client, &message);
}

static void refuse(struct client *client, const char *cause) {
  SCOPED_TEXT printable = {0};
  text_add_printable(&printable, cause, CHANNEL_FIELD_SIZE);
  fprintf(stderr, "hiptest: refused a request: %s\n", text_string(&printable));
  SCOPED_TEXT message = {0};
  encode_refusal(&message, text_string(&printable));
  send_reply(client, &message);
  hang_up(client);
}

static bool files_are_as_the_client_saw_them(const struct request *request) {
  return stamp_job(&request->setup, &request->variables, &request->job) == request->stamp;
}

// The answer waits until the worker has been given its next job.
static void keep_outcome(struct job *job, struct attempt *attempt) {
  struct client *client = job->owner;
  attempt_move(&client->attempt, attempt);
  client->is_done = true;
}

static void deliver(struct client *client) {
  const struct job *job = &client->request.job;
  struct tenant *tenant = client->tenant;
  client->tenant = NULL;
  tenant_note_job(&client->server->tenants, tenant, job);
  if (!files_are_as_the_client_saw_them(&client->request)) {
    tenant->retired = true;  // There is no telling which copy its workers loaded.
    refuse(client, "a file changed while the scenario ran");
    return;
  }
  if (client->attempt.status == STATUS_PASS && loaded_files_are_unwatched(&tenant->loaded)) {
    tenant->retired = true;
    refuse(client, "the loader has left no record of what the worker loaded");
    return;
  }
  SCOPED_TEXT message = {0};
  encode_outcome(&message, &client->attempt,
                 job_uses_runtime(job) ? pool_known_probe(tenant->pool) : NULL);
  send_reply(client, &message);
  hang_up(client);
}

// Another job's device 0 may be another GPU.
static bool is_of_this_job(const struct client *client) {
  struct server *server = client->server;
  const uint64_t confinement =
      strtoull(variable_get(&client->request.variables, CONFINEMENT_VARIABLE), NULL, 16);
  // NVIDIA's driver may make its device files only when it is first used.
  if (confinement != server->confinement) server->confinement = own_confinement();
  const pid_t process = peer_process(client->socket);
  return confinement == server->confinement && process > 0 &&
         scheduler_job(process) == server->scheduler_job;
}

static void submit(struct client *client) {
  struct request *request = &client->request;
  struct tenants *tenants = &client->server->tenants;
  if (!files_are_as_the_client_saw_them(request)) {
    refuse(client, "it sees other files than the test does");
    return;
  }
  if (!is_of_this_job(client)) {
    refuse(client, "it belongs to another job");
    return;
  }
  SCOPED_TEXT cause = {0};
  client->tenant = tenant_for(tenants, request, &cause);
  if (!client->tenant) {
    refuse(client, text_string(&cause));
    return;
  }
  accept_request(client);
  if (request->job.action == ACTION_RUN) {
    request->job.library_id = content_id(&tenants->contents, request->family.library);
  }
  request->job.finished = keep_outcome;
  request->job.owner = client;
  pool_submit(client->tenant->pool, &request->job);
}

static bool still_owns(const struct server *server, const char *suffix, const char *identity) {
  char *now = endpoint_identity(server->settings.endpoint, suffix);
  const bool same = now && identity && strcmp(now, identity) == 0;
  free(now);
  return same;
}

static void stop_listening(struct server *server) {
  if (server->settings.listener < 0) return;
  if (still_owns(server, "", server->socket_identity))
    endpoint_remove_socket(server->settings.endpoint);
  close(server->settings.listener);
  server->settings.listener = -1;
}

// Without its socket nobody can reach the server, and without its lock nobody knows to stop it.
static void leave_if_cut_off(struct server *server) {
  const char *starter = server->settings.starter;
  if (starter && access(starter, F_OK) != 0) stop_listening(server);
  if (server->settings.listener < 0 || (still_owns(server, "", server->socket_identity) &&
                                        still_owns(server, LOCK_SUFFIX, server->lock_identity))) {
    return;
  }
  complain("the socket or its lock was removed, so the server finishes its work and exits");
  stop_listening(server);
}

static bool receive_request(struct client *client, struct text *error) {
  SCOPED_TEXT message = {0};
  if (!receive_message(client->socket, 0, &message, error)) return false;
  if (!peer_is_user(client->socket, client->server->settings.user)) {
    return FAIL(error, "it belongs to another user");
  }
  return decode_request(&client->request, &message, error);
}

static void read_request(struct client *client) {
  SCOPED_TEXT cause = {0};
  if (!receive_request(client, &cause)) {
    refuse(client, text_string(&cause));
  } else if (client->request.kind != REQUEST_JOB) {
    if (client->request.kind == REQUEST_STOP) stop_listening(client->server);
    tenants_forget_hangs(&client->server->tenants);
    accept_request(client);
    hang_up(client);
  } else {
    submit(client);
  }
}

// A client is silent while it waits. So any event then means that the test was killed.
static void attend(struct client *client, bool has_event) {
  if (client->socket < 0) return;
  if (client->tenant) {
    if (has_event) hang_up(client);
  } else if (has_event) {
    read_request(client);
  } else if (monotonic_seconds() > client->connected + REQUEST_SECONDS) {
    refuse(client, "no request came");
  }
}

static void accept_clients(struct server *server) {
  while (server->settings.listener >= 0 && server->client_count < MAX_CLIENTS) {
    const int socket = accept4(server->settings.listener, NULL, NULL, SOCK_CLOEXEC);
    if (socket < 0) return;
    struct client *client = allocate(1, sizeof *client);
    *client = (struct client){.server = server, .socket = socket, .connected = monotonic_seconds()};
    server->clients[server->client_count++] = client;
  }
}

static void forget_served_clients(struct server *server) {
  size_t kept = 0;
  for (size_t i = 0; i < server->client_count; i++) {
    struct client *client = server->clients[i];
    if (client->socket >= 0) {
      server->clients[kept++] = client;
    } else {
      request_free(&client->request);
      attempt_free(&client->attempt);
      free(client);
    }
  }
  server->client_count = kept;
}

static void log_incidents(struct words *incidents) {
  for (size_t i = 0; i < incidents->count; i++) complain(incidents->items[i]);
  words_free(incidents);
}

static void step(struct server *server) {
  const size_t count = server->client_count;
  struct pollfd entries[MAX_CLIENTS + 1];
  for (size_t i = 0; i < count; i++) {
    entries[i] = (struct pollfd){.fd = server->clients[i]->socket, .events = POLLIN};
  }
  entries[count] =
      (struct pollfd){.fd = count < MAX_CLIENTS ? server->settings.listener : -1, .events = POLLIN};
  supervisor_step(&server->supervisor, tick_seconds, entries, count + 1);
  if (count) server->last_activity = monotonic_seconds();
  for (size_t i = 0; i < count; i++) {
    if (server->clients[i]->is_done) deliver(server->clients[i]);
  }
  for (size_t i = 0; i < count; i++) attend(server->clients[i], entries[i].revents != 0);
  forget_served_clients(server);
  if (entries[count].revents) accept_clients(server);
  leave_if_cut_off(server);
  tenants_trim(&server->tenants);
  log_incidents(&server->supervisor.incidents);
  if (monotonic_seconds() < server->next_sweep) return;
  server->next_sweep = monotonic_seconds() + SWEEP_SECONDS;
  store_sweep(server->settings.endpoint);
}

static bool has_work_ahead(const struct server *server) {
  if (server->client_count) return true;
  return server->settings.listener >= 0 &&
         monotonic_seconds() < server->last_activity + server->settings.idle_seconds;
}

void serve_requests(const struct server_settings *settings) {
  struct server server = {.settings = *settings, .last_activity = monotonic_seconds()};
  server.tenants = (struct tenants){
      .supervisor = &server.supervisor, .endpoint = settings->endpoint, .jobs = settings->jobs};
  server.confinement = own_confinement();
  server.scheduler_job = scheduler_job(getpid());
  server.socket_identity = endpoint_identity(settings->endpoint, "");
  server.lock_identity = endpoint_identity(settings->endpoint, LOCK_SUFFIX);
  catch_interrupts();
  while (!was_interrupted() && has_work_ahead(&server)) step(&server);

  stop_listening(&server);
  for (size_t i = 0; i < server.client_count; i++) hang_up(server.clients[i]);
  forget_served_clients(&server);
  tenants_free(&server.tenants);
  supervisor_finish(&server.supervisor);
  log_incidents(&server.supervisor.incidents);
  supervisor_free(&server.supervisor);
  free(server.socket_identity);
  free(server.lock_identity);
}
