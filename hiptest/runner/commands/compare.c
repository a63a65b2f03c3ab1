#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/review/comparison.h"
#include "hiptest/runner/review/gather.h"

static int compare(struct options *options, struct text *error) {
  if (options->operands.count != 2) {
    text_add(error, "compare takes two runs: hiptest compare OLD NEW");
    return EXIT_WRONG_CALL;
  }
  SCOPED_REPORT before = {0};
  SCOPED_REPORT after = {0};
  if (!gather_results(&before, options->operands.items[0], error) ||
      !gather_results(&after, options->operands.items[1], error)) {
    return EXIT_WRONG_CALL;
  }
  SCOPED(comparison_free) struct comparison comparison = {0};
  compare_reports(&comparison, &before, &after);
  print_comparison(&comparison, options->markdown);
  return exit_status(!count_regressions(&comparison), !comparison.checked_nothing);
}

const struct command compare_command = {
    .name = "compare",
    .operands = "OLD NEW",
    .summary = "Say what changed between two runs, and exit 1 on a regression",
    .options = "markdown,help",
    .examples =
        "hiptest compare yesterday today\n"
        "hiptest compare --markdown old/results.json bazel-testlogs",
    .run = compare,
};
