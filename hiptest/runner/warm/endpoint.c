#include "hiptest/runner/warm/endpoint.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/warm/origin.h"
#include "hiptest/runner/warm/protocol.h"

enum { CONNECT_SECONDS = 30 };

static bool open_private_folder(struct endpoint *endpoint, const char *path, bool create,
                                struct text *error) {
  if (create && mkdir(path, 0700) != 0 && errno != EEXIST) {
    return FAIL(error, "cannot create the folder %s: %s", path, strerror(errno));
  }
  endpoint->folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (endpoint->folder < 0 && errno == ENOENT) {
    return FAIL(error, NO_SERVER "%s", endpoint->path);
  }
  struct stat status;
  if (endpoint->folder < 0 || fstat(endpoint->folder, &status) != 0) {
    return FAIL(error, "cannot open the folder %s: %s", path, strerror(errno));
  }
  return (status.st_uid == geteuid() && (status.st_mode & 077) == 0) ||
         FAIL(error, "the socket's folder %s must be yours alone, with mode 0700", path);
}

bool endpoint_open(struct endpoint *endpoint, bool create_folder, struct text *error) {
  const char *chosen = getenv("HIPTEST_SOCKET");
  endpoint->folder = -1;
  endpoint->path = chosen && *chosen ? absolute_path(chosen)
                                     : format_string("/dev/shm/hiptest-%u/socket-%016" PRIx64,
                                                     geteuid(), own_container());
  char *folder = parent_folder(endpoint->path);
  const bool opened = open_private_folder(endpoint, folder, create_folder, error);
  free(folder);
  return opened;
}

// Going through the open folder reaches the one that was checked, however long its path is.
static int open_socket(const struct endpoint *endpoint, int flags, struct sockaddr_un *address) {
  *address = (struct sockaddr_un){.sun_family = AF_UNIX};
  const int length = snprintf(address->sun_path, sizeof address->sun_path, "/proc/self/fd/%d/%s",
                              endpoint->folder, base_name(endpoint->path));
  errno = ENAMETOOLONG;
  if (length >= (int)sizeof address->sun_path) return -1;
  return socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | flags, 0);
}

int endpoint_listen(const struct endpoint *endpoint, struct text *error) {
  endpoint_remove_socket(endpoint);
  struct sockaddr_un address;
  const int listener = open_socket(endpoint, SOCK_NONBLOCK, &address);
  if (listener >= 0 && bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
      listen(listener, SOMAXCONN) == 0) {
    return listener;
  }
  text_add(error, "cannot listen at %s: %s", endpoint->path, strerror(errno));
  if (listener >= 0) close(listener);
  return -1;
}

int endpoint_connect(const struct endpoint *endpoint, struct text *error) {
  struct sockaddr_un address;
  const int connection = open_socket(endpoint, 0, &address);
  const struct timeval patience = {.tv_sec = CONNECT_SECONDS};
  if (connection >= 0) setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  if (connection < 0 || connect(connection, (struct sockaddr *)&address, sizeof address) != 0) {
    const bool absent = errno == ENOENT || errno == ECONNREFUSED;
    text_add(error, NO_SERVER "%s%s%s", endpoint->path, absent ? "" : ": ",
             absent ? "" : strerror(errno));
  } else if (peer_is_user(connection, geteuid())) {
    return connection;
  } else {
    text_add(error, "the server at %s belongs to another user", endpoint->path);
  }
  if (connection >= 0) close(connection);
  return -1;
}

int endpoint_open_sibling(const struct endpoint *endpoint, const char *suffix, int flags,
                          struct text *error) {
  char *name = format_string("%s%s", base_name(endpoint->path), suffix);
  const int descriptor = openat(endpoint->folder, name, flags | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0)
    text_add(error, "cannot open %s%s: %s", endpoint->path, suffix, strerror(errno));
  free(name);
  return descriptor;
}

char *endpoint_identity(const struct endpoint *endpoint, const char *suffix) {
  SCOPED_TEXT path = {0};
  text_add(&path, "%s%s", endpoint->path, suffix);
  return file_identity(text_string(&path));
}

void endpoint_remove_socket(const struct endpoint *endpoint) {
  const char *name = base_name(endpoint->path);
  struct stat status;
  if (fstatat(endpoint->folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return;
  if (S_ISSOCK(status.st_mode)) unlinkat(endpoint->folder, name, 0);
}

void endpoint_close(struct endpoint *endpoint) {
  if (endpoint->path && endpoint->folder >= 0) close(endpoint->folder);
  free(endpoint->path);
  endpoint->path = NULL;
}

static struct ucred peer_of(int socket) {
  struct ucred peer = {.uid = (uid_t)-1};
  getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
  return peer;
}

bool peer_is_user(int socket, uid_t user) {
  return peer_of(socket).uid == user;
}

pid_t peer_process(int socket) {
  return peer_of(socket).pid;
}

static bool refuse_size(struct text *error) {
  return FAIL(error, "the message is over the limit of %d KiB", MAX_MESSAGE_SIZE >> 10);
}

bool send_message(int socket, const struct text *message, struct text *error) {
  if (message->length > MAX_MESSAGE_SIZE) return refuse_size(error);
  return send(socket, message->bytes, message->length, MSG_NOSIGNAL | MSG_DONTWAIT) >= 0 ||
         FAIL(error, "cannot send: %s", strerror(errno));
}

bool receive_message(int socket, double seconds, struct text *message, struct text *error) {
  static char packet[MAX_MESSAGE_SIZE + 1];
  struct pollfd entry = {.fd = socket, .events = POLLIN};
  if (poll(&entry, 1, seconds < 0 ? -1 : (int)(seconds * 1000)) == 0) {
    return FAIL(error, "no answer within %g s", seconds);
  }
  ssize_t length = recv(socket, packet, sizeof packet, MSG_DONTWAIT);
  // A peer that closes without reading causes one such error, and its last words come after it.
  if (length < 0 && errno == ECONNRESET) length = recv(socket, packet, sizeof packet, MSG_DONTWAIT);
  if (length <= 0) return FAIL(error, "the connection closed");
  if (length > MAX_MESSAGE_SIZE) return refuse_size(error);
  text_add_bytes(message, packet, (size_t)length);
  return true;
}
