// The man page, made from the tables of commands and options.
#include <stdio.h>
#include <string.h>

#include "hiptest/runner/commands/command.h"

// troff would draw these as typographic marks, which no shell takes back.
static const char *escape_of(char character) {
  static const char *const escapes[] = {['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq",
                                        ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti"};
  const unsigned char index = (unsigned char)character;
  return index < COUNT_OF(escapes) ? escapes[index] : NULL;
}

static void print_escaped(const char *before, const char *text, const char *after) {
  fputs(before, stdout);
  for (const char *at = text; *at; at++) {
    if (*at == '.' && (at == text || at[-1] == '\n')) fputs("\\&", stdout);
    const char *escape = escape_of(*at);
    if (escape) {
      fputs(escape, stdout);
    } else {
      putchar(*at);
    }
  }
  fputs(after, stdout);
}

static void print_examples(const char *lines) {
  print_escaped(".EX\n", lines, "\n.EE\n");
}

static void print_option(const struct option_spec *spec) {
  print_escaped(".TP\n\\fB\\-\\-", spec->name, "\\fR");
  if (spec->value_name) print_escaped(" \\fI", spec->value_name, "\\fR");
  print_escaped("\n", spec->help, "\n");
  if (spec->variable) print_escaped("(or set \\fB", spec->variable, "\\fR)\n");
}

static void print_command(const struct command *command) {
  print_escaped(".SS hiptest ", command->name, " \\fR[OPTION...]");
  print_escaped(command->operands ? " " : "", or_empty(command->operands), "\n");
  print_escaped("", command->summary, ".\n");
  SCOPED_WORDS names = {0};
  words_split(&names, command->options, ",");
  for (size_t i = 0; i < names.count; i++) {
    const struct option_spec *spec = find_option(names.items[i]);
    if (spec && spec->help && strcmp(spec->name, "help") != 0) print_option(spec);
  }
  puts(".IP Examples:");
  print_examples(command->examples);
}

static int manual(struct options *options, struct text *error) {
  (void)options;
  (void)error;
  puts(
      ".TH HIPTEST 1\n.nh\n.ad l\n"
      ".SH NAME\nhiptest \\- conformance and performance suite for HIP GPU runtimes\n"
      ".SH SYNOPSIS\n.nf\n"
      "\\fBhiptest\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...]\n"
      "\\fBhiptest\\fR \\fICOMMAND\\fB \\-\\-help\\fR\n"
      "\\fBhiptest \\-\\-version\\fR\n.fi");
  print_escaped(".SH DESCRIPTION\n", general_summary, "\n");
  print_escaped(".PP\n", general_notes, "\n");
  puts(".SH COMMANDS");
  for (size_t i = 0; commands[i]; i++) print_command(commands[i]);
  return EXIT_AS_EXPECTED;
}

const struct command manual_command = {
    .name = "manual",
    .summary = "Print the man page",
    .options = "help",
    .examples = "hiptest manual | man -l -",
    .run = manual,
};
