// Seeded properties: whatever bytes go into a command, a message or a file come out as the same
// text.
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/shim/unit.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/random.h"
#include "hiptest/runner/results/results_file.h"
#include "hiptest/runner/supervisor/history.h"
#include "hiptest/runner/supervisor/worker.h"
#include "hiptest/runner/warm/protocol.h"
#include "hiptest/runner/warm/reply.h"
#include "hiptest/runner/warm/request.h"

enum { ROUNDS = 1000 };

// Mostly what has a meaning somewhere, and pieces of UTF-8 both good and bad.
static char *hostile_string(uint64_t *state) {
  static const char *const pieces[] = {"\"",
                                       "'",
                                       "\\",
                                       "<",
                                       "]]>",
                                       "&amp;",
                                       "$(x)",
                                       "`x`",
                                       " ",
                                       "\n",
                                       "\r",
                                       "\t",
                                       "=",
                                       "%n",
                                       "*",
                                       "~",
                                       "\u00e9",
                                       "\U0001F4A5",
                                       "\xef\xbf\xbf",
                                       "\xed\xa0\x80",
                                       "\xc2\x85",
                                       "\xf4\x90\x80\x80",
                                       "word"};
  struct text text = {0};
  for (size_t count = random_below(state, 12); count > 0; count--) {
    if (random_below(state, 4)) {
      text_add(&text, "%s", pieces[random_below(state, COUNT_OF(pieces))]);
    } else {
      text_add(&text, "%c", (int)(1 + random_below(state, 255)));
    }
  }
  return text_take(&text);
}

static void assert_printable_form(const char *actual, const char *original) {
  SCOPED_TEXT expected = {0};
  text_add_printable(&expected, original, SIZE_MAX);
  ASSERT_TEXT(or_empty(actual), text_string(&expected));
}

UNIT_TEST(a_shell_reads_a_printed_argument_as_it_was) {
  uint64_t state = 1;
  SCOPED_TEXT script = {0};
  SCOPED_TEXT expected = {0};
  text_add(&script, "printf '%%s\\0'");
  for (int i = 0; i < ROUNDS / 2; i++) {
    char *word = hostile_string(&state);
    text_add_argument(&script, word);
    text_add_bytes(&expected, word, strlen(word) + 1);
    free(word);
  }
  assert_printable_form(script.bytes, script.bytes);
  ASSERT_EQ(setenv("SCRIPT", text_string(&script), 1), 0);
  FILE *shell = popen("sh -c \"$SCRIPT\"", "r");
  ASSERT(shell);
  char *actual = allocate(expected.length + 1, 1);
  ASSERT_EQ(fread(actual, 1, expected.length + 1, shell), expected.length);
  ASSERT_EQ(pclose(shell), 0);
  ASSERT(memcmp(actual, text_string(&expected), expected.length) == 0);
  free(actual);
}

static void collect_attribute(void *text, const char *name, const char **attributes) {
  (void)name;
  text_add(text, "%s", attributes[1]);
}

UNIT_TEST(an_xml_parser_reads_an_attribute_as_its_printable_form) {
  uint64_t state = 2;
  for (int i = 0; i < ROUNDS; i++) {
    char *original = hostile_string(&state);
    SCOPED_TEXT xml = {0};
    SCOPED_TEXT value = {0};
    text_add(&xml, "<a b=\"");
    text_add_xml(&xml, original);
    text_add(&xml, "\">");
    text_add_xml(&xml, original);
    text_add(&xml, "</a>");
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &value);
    XML_SetStartElementHandler(parser, collect_attribute);
    ASSERT_EQ(XML_Parse(parser, xml.bytes, (int)xml.length, true), XML_STATUS_OK);
    XML_ParserFree(parser);
    assert_printable_form(value.bytes, original);
    free(original);
  }
}

static void make_up_result(struct result *result, uint64_t *state) {
  *result = (struct result){.label = hostile_string(state), .device = -1};
  result->status = result->observed = (enum status)random_below(state, STATUS_COUNT);
  if (result->status == STATUS_KNOWN_FAIL) result->observed = STATUS_CRASH;
  result->seconds = (double)random_below(state, 1 << 16) / 8;
  result->seed = random_next(state) >> 12;
  result->device += (int)random_below(state, 3);
  result->message = hostile_string(state);
  result->output = hostile_string(state);
  result->failed_runs = random_below(state, 2);
  if (result->failed_runs) result_add_failed_seed(result, result->seed);
  result_add_figure(result, &(ht_figure){"read", "GB/s", .median = result->seconds, .spread = 0.25,
                                         .samples = 9});
}

