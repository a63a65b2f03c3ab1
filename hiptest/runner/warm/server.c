#include "hiptest/runner/warm/server.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/warm/reply.h"
#include "hiptest/runner/warm/tenants.h"

// Further clients wait in the listener's backlog.
enum { MAX_CLIENTS = 256, REQUEST_SECONDS = 10 };

static const double tick_seconds = 0.1;

struct client {
  struct server *server;
  int socket;  // -1 once it has been served.
  double connected;
  struct request request;
  struct tenant *tenant;  // Not null while its job is in a pool.
};

struct server {
  struct server_settings settings;
  struct supervisor supervisor;
  struct tenants tenants;
  struct client *clients[MAX_CLIENTS];
  size_t client_count;
  double last_activity;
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

static void deliver(struct job *job, struct attempt *attempt) {
  struct client *client = job->owner;
  struct tenant *tenant = client->tenant;
  client->tenant = NULL;
  tenant_note_job(&client->server->tenants, tenant, job);
  if (!files_are_as_the_client_saw_them(&client->request)) {
    tenant->retired = true;  // There is no telling which copy its workers loaded.
    refuse(client, "a file changed while the scenario ran");
    return;
  }
  SCOPED_TEXT message = {0};
  encode_outcome(&message, attempt, job_uses_runtime(job) ? pool_known_probe(tenant->pool) : NULL);
  send_reply(client, &message);
  hang_up(client);
}

static void submit(struct client *client) {
  struct request *request = &client->request;
  struct tenants *tenants = &client->server->tenants;
  if (!files_are_as_the_client_saw_them(request)) {
    refuse(client, "it sees other files than the test does");
    return;
  }
  accept_request(client);
  if (request->job.action == ACTION_RUN) {
    request->job.library_id = content_id(&tenants->contents, request->family.library);
  }
  request->job.finished = deliver;
  request->job.owner = client;
  client->tenant = tenant_for(tenants, request);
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
    tenants_forget_hangs(&client->server->tenants);  // Each run of tools/bazel greets first.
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
  for (size_t i = 0; i < count; i++) attend(server->clients[i], entries[i].revents != 0);
  forget_served_clients(server);
  if (entries[count].revents) accept_clients(server);
  leave_if_cut_off(server);
  tenants_trim(&server->tenants);
  log_incidents(&server->supervisor.incidents);
}

static bool has_work_ahead(const struct server *server) {
  if (server->client_count) return true;
  return server->settings.listener >= 0 &&
         monotonic_seconds() < server->last_activity + server->settings.idle_seconds;
}

void serve_requests(const struct server_settings *settings) {
  struct server server = {.settings = *settings, .last_activity = monotonic_seconds()};
  server.tenants = (struct tenants){.supervisor = &server.supervisor, .jobs = settings->jobs};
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
