// hiprtc compiles something other than what it was given.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/faults/kit/fault.h"

enum { MAX_OPTIONS = 64, PAGE = 4096 };

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// `drops` is about `option`, which is number `i` of `count`.
#define DROPPED_OPTION(name, description, drops)                                     \
  static hiprtcResult name(hiprtcProgram program, int count, const char **options) { \
    const char *kept[MAX_OPTIONS];                                                   \
    int kept_count = 0;                                                              \
    for (int i = 0; i < count && i < MAX_OPTIONS; i++) {                             \
      const char *option = options[i];                                               \
      if (!(drops)) kept[kept_count++] = option;                                     \
    }                                                                                \
    if (kept_count < count) ht_fault_fired();                                        \
    return hiprtcCompileProgram(program, kept_count, kept);                          \
  }                                                                                  \
  HT_FAULT(name, description) {                                                      \
    ht_hooks.on_hiprtcCompileProgram = name;                                         \
  }

DROPPED_OPTION(last_option_is_dropped, "The last of several options is lost.",
               i > 0 && i == count - 1)
DROPPED_OPTION(macro_options_are_dropped, "-D has no effect.", starts_with(option, "-D"))
DROPPED_OPTION(standard_option_is_dropped, "-std has no effect.", starts_with(option, "-std"))
DROPPED_OPTION(rdc_option_is_dropped, "-fgpu-rdc has no effect.", starts_with(option, "-fgpu-rdc"))
DROPPED_OPTION(unknown_option_is_dropped, "An unknown long option is passed over in silence.",
               starts_with(option, "--") && !starts_with(option, "--gpu-architecture"))

static hiprtcResult compile_quietly(hiprtcProgram program, int count, const char **options) {
  const char *all[MAX_OPTIONS + 1] = {"-w"};
  if (count > MAX_OPTIONS) return hiprtcCompileProgram(program, count, options);
  for (int i = 0; i < count; i++) all[i + 1] = options[i];
  ht_fault_fired();
  return hiprtcCompileProgram(program, count + 1, all);
}

HT_FAULT(warnings_are_silenced, "Every compile gets -w.") {
  ht_hooks.on_hiprtcCompileProgram = compile_quietly;
}

typedef struct {
  char *source;  // A copy, with a byte to spare.
  int header_count;
  const char *headers[2];  // Stand in for the first two.
} input;

// Alters `given`, and says whether it did.
static bool (*change)(input *given);

static hiprtcResult create_changed(hiprtcProgram *program, const char *source, const char *name,
                                   int count, const char **headers, const char **header_names) {
  input given = {calloc(strlen(source) + 2, 1), count, {NULL}};
  const char **all = calloc(count + 2, sizeof *all);
  hiprtcResult status = HIPRTC_ERROR_OUT_OF_MEMORY;
  if (given.source && all) {
    memcpy(given.source, source, strlen(source) + 1);
    for (int i = 0; i < count; i++) all[i] = headers[i];
    memcpy(given.headers, all, sizeof given.headers);
    if (change(&given)) ht_fault_fired();
    memcpy(all, given.headers, sizeof given.headers);
    status =
        hiprtcCreateProgram(program, given.source, name, given.header_count, all, header_names);
  }
  free(given.source);
  free(all);
  return status;
}

static void hook_inputs(bool (*faulty)(input *given)) {
  change = faulty;
  ht_hooks.on_hiprtcCreateProgram = create_changed;
}

static bool last_header_is_dropped(input *given) {
  if (given->header_count == 0) return false;
  given->header_count--;
  return true;
}

HT_FAULT(last_header_is_dropped, "A program gets one header too few.") {
  hook_inputs(last_header_is_dropped);
}

static bool headers_are_swapped(input *given) {
  if (given->header_count < 2) return false;
  const char *first = given->headers[0];
  given->headers[0] = given->headers[1];
  given->headers[1] = first;
  return true;
}

HT_FAULT(headers_are_swapped, "The first two headers get each other's names.") {
  hook_inputs(headers_are_swapped);
}

static bool source_is_cut_at_a_page(input *given) {
  char *end = strlen(given->source) > PAGE ? memrchr(given->source, '\n', PAGE) : NULL;
  if (end) end[1] = '\0';
  return end;
}

HT_FAULT(source_is_cut_at_a_page, "Only the whole lines in a source's first 4 KiB are compiled.") {
  hook_inputs(source_is_cut_at_a_page);
}

static bool log_lines_are_shifted(input *given) {
  memmove(given->source + 1, given->source, strlen(given->source) + 1);
  given->source[0] = '\n';
  return true;
}

HT_FAULT(log_lines_are_shifted, "A line is put before the source, so diagnostics are one off.") {
  hook_inputs(log_lines_are_shifted);
}

// These lines go before a source that has `word`, as a mistake in hiprtc's own headers would.
static struct {
  const char *word, *lines;
} prelude;

static hiprtcResult create_with_prelude(hiprtcProgram *program, const char *source,
                                        const char *name, int count, const char **headers,
                                        const char **header_names) {
  char *longer;
  if (!source || !strstr(source, prelude.word) ||
      asprintf(&longer, "%s\n#line 1\n%s", prelude.lines, source) < 0) {
    return hiprtcCreateProgram(program, source, name, count, headers, header_names);
  }
  ht_fault_fired();
  const hiprtcResult status =
      hiprtcCreateProgram(program, longer, name, count, headers, header_names);
  free(longer);
  return status;
}

static void hook_prelude(const char *word, const char *lines) {
  prelude.word = word;
  prelude.lines = lines;
  ht_hooks.on_hiprtcCreateProgram = create_with_prelude;
}

HT_FAULT(compiled_exchange_takes_any_type,
         "hiprtc's atomicExch is a template that fits any arguments.") {
  hook_prelude("atomicExch", "template <class A, class B> __device__ void atomicExch(A, B) {}");
}

HT_FAULT(compiled_popcount_takes_low_half, "hiprtc's __popcll counts 32 bits.") {
  hook_prelude("__popcll", "#define __popcll(x) __popc((unsigned)(x))");
}

static char last_source[PAGE];

static bool remember_source(input *given) {
  snprintf(last_source, sizeof last_source, "%s", given->source);
  return false;
}

static hiprtcResult add_known_expression(hiprtcProgram program, const char *expression) {
  return ht_fires_if(expression && !strpbrk(expression, "<&:") && !strstr(last_source, expression))
             ? HIPRTC_SUCCESS
             : hiprtcAddNameExpression(program, expression);
}

HT_FAULT(unknown_name_is_passed_over,
         "A name expression that names nothing is left out in silence.") {
  hook_inputs(remember_source);
  ht_hooks.on_hiprtcAddNameExpression = add_known_expression;
}

static int link_inputs;

static hiprtcResult add_first_data(ht_link_state link, ht_link_input kind, void *data, size_t size,
                                   const char *name, unsigned count, ht_link_option *options,
                                   void **values) {
  return ht_fires_if(link_inputs++ > 0)
             ? HIPRTC_SUCCESS
             : hiprtcLinkAddData(link, kind, data, size, name, count, options, values);
}

HT_FAULT(linker_keeps_first_input, "hiprtcLinkAddData loses every input but the first.") {
  link_inputs = 0;
  ht_hooks.on_hiprtcLinkAddData = add_first_data;
}
