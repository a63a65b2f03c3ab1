#include <stdio.h>
#include <string.h>

#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/suite/guide.h"
#include "hiptest/runner/suite/pattern.h"

// Bash splits words at ':' and '=', so the script splits the line itself, and trims what bash
// regards as earlier words from each candidate. With no candidate, bash completes file names.
static const char bash_script[] =
    "_hiptest() {\n"
    "  local line=${COMP_LINE:0:COMP_POINT} words candidate\n"
    "  read -ra words <<<\"$line\"\n"
    "  [[ $line == *[[:space:]] ]] && words+=('')\n"
    "  local word=${words[-1]}\n"
    "  local before=${word%\"${word##*[:=]}\"}\n"
    "  COMPREPLY=()\n"
    "  while IFS= read -r candidate; do\n"
    "    COMPREPLY+=(\"${candidate#\"$before\"}\")\n"
    "  done < <(\"${words[0]/#\\~/${HOME-}}\" completion -- words \"${words[@]:1}\" 2>/dev/null)\n"
    "}\n"
    "complete -o default -F _hiptest hiptest";

static const char zsh_script[] =
    "_hiptest() {\n"
    "  local -a found\n"
    "  found=(${(f)\"$(${~words[1]} completion -- words \"${(@)words[2,CURRENT]}\" "
    "2>/dev/null)\"})\n"
    "  if (($#found)); then compadd -- $found; else _files; fi\n"
    "}\n"
    "compdef _hiptest hiptest";

static void add_calls_or_axes(struct words *candidates, const struct manifest *manifest,
                              bool wants_calls) {
  SCOPED_GUIDE guide = {0};
  SCOPED_TEXT ignored = {0};
  if (wants_calls && !guide_load(&guide, manifest, &ignored)) return;
  for (size_t i = 0; i < manifest->scenarios.target_count; i++) {
    const struct target *target = &manifest->scenarios.targets[i];
    if (wants_calls) {
      guide_list_calls(&guide, target, candidates);
    } else {
      words_split_new(candidates, or_empty(target->axes), ",");
    }
  }
}

static void add_values(struct words *candidates, const struct option_spec *spec) {
  if (spec->kind == OPTION_EFFORT) words_split(candidates, "least default full", " ");
  if (spec->kind != OPTION_LIST) return;
  SCOPED_MANIFEST manifest = {0};
  SCOPED_TEXT ignored = {0};
  if (!manifest_load(&manifest, &ignored)) return;
  if (list_has("calls,axis", spec->name)) {
    add_calls_or_axes(candidates, &manifest, strcmp(spec->name, "calls") == 0);
    return;
  }
  if (strcmp(spec->name, "fault") != 0) {
    words_add_all(candidates, &manifest.setup.known_tags);
    return;
  }
  for (size_t i = 0; i < manifest.scenarios.family_count; i++) {
    words_add_all(candidates, &manifest.scenarios.families[i].catches);
  }
}

static void add_patterns(struct words *candidates) {
  SCOPED_MANIFEST manifest = {0};
  SCOPED_TEXT ignored = {0};
  if (!manifest_load(&manifest, &ignored)) return;
  SCOPED(pattern_set_free) struct pattern_set set = {0};
  pattern_set_fill(&set, &manifest.scenarios);
  words_add_all(candidates, &set.patterns);
}

static const struct option_spec *option_with_value(const char *word, size_t length) {
  SCOPED_TEXT name = {0};
  text_add_bytes(&name, word, length);
  const char *option = text_string(&name);
  const struct option_spec *spec = starts_with(option, "--") ? find_option(option + 2) : NULL;
  return spec && spec->kind != OPTION_SWITCH ? spec : NULL;
}

// Returns how much of the word lies before the part that the candidates complete.
static size_t find_candidates(const struct command *command, const char *previous, const char *word,
                              struct words *candidates) {
  const char *equals = word[0] == '-' ? strchr(word, '=') : NULL;
  const struct option_spec *spec = equals ? option_with_value(word, (size_t)(equals - word))
                                          : option_with_value(previous, strlen(previous));
  if (spec) {
    add_values(candidates, spec);
    const char *value = equals ? equals + 1 : word;
    if (strrchr(value, ',')) value = strrchr(value, ',') + 1;
    return (size_t)(value - word) + (*value == '-' || *value == '+');
  }
  if (word[0] == '-') {
    SCOPED_WORDS names = {0};
    words_split(&names, command->options, ",");
    for (size_t i = 0; i < names.count; i++) {
      words_adopt(candidates, format_string("--%s", names.items[i]));
    }
  } else if (strstr(or_empty(command->operands), "PATTERN")) {
    add_patterns(candidates);
  }
  return 0;
}

// The last word is the one under the cursor.
static void complete(char *const *words, size_t count) {
  const char *word = words[count - 1];
  SCOPED_WORDS candidates = {0};
  size_t kept = 0;
  if (count == 1) {
    for (size_t i = 0; commands[i]; i++) words_add(&candidates, commands[i]->name);
    words_split(&candidates, "--help --version", " ");
  } else {
    SCOPED_TEXT ignored = {0};
    const struct command *command = find_command(words[0], &ignored);
    if (command) kept = find_candidates(command, words[count - 2], word, &candidates);
  }
  for (size_t i = 0; i < candidates.count; i++) {
    if (!starts_with(candidates.items[i], word + kept)) continue;
    printf("%.*s%s\n", (int)kept, word, candidates.items[i]);
  }
}

static int completion(struct options *options, struct text *error) {
  const struct words *operands = &options->operands;
  if (operands->count > 1 && strcmp(operands->items[0], "words") == 0) {
    complete(operands->items + 1, operands->count - 1);
  } else if (operands->count == 1 && strcmp(operands->items[0], "bash") == 0) {
    puts(bash_script);
  } else if (operands->count == 1 && strcmp(operands->items[0], "zsh") == 0) {
    puts(zsh_script);
  } else {
    text_add(error, "completion takes the name of a shell: bash or zsh");
    return EXIT_WRONG_CALL;
  }
  return EXIT_AS_EXPECTED;
}

const struct command completion_command = {
    .name = "completion",
    .operands = "bash|zsh",
    .summary = "Print a script that completes commands, options, tags and labels",
    .options = "help",
    .examples = "source <(hiptest completion bash)",
    .run = completion,
};