UNIT_TEST(results_are_read_as_they_were_written) {
  uint64_t state = 3;
  SCOPED_REPORT written = {.environment = json_object(), .count = ROUNDS};
  written.results = allocate(ROUNDS, sizeof *written.results);
  for (size_t i = 0; i < ROUNDS; i++) make_up_result(&written.results[i], &state);
  SCOPED_REPORT read = {0};
  SCOPED_TEXT error = {0};
  ASSERT(write_results_file(&written, getenv("TEST_TMPDIR"), &error));
  ASSERT(read_results_file(&read, getenv("TEST_TMPDIR"), &error));
  ASSERT_EQ(read.count, ROUNDS);
  for (size_t i = 0; i < ROUNDS; i++) {
    const struct result *before = &written.results[i];
    const struct result *after = &read.results[i];
    assert_printable_form(after->label, before->label);
    assert_printable_form(after->message, before->message);
    assert_printable_form(after->output, before->output);
    ASSERT_EQ(after->status, before->status);
    ASSERT_EQ(after->observed, before->observed);
    ASSERT_EQ(after->seed, before->seed);
    ASSERT_EQ(after->device, before->device);
    ASSERT_EQ(after->failed_seed_count, before->failed_seed_count);
    ASSERT(after->seconds == before->seconds);
    ASSERT(after->figures[0].median == before->seconds);
  }
}

UNIT_TEST(a_request_reaches_the_server_byte_for_byte) {
  uint64_t state = 4;
  for (int i = 0; i < ROUNDS; i++) {
    char *axes = hostile_string(&state);
    char *path = format_string("/%s", axes);
    SCOPED_WORDS variables = {0};
    words_adopt(&variables, format_string("HIP_X=%s", axes));
    const struct setup setup = {
        .backend = "amd", .worker = path, .harness = "libh.so", .time_scale = 1};
    const struct family family = {.label = "//a:b", .library = path, .attributes = "a=1"};
    const struct target target = {
        .family = &family, .label = "//a:b_c", .axes = axes, .needs = "device-count-1"};
    const struct job job = {.target = &target, .seed = random_next(&state), .timeout = 0.1};
    SCOPED_TEXT message = {0};
    encode_request(&message, &setup, &variables, &job, ~job.seed);

    SCOPED(request_free) struct request request = {0};
    SCOPED_TEXT error = {0};
    ASSERT(decode_request(&request, &message, &error));
    ASSERT_TEXT(request.setup.worker, path);
    ASSERT_TEXT(request.job.target->family->library, path);
    ASSERT_TEXT(request.job.target->axes, axes);
    ASSERT_TEXT(request.family.attributes, "a=1");
    ASSERT_EQ(request.variables.count, 1);
    ASSERT_TEXT(request.variables.items[0], variables.items[0]);
    ASSERT(request.job.seed == job.seed && request.stamp == ~job.seed);
    ASSERT(request.job.timeout == job.timeout);
    ASSERT(!request.setup.runtime && !request.job.fault);
    free(axes);
    free(path);
  }
}

UNIT_TEST(the_longest_reply_fits_a_message) {
  struct attempt attempt = {.status = STATUS_FLAKY, .device = 1};
  SCOPED_TEXT message = {0};
  SCOPED_TEXT error = {0};
  // Every byte escaped, and the labels of what ran before.
  for (int i = 0; i < HT_MESSAGE_SIZE; i++) text_add_printable(&attempt.message, "\xff", 1);
  text_add(&attempt.message, "%*s", HISTORY_LENGTH * (MAX_LABEL_LENGTH + 20), "");
  for (int i = 0; i < OUTPUT_HEAD_SIZE + OUTPUT_TAIL_SIZE + 100; i++) {
    text_add_printable(&attempt.output, "\xff", 1);
  }
  struct probe probe = {.environment.device_count = HT_MAX_DEVICES};
  memset(probe.runtime_path, 'x', sizeof probe.runtime_path - 1);
  for (int i = 0; i < HT_MAX_DEVICES; i++) {
    memset(probe.environment.devices[i].name, 'x', sizeof probe.environment.devices[i].name - 1);
  }
  encode_outcome(&message, &attempt, &probe);
  ASSERT(message.length <= MAX_MESSAGE_SIZE);
  SCOPED_REPLY reply = {0};
  ASSERT(decode_reply(&reply, &message, &error));
  ASSERT_EQ(reply.attempt.output.length, attempt.output.length);
  ASSERT_EQ(reply.probe.environment.device_count, HT_MAX_DEVICES);
  attempt_free(&attempt);
}
