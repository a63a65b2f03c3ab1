#include "hiptest/runner/warm/client.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/supervisor/variables.h"
#include "hiptest/runner/warm/greeting.h"
#include "hiptest/runner/warm/identity.h"
#include "hiptest/runner/warm/origin.h"
#include "hiptest/runner/warm/protocol.h"
#include "hiptest/runner/warm/request.h"
#include "hiptest/runner/warm/starter.h"
#include "hiptest/runner/warm/store.h"

enum { ACCEPT_SECONDS = 30 };

static void resolve_file(char **path) {
  char *resolved = *path && **path == '/' ? realpath(*path, NULL) : NULL;
  if (!resolved) return;
  free(*path);
  *path = resolved;
}

// A folder of the runfiles is real and holds links. The folder that those lead to stands in for it.
static void resolve_runfiles_folder(char **path) {
  DIR *folder = opendir(*path);
  if (!folder) return;
  const struct dirent *entry = readdir(folder);
  while (entry && entry->d_type != DT_LNK) entry = readdir(folder);
  char *link = entry ? path_under(*path, entry->d_name) : NULL;
  closedir(folder);
  if (!link) return;
  resolve_file(&link);
  free(*path);
  *path = parent_folder(link);
  free(link);
}

static void resolve_links(struct setup *setup, struct family *family) {
  resolve_file(&setup->worker);
  resolve_file(&setup->runtime);
  resolve_file(&setup->harness);
  resolve_file(&setup->device_harness);
  resolve_file(&family->library);
  for (size_t i = 0; i < setup->rtc.count; i++) resolve_file(&setup->rtc.items[i]);
  char *runfiles = absolute_path("");
  for (size_t i = 0; i < setup->library_dirs.count; i++) {
    char **folder = &setup->library_dirs.items[i];
    if (starts_with(*folder, runfiles)) resolve_runfiles_folder(folder);
  }
  free(runfiles);
}

// A remote server outlives the run, so each build of the server gets a socket of its own.
static bool share_copies(struct warm_setup *warm, struct setup *setup, struct family *family,
                         struct text *error) {
  SCOPED_ENDPOINT endpoint = {0};
  if (!endpoint_open(&endpoint, false, error)) return false;
  if (!warm->server || !has_starter(&endpoint)) {
    return FAIL(error, "this remote worker offers no server at %s", endpoint.path);
  }
  if (!store_files(&endpoint, setup, family, &warm->server, error)) return false;
  SCOPED_TEXT socket = {0};
  text_add(&socket, "%s-%016" PRIx64, endpoint.path, hash_content(warm->server));
  setenv("HIPTEST_SOCKET", socket.bytes, 1);
  return true;
}

bool share_files(struct warm_setup *warm, struct setup *setup, struct family *family,
                 struct text *error) {
  if (warm->is_remote) return share_copies(warm, setup, family, error);
  resolve_links(setup, family);
  resolve_file(&warm->server);
  return true;
}

static bool await_reply(int connection, double seconds, enum reply_kind wanted, struct reply *reply,
                        struct text *error) {
  SCOPED_TEXT message = {0};
  reply_free(reply);
  if (!receive_message(connection, seconds, &message, error) ||
      !decode_reply(reply, &message, error)) {
    return false;
  }
  return reply->kind == wanted || FAIL(error, MALFORMED "it came out of turn");
}

static bool explain(const struct endpoint *endpoint, const struct text *cause, struct text *error) {
  return FAIL(error, "the server at %s did not serve the request: %s", endpoint->path,
              text_string(cause));
}

// Returns the connection once the server has accepted the request, or -1.
static int hand_over(const struct endpoint *endpoint, const struct text *request, double time_scale,
                     struct reply *reply, struct text *error) {
  const int connection = endpoint_connect(endpoint, error);
  if (connection < 0) return -1;
  SCOPED_TEXT cause = {0};
  if (send_message(connection, request, &cause) &&
      await_reply(connection, ACCEPT_SECONDS * time_scale, REPLY_ACCEPTED, reply, &cause)) {
    return connection;
  }
  close(connection);
  explain(endpoint, &cause, error);
  return -1;
}

// The loader reads relative paths from the working folder, which is not the server's.
static bool check_loader_variable(const char *entry, struct text *error) {
  if (starts_with(entry, "LD_DEBUG=")) return FAIL(error, "a server needs LD_DEBUG for itself");
  const bool is_preload = starts_with(entry, "LD_PRELOAD=");
  if (!is_preload && !starts_with(entry, "LD_LIBRARY_PATH=")) return true;
  SCOPED_WORDS paths = {0};
  words_split(&paths, strchr(entry, '=') + 1, is_preload ? ": " : ":");
  for (size_t i = 0; i < paths.count; i++) {
    const char *path = paths.items[i];
    if (path[0] == '/' || (is_preload && !strchr(path, '/'))) continue;
    return FAIL(error, "a server cannot follow the relative path in %s", entry);
  }
  return true;
}

static void set_hash(struct words *variables, const char *name, uint64_t hash) {
  SCOPED_TEXT value = {0};
  text_add(&value, "%016" PRIx64, hash);
  variable_set(variables, name, value.bytes);
}

static bool write_request(const struct warm_setup *warm, const struct setup *setup,
                          const struct job *job, struct text *request, struct text *error) {
  SCOPED_WORDS variables = {0};
  list_scenario_variables(&variables);
  for (size_t i = 0; i < variables.count; i++) {
    if (!check_loader_variable(variables.items[i], error)) return false;
  }
  set_hash(&variables, CONFINEMENT_VARIABLE, own_confinement());
  set_hash(&variables, MACHINE_VARIABLE, warm->machine);
  encode_request(request, setup, &variables, job, stamp_job(setup, &variables, job));
  return true;
}

static void add_advice(const struct endpoint *endpoint, struct text *error) {
  text_add(error, endpoint->folder >= 0 && has_starter(endpoint)
                      ? " (if Bazel was started in another job, run `tools/bazel shutdown`)"
                      : " (`tools/bazel test` starts one, and so does `hiptest serve --detach`)");
}

bool ask_server(const struct warm_setup *warm, const struct setup *setup, const struct job *job,
                struct reply *reply, struct text *error) {
  SCOPED_TEXT request = {0};
  if (!write_request(warm, setup, job, &request, error)) return false;
  SCOPED_ENDPOINT endpoint = {0};
  const bool is_open = endpoint_open(&endpoint, false, error);
  int connection = is_open ? hand_over(&endpoint, &request, setup->time_scale, reply, error) : -1;
  if (connection < 0 && is_open && warm->server && call_starters(&endpoint, warm->server)) {
    text_free(error);
    connection = hand_over(&endpoint, &request, setup->time_scale, reply, error);
  }
  if (connection < 0) {
    if (!warm->is_remote && starts_with(text_string(error), NO_SERVER))
      add_advice(&endpoint, error);
    return false;
  }
  // From here the server's watchdog bounds the job, apart from the wait for a device.
  SCOPED_TEXT cause = {0};
  const bool done = await_reply(connection, -1, REPLY_DONE, reply, &cause);
  close(connection);
  return done || explain(&endpoint, &cause, error);
}

uint64_t greet_server(const struct endpoint *endpoint, const char *phrase, struct text *error) {
  SCOPED_TEXT request = {0};
  encode_greeting(&request, PROTOCOL_VERSION, phrase);
  SCOPED_REPLY reply = {0};
  const int connection = hand_over(endpoint, &request, 1, &reply, error);
  if (connection < 0) return 0;
  close(connection);
  return reply.version;
}
