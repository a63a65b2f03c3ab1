// Drives the fuzz target with seeded mutations of valid inputs, which needs no libFuzzer.
// FUZZ_ROUNDS and FUZZ_SEED make a longer or another run. FUZZ_CORPUS names a folder that gets the
// valid inputs, for libFuzzer to start from.
#include <stdlib.h>

#include "hiptest/common/shim/unit.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/random.h"
#include "hiptest/runner/tests/fuzz/fuzz_target.h"
#include "hiptest/runner/warm/reply.h"
#include "hiptest/runner/warm/request.h"

static const char *const valid_texts[] = {
    "\ufeff# known\r\nbackend: amd, cpu\nruntime: >=6.0 <7 6.2\n//a:b_c\tFAIL caf\u00e9\n//a/... "
    "skip x",
    "architecture: gfx90a sm_90\nsdk: 7.2\nhiprtc: <6\nemulated: no\n@hiptest//a:* flaky #1\n",
    "//a:b_* fail(hipMem*, wrong-data) x\n//a:b_* crash(hipFree) y\n//a:*c flaky(leak) z\n",
    "{\"backend\":\"cpu\",\"worker\":\"w\",\"harness\":\"l/"
    "h\",\"rtc\":[\"r\"],\"families\":[{\"label\":"
    "\"@r//a/"
    "b:c\",\"library\":\"l\",\"attributes\":\"timeout=1\",\"catches\":[\"f\"],\"targets\":[{"
    "\"name\":\"c_d\","
    "\"needs\":\"device-count-1\"},{\"name\":\"e\",\"needs\":\"device-count-0\",\"tags\":\"perf\"}]"
    "}]}",
    "{\"environment\":{},\"notes\":[\"n\"],\"results\":[{\"label\":\"//a:b\",\"status\":\"flaky\","
    "\"suspects\":\"hipA,hipB\",\"symptom\":\"leak\",\"axes\":\"n=1\",\"rerun\":\"h run //a:b\","
    "\"seconds\":0.5,\"device\":0,\"failed_seeds\":[1],\"figures\":[{\"name\":\"n\",\"median\":1}]}"
    "]}",
    "--tags a,-b --shard=2/3 --seed 7 --repeat=2 --effort full --timeout 0.5 --isolate -- //a/...",
};

enum { VALID_INPUT_COUNT = COUNT_OF(valid_texts) + 4 };

static void make_valid_inputs(struct text *inputs) {
  for (size_t i = 0; i < COUNT_OF(valid_texts); i++) text_add(inputs++, "%s", valid_texts[i]);
  for (const char *at = valid_texts[1]; *at; at++) text_add_bytes(inputs, (char[]){*at, 0}, 2);
  const struct setup setup = {
      .backend = "amd", .worker = "/w", .harness = "h", .runtime = "/r", .time_scale = 1};
  const struct family family = {.label = "//a:b", .library = "/l"};
  const struct target target = {.family = &family, .label = "//a:b", .needs = "device-count-1"};
  const struct words variables = {(char *[]){"HIP_A=1"}, 1};
  encode_request(++inputs, &setup, &variables, &(struct job){.target = &target, .timeout = 1}, 5);
  const struct attempt attempt = {
      .figure_count = 1,
      .figures = {{"read", "GB/s", "device", .median = 1, .limit = 2, .samples = 9}}};
  const struct probe probe = {
      .environment = {.runtime_version = "6.2",
                      .device_count = 1,
                      .devices = {{"GPU", "gfx90a", "0:1", .warp_size = 64}}}};
  encode_outcome(++inputs, &attempt, &probe);
  encode_acceptance(++inputs);
}

// Replaces a short stretch with nothing, a random byte, or a stretch of any valid input.
static void mutate(struct text *input, const struct text *valid, uint64_t *state) {
  const size_t start = random_below(state, input->length + 1);
  const size_t end = start + random_below(state, 4);
  struct text mutated = {0};
  text_add_bytes(&mutated, text_string(input), start);
  const size_t kind = random_below(state, 3);
  if (kind == 1) text_add_bytes(&mutated, (char[]){(char)random_next(state)}, 1);
  if (kind == 2) {
    const struct text *donor = &valid[random_below(state, VALID_INPUT_COUNT)];
    const size_t from = random_below(state, donor->length);
    const size_t available = donor->length - from;
    text_add_bytes(&mutated, donor->bytes + from,
                   random_below(state, available < 24 ? available : 24));
  }
  if (end < input->length) text_add_bytes(&mutated, input->bytes + end, input->length - end);
  text_free(input);
  *input = mutated;
}

static uint64_t setting(const char *variable, uint64_t fallback) {
  const char *value = getenv(variable);
  return value ? strtoull(value, NULL, 10) : fallback;
}

static void save_corpus(const struct text *valid, const char *folder) {
  for (size_t i = 0; i < VALID_INPUT_COUNT; i++) {
    SCOPED_TEXT name = {0};
    SCOPED_TEXT error = {0};
    text_add(&name, "valid-%zu", i);
    struct output output;
    output_open(&output, folder, name.bytes);
    text_add_bytes(&output.pending, valid[i].bytes, valid[i].length);
    ASSERT(output_commit(&output, &error));
  }
}

UNIT_TEST(no_mutation_breaks_a_parser) {
  struct text valid[VALID_INPUT_COUNT] = {0};
  make_valid_inputs(valid);
  const char *corpus = getenv("FUZZ_CORPUS");
  if (corpus) save_corpus(valid, corpus);
  uint64_t state = setting("FUZZ_SEED", 1);
  for (uint64_t round = setting("FUZZ_ROUNDS", 40000); round > 0; round--) {
    const struct text *original = &valid[round % VALID_INPUT_COUNT];
    SCOPED_TEXT input = {0};
    text_add_bytes(&input, original->bytes, original->length);
    for (size_t i = random_below(&state, 4); i < 4; i++) mutate(&input, valid, &state);
    LLVMFuzzerTestOneInput((const uint8_t *)text_string(&input), input.length);
  }
  for (size_t i = 0; i < VALID_INPUT_COUNT; i++) text_free(&valid[i]);
  ASSERT(fuzz_accepted.expectations && fuzz_accepted.manifests && fuzz_accepted.reports);
  ASSERT(fuzz_accepted.requests && fuzz_accepted.replies && fuzz_accepted.options);
}
