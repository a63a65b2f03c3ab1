#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/warm/launch.h"

enum { DEFAULT_IDLE_SECONDS = 120 };

static int serve(struct options *options, struct text *error) {
  if (options->stop && options->given.count > 1) {
    text_add(error, "--stop goes with no other option");
    return EXIT_WRONG_CALL;
  }
  const double idle = options->idle > 0 ? options->idle : DEFAULT_IDLE_SECONDS;
  const bool done = options->stop ? stop_server(error)
                                  : launch_server(idle, (int)options->jobs, options->detach, error);
  return done ? EXIT_AS_EXPECTED : EXIT_WRONG_CALL;
}

const struct command serve_command = {
    .name = "serve",
    .summary = "Keep workers warm for the tests of `tools/bazel test --config=warm`",
    .options = "detach,idle,jobs,stop,help",
    .examples =
        "hiptest serve --detach --idle 600\n"
        "hiptest serve --stop",
    .run = serve,
};
