// Prints a comparison, as plain text or as Markdown.
#include <ctype.h>
#include <stdio.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/review/comparison.h"

enum { LISTED_UNDER_CAUSES = 20 };

static const char *const titles[CHANGE_COUNT] = {
    [CHANGE_NEW_PROBLEM] = "New problems",
    [CHANGE_NEW_FAILURE] = "New failures",
    [CHANGE_NEW_SKIP] = "New skips",
    [CHANGE_MISSING] = "Missing results",
    [CHANGE_SLOWER] = "Slower",
    [CHANGE_NEW_CLIFF] = "New cliffs",
    [CHANGE_FIXED] = "Fixed",
    [CHANGE_FASTER] = "Faster",
    [CHANGE_INCONCLUSIVE] = "Inconclusive",
    [CHANGE_SAME] = "Same",
};

// On one line. In Markdown a backslash makes any punctuation plain, so no text becomes markup.
static void print_text(const char *string, bool as_markdown) {
  SCOPED_TEXT printable = {0};
  text_add_printable(&printable, string, SIZE_MAX);
  for (const char *at = text_string(&printable); *at; at++) {
    if (as_markdown && ispunct((unsigned char)*at) && *at != ',' && *at != '%') putchar('\\');
    putchar(*at == '\n' ? ' ' : *at);
  }
}

struct table {
  const char *title, *headings, *separator;
  const struct words *left, *right;
  size_t most;
};

static void print_table(const struct table *table, bool as_markdown) {
  const size_t count = table->left->count;
  if (count == 0) return;
  printf("%s%s (%zu)\n", as_markdown ? "### " : "", table->title, count);
  if (as_markdown) printf("\n| %s |\n| --- | --- |\n", table->headings);
  for (size_t i = 0; i < count && i < table->most; i++) {
    fputs(as_markdown ? "| " : "  ", stdout);
    print_text(table->left->items[i], as_markdown);
    fputs(as_markdown ? " | " : table->separator, stdout);
    print_text(table->right->items[i], as_markdown);
    puts(as_markdown ? " |" : "");
  }
  if (count > table->most)
    printf(as_markdown ? "| and %zu more | |\n" : "  and %zu more\n", count - table->most);
  puts("");
}

// Where causes stand for the targets, a few of those will do.
static void print_section(const struct comparison *comparison, enum change change,
                          bool as_markdown) {
  const struct words *causes = &comparison->causes[change];
  print_table(&(struct table){change == CHANGE_FIXED ? "Fixed causes" : "New causes",
                              "Cause | Simplest target", "\n    ", causes,
                              &comparison->examples[change], SIZE_MAX},
              as_markdown);
  print_table(
      &(struct table){titles[change], "Target | Change", ": ", &comparison->subjects[change],
                      &comparison->details[change], causes->count ? LISTED_UNDER_CAUSES : SIZE_MAX},
      as_markdown);
}

void print_comparison(const struct comparison *comparison, bool as_markdown) {
  for (size_t i = 0; i < comparison->warnings.count; i++) {
    fputs(as_markdown ? "> **Warning:** " : "Warning: ", stdout);
    print_text(comparison->warnings.items[i], as_markdown);
    puts(as_markdown || i + 1 == comparison->warnings.count ? "\n" : "");
  }
  for (enum change change = 0; change < CHANGE_COUNT; change++)
    print_section(comparison, change, as_markdown);
  if (comparison->checked_nothing) puts("NOTHING WAS CHECKED in the new run.\n");
  const size_t regressions = count_regressions(comparison);
  printf("%zu regression%s, %zu still failing, %zu new target%s\n", regressions,
         plural(regressions), comparison->still_failing, comparison->added,
         plural(comparison->added));
}
