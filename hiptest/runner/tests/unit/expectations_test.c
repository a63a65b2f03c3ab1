// The format of files of known failures, and which entry applies.
#include "hiptest/runner/known_failures/expectations.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/shim/unit.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/random.h"
#include "hiptest/runner/known_failures/braces.h"
#include "hiptest/runner/known_failures/folding.h"

static const struct family family = {.label = "//gpu/memory:fill"};
static const struct target on_device = {
    .family = &family, .label = "//gpu/memory:fill_w3", .needs = "device-count-1"};
static const struct target compile_only = {
    .family = &family, .label = "//gpu/memory:fill_w3", .needs = "device-count-0"};

// The reason of the entry that applies on a gfx90a with HIP 6.2.41133, or "". `second` may be null.
static const char *reason_for(const struct target *target, const char *first, const char *second) {
  static struct text reason;
  const struct setup setup = {.backend = "amd", .hip_version = "5.7.1", .rtc_version = "5.2.21153"};
  const struct platform host = {.architectures = {(char *[]){"gfx90a"}, 1},
                                .runtime_version = "6.2.41133"};
  SCOPED_EXPECTATIONS expectations = {0};
  text_truncate(&reason, 0);
  if (expectations_parse(&expectations, "a.txt", first, strlen(first), &reason) &&
      expectations_parse(&expectations, "b.txt", second, strlen(or_empty(second)), &reason)) {
    const struct expectation *entry = expectations_find(&expectations, &setup, &host, target);
    if (entry) text_add(&reason, "%s", entry->reason);
  }
  return text_string(&reason);
}

static bool applies(const struct target *target, const char *scope) {
  SCOPED_TEXT file = {0};
  text_add(&file, "%s\n//... fail yes\n", scope);
  const char *reason = reason_for(target, file.bytes, NULL);
  if (*reason) ASSERT_TEXT(reason, "yes");
  return *reason;
}

UNIT_TEST(the_most_specific_entry_wins_and_then_the_later_file) {
  static const char *const narrowing[] = {"//...",
                                          "//gpu/...",
                                          "//gpu/memory/...",
                                          "//gpu/memory:*",
                                          "//gpu/memory:f*",
                                          "//gpu/memory:*ll",
                                          "//gpu/memory:fill*",
                                          "//gpu/memory:fill",
                                          "//gpu/memory:fill_*",
                                          "//gpu/memory:*fill*_w3*",
                                          "@hiptest//gpu/memory:fill_w3"};
  for (size_t i = 1; i < COUNT_OF(narrowing); i++) {
    SCOPED_TEXT narrow = {0};
    SCOPED_TEXT wide = {0};
    text_add(&narrow, "%s fail narrow", narrowing[i]);
    text_add(&wide, "%s skip wide", narrowing[i - 1]);
    ASSERT_TEXT(reason_for(&on_device, narrow.bytes, wide.bytes), "narrow");
  }
  ASSERT_TEXT(reason_for(&on_device, "//... fail first", "//... fail second"), "second");
  ASSERT_TEXT(reason_for(&on_device, "//gpu/mem/... fail no\n//gpu/memory:fill_w fail no", NULL),
              "");
}

UNIT_TEST(a_wildcard_stays_within_its_package) {
  ASSERT_TEXT(reason_for(&on_device, "//gpu:*w3 fail no\n//gpu/memory:*w4 fail no", NULL), "");
}

UNIT_TEST(each_choice_in_braces_ranks_as_if_it_had_its_own_line) {
  ASSERT_TEXT(reason_for(&on_device, "//gpu/{x:y,memory:fill{,_w{2,3}}} fail own",
                         "//gpu/memory:fill_* fail wide"),
              "own");
  ASSERT_TEXT(reason_for(&on_device, "//gpu/memory:fill_{w3} fail one", NULL), "one");
  ASSERT_TEXT(reason_for(&on_device, "//gpu/memory:fill_w{2,4} fail no", NULL), "");
  ASSERT_TEXT(reason_for(&on_device, "//gpu/memory:fill_{w3 fail no", NULL), "");
}

UNIT_TEST(braces_cannot_make_a_short_file_slow) {
  SCOPED_TEXT file = {0};
  for (int i = 0; i < 5; i++)
    text_add(&file, "//a:%d*{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d} fail why\n", i);
  ASSERT_CONTAINS(reason_for(&on_device, file.bytes, NULL), "a.txt:5: braces add over 4096");
}

