#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/warm/launch.h"

static int serve(struct options *options, struct text *error) {
  if (options->stop && options->given.count > 1) {
    text_add(error, "--stop goes with no other option");
    return EXIT_WRONG_CALL;
  }
  const struct launch launch = {
      .idle_seconds = options->idle, .jobs = (int)options->jobs, .detach = options->detach};
  const bool done = options->stop ? stop_server(error) : launch_server(&launch, error);
  return done ? EXIT_AS_EXPECTED : EXIT_WRONG_CALL;
}

const struct command serve_command = {
    .name = "serve",
    .summary = "Keep workers warm for the tests of a plain `bazel test`",
    .options = "detach,idle,jobs,stop,help",
    .examples =
        "hiptest serve --detach --idle 600\n"
        "hiptest serve --stop",
    .run = serve,
};
