#include <stdio.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/testbed/testbed.h"

enum { HEADING_COLUMNS = 13, LINE_COLUMNS = 100 };

// Prints nothing for an empty text.
static void print_wrapped(const char *heading, const char *text) {
  SCOPED_TEXT printable = {0};
  text_add_printable(&printable, or_empty(text), SIZE_MAX);
  SCOPED_WORDS words = {0};
  words_split(&words, text_string(&printable), " \n");
  if (!words.count) return;
  int column = printf("  %-*s", HEADING_COLUMNS - 3, heading);
  for (size_t i = 0; i < words.count; i++) {
    if (i && column + 1 + (int)strlen(words.items[i]) > LINE_COLUMNS)
      column = printf("\n%*s", HEADING_COLUMNS - 1, "") - 1;
    column += printf(" %s", words.items[i]);
  }
  puts("");
}

static void print_list(const char *heading, const struct words *words) {
  SCOPED_TEXT list = {0};
  text_add_words(&list, words, ", ");
  print_wrapped(heading, list.bytes);
}

static void print_axes(const struct words *pairs) {
  SCOPED_WORDS names = {0};
  for (size_t i = 0; i < pairs->count; i++) {
    SCOPED_TEXT name = {0};
    text_add_bytes(&name, pairs->items[i], strcspn(pairs->items[i], "=") + 1);
    if (words_contain(&names, name.bytes)) continue;
    SCOPED_TEXT line = {0};
    text_add(&line, "%s", pairs->items[i]);
    for (size_t k = i + 1; k < pairs->count; k++) {
      if (starts_with(pairs->items[k], name.bytes))
        text_add(&line, ", %s", pairs->items[k] + name.length);
    }
    print_wrapped(names.count ? "" : "Axes:", line.bytes);
    words_add(&names, name.bytes);
  }
}

static void print_needs(const struct selection *targets) {
  SCOPED_WORDS needs = {0};
  for (size_t i = 0; i < targets->count; i++)
    words_split_new(&needs, targets->targets[i]->needs, ",");
  SCOPED_WORDS described = {0};
  for (size_t k = 0; k < needs.count; k++) {
    bool all = true;
    for (size_t i = 0; i < targets->count; i++)
      all &= target_has_tag(targets->targets[i], needs.items[k]);
    words_adopt(&described, format_string("%s%s", needs.items[k], all ? "" : " (some targets)"));
  }
  const ht_family_attribute version =
      ht_find_attribute(targets->targets[0]->family->attributes, "min_hip");
  if (*version.text) words_adopt(&described, format_string("HIP %s or later", version.text));
  print_list("Needs:", &described);
}

static void explain_family(const struct guide *guide, const struct selection *targets) {
  const struct family *family = targets->targets[0]->family;
  const struct guide_entry *entry = guide_find(guide, family->label);
  if (targets->count == 1) {
    puts(targets->targets[0]->label);
  } else {
    printf("%s (%zu targets)\n", family->label, targets->count);
  }
  print_wrapped("Promise:", *or_empty(entry->promise) ? entry->promise : "none is stated");
  print_wrapped("Source:", *or_empty(entry->source) ? entry->source : "none is stated");
  print_wrapped("Scenario:", entry->defined_at);

  SCOPED_WORDS pairs = {0};
  SCOPED_WORDS calls = {0};
  SCOPED_WORDS skips = {0};
  bool is_recorded = true;
  for (size_t i = 0; i < targets->count; i++) {
    const struct target *target = targets->targets[i];
    words_split_new(&pairs, or_empty(target->axes), ",");
    words_split_new(&skips, or_empty(target->incompatible), "");
    is_recorded &= guide_list_calls(guide, target, &calls);
  }
  print_axes(&pairs);
  print_needs(targets);
  print_list("Skipped:", &skips);
  words_sort(&calls);
  print_list(is_recorded ? "Calls:" : "May call:", &calls);
  print_list("Catches:", &family->catches);
}

static int explain(struct options *options, struct text *error) {
  if (!options->operands.count) {
    text_add(error, "explain takes the label of a target or a family; `hiptest list` prints them");
    return EXIT_WRONG_CALL;
  }
  SCOPED_TESTBED testbed = {.options = options};
  const struct selection *selection = &testbed.selection;
  if (!manifest_load(&testbed.manifest, error) ||
      !select_patterns(&testbed.selection, &testbed.manifest.scenarios, &options->operands,
                       error) ||
      !guide_load(&testbed.guide, &testbed.manifest, error)) {
    return EXIT_WRONG_CALL;
  }
  for (size_t first = 0; first < selection->count;) {
    const struct selection family = selection_family_at(selection, first);
    if (first) puts("");
    explain_family(&testbed.guide, &family);
    first += family.count;
  }
  return EXIT_AS_EXPECTED;
}

const struct command explain_command = {
    .name = "explain",
    .operands = "PATTERN...",
    .summary = "Say what a target promises, who says so, and what it calls",
    .options = "help",
    .examples =
        "hiptest explain //hiptest/memory:memset3d_basic\n"
        "hiptest explain //hiptest/stream:all",
    .run = explain,
};
