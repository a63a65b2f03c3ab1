#include "hiptest/runner/warm/client.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/warm/greeting.h"
#include "hiptest/runner/warm/identity.h"
#include "hiptest/runner/warm/protocol.h"
#include "hiptest/runner/warm/request.h"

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

void resolve_links(struct setup *setup, struct family *family) {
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

// Once a job is accepted, the server's watchdog bounds it, apart from the wait for a device.
static bool exchange(const struct endpoint *endpoint, const struct text *request, bool is_job,
                     double time_scale, struct reply *reply, struct text *error) {
  const int connection = endpoint_connect(endpoint, error);
  if (connection < 0) return false;
  SCOPED_TEXT cause = {0};
  const bool done =
      send_message(connection, request, &cause) &&
      await_reply(connection, ACCEPT_SECONDS * time_scale, REPLY_ACCEPTED, reply, &cause) &&
      (!is_job || await_reply(connection, -1, REPLY_DONE, reply, &cause));
  close(connection);
  return done || FAIL(error, "the server at %s did not serve the request: %s", endpoint->path,
                      text_string(&cause));
}

// The loader reads these paths from the working folder, which is not the server's.
static bool check_loader_paths(const char *entry, struct text *error) {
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

bool ask_server(const struct setup *setup, const struct job *job, struct reply *reply,
                struct text *error) {
  SCOPED_ENDPOINT endpoint = {0};
  if (!endpoint_open(&endpoint, false, error)) return false;
  SCOPED_WORDS variables = {0};
  list_scenario_variables(&variables);
  for (size_t i = 0; i < variables.count; i++) {
    if (!check_loader_paths(variables.items[i], error)) return false;
  }
  SCOPED_TEXT request = {0};
  encode_request(&request, setup, &variables, job, stamp_job(setup, &variables, job));
  return exchange(&endpoint, &request, true, setup->time_scale, reply, error);
}

uint64_t greet_server(const struct endpoint *endpoint, const char *phrase, struct text *error) {
  SCOPED_TEXT request = {0};
  encode_greeting(&request, PROTOCOL_VERSION, phrase);
  SCOPED_REPLY reply = {0};
  return exchange(endpoint, &request, false, 1, &reply, error) ? reply.version : 0;
}