UNIT_TEST(brackets_after_a_blank_stay_a_part_of_the_reason) {
  ASSERT_TEXT(reason_for(&on_device, "//... fail (hipMemset) why", NULL), "(hipMemset) why");
  ASSERT_TEXT(reason_for(&on_device, "//... FAIL( hipMemset, Leak ) why (so)", NULL), "why (so)");
}

static void add_random_suite(struct suite *suite, enum wish *wishes, uint64_t *state) {
  static const struct family families[] = {
      {.label = "//a:fill"}, {.label = "//a:fill_big"}, {.label = "//a/b:copy"}};
  for (size_t i = 0; i < 3 * 24; i++) {
    const struct family *own = &families[i / 24];
    suite->targets[suite->target_count++] = (struct target){
        .family = own,
        .label = format_string("%s_%s_w%zu", own->label,
                               (const char *[]){"a", "a_b", "pinned"}[i % 3], i / 3 % 8 * 3)};
    wishes[i] = (enum wish)random_below(state, 3);
  }
}

UNIT_TEST(folded_patterns_match_all_that_they_must_and_nothing_that_they_must_not) {
  for (uint64_t seed = 1; seed <= 300; seed++) {
    uint64_t state = seed;
    struct target targets[3 * 24];
    enum wish wishes[COUNT_OF(targets)];
    struct suite suite = {.targets = targets};
    add_random_suite(&suite, wishes, &state);
    for (size_t i = 0; i < suite.target_count; i++) {
      if (wishes[i] == MUST_NOT_MATCH && random_below(&state, 8) < seed % 9) wishes[i] = MAY_MATCH;
    }
    SCOPED_WORDS patterns = {0};
    fold_targets(&suite, wishes, seed % 2, &patterns);
    SCOPED_TEXT file = {0};
    for (size_t i = 0; i < patterns.count; i++) text_add(&file, "%s fail yes\n", patterns.items[i]);
    for (size_t i = 0; i < suite.target_count; i++) {
      targets[i].needs = "device-count-1";
      const char *reason = reason_for(&targets[i], text_string(&file), NULL);
      if (wishes[i] != MAY_MATCH) ASSERT_TEXT(reason, wishes[i] == MUST_MATCH ? "yes" : "");
      free(targets[i].label);
    }
  }
}

UNIT_TEST(a_scope_narrows_the_file) {
  static const char *const met[] = {"backend: nvidia, AMD",
                                    "Architecture : gfx942 gfx90a  # both",
                                    "runtime: 6",
                                    "runtime: 5.7 6.2",
                                    "runtime: >= 6.2, <6.10",
                                    "runtime: <=6.2",
                                    "runtime: >6.1",
                                    "runtime: =6.2.41133"};
  static const char *const unmet[] = {"backend: cpu",
                                      "architecture: gfx90",
                                      "runtime: 6.20",
                                      "runtime: >6.2",
                                      "runtime: <6.2",
                                      "runtime: >=6 <6.1",
                                      "backend: amd\narchitecture: sm_90"};
  for (size_t i = 0; i < COUNT_OF(met); i++) ASSERT(applies(&on_device, met[i]));
  for (size_t i = 0; i < COUNT_OF(unmet); i++) ASSERT(!applies(&on_device, unmet[i]));
}

UNIT_TEST(a_compile_only_target_is_scoped_by_the_build) {
  ASSERT(applies(&compile_only, "runtime: 5.7"));
  ASSERT(!applies(&compile_only, "runtime: 6.2"));
}

UNIT_TEST(the_hiprtc_scope_holds_only_for_a_target_that_loads_hiprtc) {
  ASSERT(applies(&compile_only, "hiprtc: 5.2"));
  ASSERT(applies(&compile_only, "HIPRTC : >= 5.2 <5.3"));
  ASSERT(!applies(&compile_only, "hiprtc: 5.7"));
  ASSERT(!applies(&on_device, "hiprtc: 5.2"));
}

