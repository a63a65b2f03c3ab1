// The other end of the warm protocol, behaving as hiptest itself never would.
//   peer send          sends standard input as one request, and prints the replies
//   peer version       prints the protocol's version
//   peer old-server    serves as the first release did, until it is told to stop
//   peer other-user    is the real server, for the user with the next id
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/warm/protocol.h"
#include "hiptest/runner/warm/server.h"

enum { PATIENCE_SECONDS = 20 };

static bool send_input(const struct endpoint *endpoint, struct text *error) {
  SCOPED_TEXT message = {0};
  if (!read_file("/dev/stdin", 1, &message, error)) return false;
  const int connection = endpoint_connect(endpoint, error);
  if (connection < 0 || send(connection, text_string(&message), message.length, 0) < 0)
    return false;
  for (text_free(&message); receive_message(connection, PATIENCE_SECONDS, &message, error);)
    continue;
  for (size_t i = 0; i < message.length; i++) putchar(message.bytes[i] ? message.bytes[i] : '\n');
  return true;
}

// Returns whether to go on. The bytes are written out, since they are those of a release.
static bool answer_as_old_server(int connection, struct text *error) {
  static const char hello[] = "\0request=hello", stop[] = "\0request=stop";
  SCOPED_TEXT request = {0};
  if (!receive_message(connection, PATIENCE_SECONDS, &request, error)) return false;
  const bool is_stop = memmem(request.bytes, request.length, stop, sizeof stop);
  const bool is_greeting = starts_with(request.bytes, "hiptest=") &&
                           (is_stop || memmem(request.bytes, request.length, hello, sizeof hello));
  SCOPED_TEXT reply = {0};
  text_add(&reply, "hiptest=7%creply=%s%c", '\0', is_greeting ? "accepted" : "refused", '\0');
  return send_message(connection, &reply, error) && !(is_greeting && is_stop);
}

static bool serve(const struct endpoint *endpoint, bool as_old_version, struct text *error) {
  const int lock = endpoint_open_sibling(endpoint, ".lock", O_RDONLY, error);
  const int listener =
      lock >= 0 && flock(lock, LOCK_EX) == 0 ? endpoint_listen(endpoint, error) : -1;
  if (listener < 0) return false;
  if (!as_old_version) {
    serve_requests(
        &(struct server_settings){endpoint, listener, geteuid() + 1, PATIENCE_SECONDS, 1, NULL});
    return true;
  }
  struct pollfd entry = {.fd = listener, .events = POLLIN};
  for (bool serving = true; serving && poll(&entry, 1, PATIENCE_SECONDS * 1000) == 1;) {
    const int connection = accept(listener, NULL, NULL);
    serving = connection >= 0 && answer_as_old_server(connection, error);
    if (connection >= 0) close(connection);
  }
  return error->length == 0;
}

int main(int count, char **arguments) {
  const char *role = count == 2 ? arguments[1] : "";
  if (strcmp(role, "version") == 0) return printf("%" PRIu64 "\n", PROTOCOL_VERSION) < 0;
  SCOPED_TEXT error = {0};
  SCOPED_ENDPOINT endpoint = {0};
  const bool done =
      list_has("send,old-server,other-user", role) && endpoint_open(&endpoint, true, &error) &&
      (strcmp(role, "send") == 0 ? send_input(&endpoint, &error)
                                 : serve(&endpoint, strcmp(role, "old-server") == 0, &error));
  if (!done) fprintf(stderr, "peer %s: %s\n", role, text_string(&error));
  return !done;
}
