// hiptest-server: the server that a test brings along, for a starter to run. See warm/starter.h.
#include <stdlib.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/cli/options.h"
#include "hiptest/runner/warm/endpoint.h"
#include "hiptest/runner/warm/launch.h"

// A remote test adds to the socket's name. Any other name is that of another job's socket.
static bool adopt_socket(const char *name, struct text *error) {
  SCOPED_ENDPOINT endpoint = {0};
  if (!endpoint_open(&endpoint, false, error)) return false;
  if (!starts_with(name, base_name(endpoint.path))) return false;
  char *folder = parent_folder(endpoint.path);
  char *path = path_under(folder, name);
  setenv("HIPTEST_SOCKET", path, 1);
  free(path);
  free(folder);
  return true;
}

int main(int count, char **arguments) {
  if (count != 3) {
    complain("tools/bazel and remote/worker start this program; by hand, use `hiptest serve`");
    return EXIT_WRONG_CALL;
  }
  SCOPED_TEXT error = {0};
  const struct launch launch = {.detach = true, .starter = arguments[1]};
  const bool served = adopt_socket(arguments[2], &error) && launch_server(&launch, &error);
  if (error.length) complain(error.bytes);
  return served ? EXIT_AS_EXPECTED : EXIT_WRONG_CALL;
}