UNIT_TEST(a_bad_line_is_named_with_its_cause) {
  static const char *const cases[][2] = {
      {"\n\r\n//a:b", "a.txt:3: a status must follow"},
      {"//a:b fail", "a.txt:1: a reason must follow"},
      {"//a:b pass it works", "unknown status 'pass'"},
      {"fill fail no package", "'fill' is not a pattern"},
      {"// a comment in C", "neither //package:name nor"},
      {"//a*:fill fail all", "has a wildcard in its package"},
      {"//a/* fail all", "has a wildcard in its package"},
      {"//a:fill_? fail all", "a wildcard that is not *"},
      {"//a:fill_[ab]* fail all", "a wildcard that is not *"},
      {"//a:b fail(hipMemset why", "never closed"},
      {"//a:b fail() why", "must name a function or a symptom"},
      {"//a:b fail(wrong-dta) why", "nor a symptom; did you mean wrong-data"},
      {"//a:b fail(leak)", "a reason must follow"},
      {"//a:b skip(leak) why", "has no call and no symptom"},
      {"//a:b fail x\n//a:b fail(leak) y", "name a call or a symptom on both lines"},
      {"//a:{b, c} fail why", "leave no blank in a pattern"},
      {"//a:b},{c fail why", "a brace without its partner"},
      {"//a:{b,c} fail why\n//a:c crash why", "already lists //a:c"},
      {"//a:{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{b,c} fail why",
       "over 1024 patterns"},
      {"//a:{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{b,c}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}} fail why",
       "nested over 32 deep"},
      {"//a:{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{b,c}{}{}{}{}{}{}{}{} fail why",
       "only one choice"},
      {"//a:b,fail,from a spreadsheet", "only blanks separate fields"},
      {"//a:b fail x\n//a:b crash y", "a.txt:2: line 1 already lists //a:b, as fail"},
      {"//a:b fail x\nbackend: amd", "a.txt:2: 'backend' scopes the whole file"},
      {"backend: amd\nbackend: cpu", "given twice"},
      {"backend: cuda", "unknown backend 'cuda'"},
      {"backend:", "has no value"},
      {"driver: 550", "unknown scope 'driver'"},
      {"architecture: sm90", "not an architecture"},
      {"runtime: 6,2", "not a version"},
      {"hiprtc: new", "not a version"},
      {"runtime: 6.x", "not a version"},
      {"# fine\n//a:b fail caf\xe9 au lait", "a.txt:2: byte 0xe9 is not valid UTF-8"},
      {"//a:b fail \x1b[31m", "a.txt:1: control character U+001B"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    ASSERT_CONTAINS(reason_for(&on_device, cases[i][0], NULL), cases[i][1]);
  }
  SCOPED_TEXT long_line = {0};
  text_add(&long_line, "//a:b fail %5000s", "x");
  ASSERT_CONTAINS(reason_for(&on_device, long_line.bytes, NULL), "over 4096 bytes");
}

#define PICK(state, ...) \
  ((const char *[]){__VA_ARGS__}[random_below(state, COUNT_OF(((const char *[]){__VA_ARGS__})))])

static void add_utf16_unit(struct text *bytes, uint32_t unit, bool big_endian) {
  const char pair[] = {(char)(big_endian ? unit >> 8 : unit),
                       (char)(big_endian ? unit : unit >> 8)};
  text_add_bytes(bytes, pair, 2);
}

static void save_as_utf16(struct text *file, bool big_endian) {
  struct text bytes = {0};
  for (size_t at = 0; at < file->length;) {
    uint32_t code;
    at += utf8_decode(file->bytes + at, file->length - at, &code);
    if (code > 0xffff) add_utf16_unit(&bytes, 0xd800 + ((code - 0x10000) >> 10), big_endian);
    add_utf16_unit(&bytes, code > 0xffff ? 0xdc00 + (code & 0x3ff) : code, big_endian);
  }
  text_free(file);
  *file = bytes;
}

// Writes the entry as someone might type it, and returns its line number.
static size_t type_entry(struct text *file, const struct expectation *entry, const char *line_end,
                         uint64_t *state) {
  size_t lines = 1;
  for (; random_below(state, 3) == 0; lines++) {
    text_add(file, "%s%s", PICK(state, "", " \t", "# //a:b fail no", "  #"), line_end);
  }
  text_add(file, "%s%s", PICK(state, "", " ", "\t"), entry->pattern);
  text_add(file, "%s", PICK(state, " ", "\t", "  \t ", "\u00a0"));
  for (const char *at = status_name(entry->status); *at; at++) {
    text_add(file, "%c", random_below(state, 2) ? toupper(*at) : *at);
  }
  text_add(file, "%s%s", PICK(state, " ", "\t\t"), entry->reason);
  text_add(file, "%s%s", PICK(state, "", " \t"), line_end);
  return lines;
}

UNIT_TEST(however_a_file_is_saved_it_means_the_same) {
  static const struct expectation entries[] = {
      {.pattern = "//a:b", .status = STATUS_FAIL, .reason = "bug #12, see \"x\""},
      {.pattern = "//a/...", .status = STATUS_CRASH, .reason = "caf\u00e9 \U0001F4A5"},
      {.pattern = "//a:all", .status = STATUS_TIMEOUT, .reason = "runtime: slow"},
      {.pattern = "//c:d", .status = STATUS_FLAKY, .reason = "#7"},
      {.pattern = "//...", .status = STATUS_SKIP, .reason = "two  spaces"},
  };
  for (uint64_t seed = 1; seed <= 2000; seed++) {
    uint64_t state = seed;
    const char *line_end = PICK(&state, "\n", "\r\n", "\r");
    SCOPED_TEXT file = {0};
    text_add(&file, "%s", PICK(&state, "", "\ufeff"));
    size_t lines[COUNT_OF(entries)];
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
      lines[i] = (i ? lines[i - 1] : 0) + type_entry(&file, &entries[i], line_end, &state);
    }
    if (random_below(&state, 2)) text_truncate(&file, file.length - strlen(line_end));
    if (random_below(&state, 2)) save_as_utf16(&file, random_below(&state, 2));

    SCOPED_EXPECTATIONS read = {0};
    SCOPED_TEXT error = {0};
    expectations_parse(&read, "a.txt", file.bytes, file.length, &error);
    ASSERT_TEXT(text_string(&error), "");
    ASSERT_EQ(read.files[0].count, COUNT_OF(entries));
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
      ASSERT_TEXT(read.files[0].entries[i].pattern, entries[i].pattern);
      ASSERT_EQ(read.files[0].entries[i].status, entries[i].status);
      ASSERT_TEXT(read.files[0].entries[i].reason, entries[i].reason);
      ASSERT_EQ(read.files[0].entries[i].line, lines[i]);
    }
  }
}

