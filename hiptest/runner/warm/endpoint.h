// The server's socket. The server runs the code that it is handed, and the client believes its
// verdicts, so the socket lies in a folder that only its user can enter, and both check their peer.
#ifndef HIPTEST_RUNNER_WARM_ENDPOINT_H_
#define HIPTEST_RUNNER_WARM_ENDPOINT_H_

#include <sys/types.h>

#include "hiptest/runner/base/text.h"

#define SCOPED_ENDPOINT SCOPED(endpoint_close) struct endpoint
#define NO_SERVER "no server at "
#define LOCK_SUFFIX ".lock"
#define HANG_SUFFIX ".hang"

// Zeroed, it is closed.
struct endpoint {
  char *path;
  int folder;
};

// Finds HIPTEST_SOCKET or the default of this user and job, and checks its folder. Close it after a
// failure too.
bool endpoint_open(struct endpoint *endpoint, bool create_folder, struct text *error);
// These return a descriptor, or -1.
int endpoint_listen(const struct endpoint *endpoint, struct text *error);
int endpoint_connect(const struct endpoint *endpoint, struct text *error);
// Opens the file beside the socket whose name has this suffix.
int endpoint_open_sibling(const struct endpoint *endpoint, const char *suffix, int flags,
                          struct text *error);
// Like `file_identity`, for the socket or the file beside it, as a newcomer would find it.
char *endpoint_identity(const struct endpoint *endpoint, const char *suffix);
void endpoint_remove_socket(const struct endpoint *endpoint);
void endpoint_close(struct endpoint *endpoint);

bool peer_is_user(int socket, uid_t user);
// 0 for one that lies outside this process's namespace.
pid_t peer_process(int socket);
bool send_message(int socket, const struct text *message, struct text *error);
// Waits at most `seconds`, or without limit when that is negative.
bool receive_message(int socket, double seconds, struct text *message, struct text *error);

#endif  // HIPTEST_RUNNER_WARM_ENDPOINT_H_