UNIT_TEST(joined_patterns_share_their_parts) {
  SCOPED_WORDS patterns = {0};
  SCOPED_WORDS joined = {0};
  words_split(&patterns,
              "//a:c_i_h_rz //a:c_i_h_ru //b/... //a:c_u_h_rz //a:c_u_h_ru //b:x //b:x_*", " ");
  join_in_braces(&patterns, 3000, &joined);
  SCOPED_TEXT all = {0};
  text_add_words(&all, &joined, " ");
  ASSERT_TEXT(text_string(&all), "//a:c_{i,u}_h_{rz,ru} //b/... //b:x{,_*}");
}

UNIT_TEST(joined_patterns_stand_for_exactly_what_went_in) {
  for (uint64_t seed = 1; seed <= 200; seed++) {
    uint64_t state = seed;
    SCOPED_WORDS patterns = {0};
    for (uint64_t i = 0; i < seed * 3; i++) {
      SCOPED_TEXT pattern = {0};
      text_add(&pattern, "%s", PICK(&state, "//a:f", "//a:g*", "//a/b:f"));
      for (uint64_t parts = random_below(&state, seed % 20 ? 6 : 50); parts; parts--)
        text_add(&pattern, "%s",
                 seed % 40 ? PICK(&state, "_x", "_xy", "_", "*", "_a_long_part") : "_x");
      if (!words_contain(&patterns, pattern.bytes)) words_add(&patterns, pattern.bytes);
    }
    SCOPED_WORDS joined = {0};
    SCOPED_WORDS expanded = {0};
    SCOPED_TEXT error = {0};
    join_in_braces(&patterns, 3000, &joined);
    for (size_t i = 0; i < joined.count; i++) {
      ASSERT(strlen(joined.items[i]) <= 3000);
      ASSERT(expand_braces(joined.items[i], &expanded, &error));
    }
    words_sort(&patterns);
    words_sort(&expanded);
    ASSERT_EQ(expanded.count, patterns.count);
    for (size_t i = 0; i < patterns.count; i++) ASSERT_TEXT(expanded.items[i], patterns.items[i]);
  }
}
