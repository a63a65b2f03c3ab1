#include "hiptest/common/api/routing.h"

#include "hiptest/common/api/absence.h"
#include "hiptest/common/api/last_call.h"
#include "hiptest/common/api/ledger.h"
#include "hiptest/common/check.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/journal/arguments.h"
#include "hiptest/common/journal/journal.h"

ht_api_table ht_runtime;
ht_api_table ht_hooks;

static const ht_request *request;
static atomic_bool was_called[HT_FUNCTION_COUNT], was_refused[HT_FUNCTION_COUNT];
static atomic_uint stage, debut_count, debut_stages[HT_FUNCTION_COUNT],
    debut_places[HT_FUNCTION_COUNT];
static _Atomic(const char *) last_scenario_call;
static _Thread_local const char *last_call;

void ht_api_begin(const ht_request *next) {
  request = next;
  stage = 1;
  debut_count = 0;
  last_scenario_call = "no HIP call";
  if (request->trace) request->trace->last_call[0] = '\0';
  ht_journal_begin(request);
}

static void take_names(atomic_bool *marks, char *names, size_t size) {
  for (int i = 0; i < HT_FUNCTION_COUNT; i++) {
    if (!atomic_load_explicit(&marks[i], memory_order_relaxed)) continue;
    marks[i] = false;
    ht_append(names, size, "%s%s", *names ? "," : "", HT_FUNCTION_NAMES[i]);
  }
}

void ht_api_end(ht_outcome *outcome) {
  ht_journal_end();
  request = NULL;
  take_names(was_called, outcome->calls, sizeof outcome->calls);
  take_names(was_refused, outcome->refusals, sizeof outcome->refusals);
}

// Nothing here orders threads, which would hide a runtime's races.
static void note_call(ht_function called) {
  if (atomic_load_explicit(&was_called[called], memory_order_relaxed)) return;
  atomic_store_explicit(&debut_stages[called], atomic_load_explicit(&stage, memory_order_relaxed),
                        memory_order_relaxed);
  atomic_store_explicit(&debut_places[called],
                        atomic_fetch_add_explicit(&debut_count, 1, memory_order_relaxed) + 1,
                        memory_order_relaxed);
  atomic_store_explicit(&was_called[called], true, memory_order_relaxed);
}

static void note_refusal(ht_function called) {
  was_refused[called] = true;
}

static void for_each_name(const char *names, void (*note)(ht_function)) {
  for (const char *name = names; *name; name += *name == ',') {
    const size_t length = strcspn(name, ",");
    for (int i = 0; i < HT_FUNCTION_COUNT; i++) {
      if (strncmp(HT_FUNCTION_NAMES[i], name, length) == 0 && !HT_FUNCTION_NAMES[i][length])
        note(i);
    }
    name += length;
  }
}

void ht_api_adopt(const ht_outcome *outcome) {
  for_each_name(outcome->calls, note_call);
  for_each_name(outcome->refusals, note_refusal);
}

ht_debut ht_debut_of(unsigned function) {
  return was_called[function] ? (ht_debut){debut_stages[function], debut_places[function]}
                              : (ht_debut){0};
}

void ht_begin_stage(void) {
  atomic_fetch_add_explicit(&stage, 1, memory_order_relaxed);
}

const char *ht_last_scenario_call(void) {
  return last_scenario_call;
}

const char *ht_status_name(hipError_t status) {
  const char *name = ht_runtime.status_name ? ht_runtime.status_name(status) : NULL;
  return name ? name : "an unknown status";
}

const char *ht_last_call(void) {
  return last_call ? last_call : "";
}

static void trace(ht_function called) {
  last_call = HT_FUNCTION_NAMES[called];
  if (!request || !request->trace) return;
  const char *name = HT_FUNCTION_NAMES[called];
  size_t i = 0;
  do {
    atomic_store_explicit(&request->trace->last_call[i], name[i], memory_order_relaxed);
  } while (name[i++]);
}

static void record(ht_function called) {
  trace(called);
  note_call(called);
  atomic_store_explicit(&last_scenario_call, HT_FUNCTION_NAMES[called], memory_order_relaxed);
}

static void end_for_lack_of(ht_function called) {
  const ht_frame *frame = ht_current_frame();
  if (frame) ht_end_for_lack_of(frame->test, HT_FUNCTION_NAMES[called]);
}

static void need_rtc(void) {
  const char *problem = ht_bind_rtc(request ? request->rtc : NULL);
  const ht_frame *frame = ht_current_frame();
  if (problem && frame) ht_cannot_run((ht_site){frame->test, __FILE__, __LINE__}, "%s", problem);
}

// The effects that the lists can name. They are evaluated before the call and again after it,
// because a call may clear the handle that it releases.
#define ACQUIRES(kind, handle) \
  if (returned && status == 0) \
    ht_ledger_add(HT_RESOURCE_##kind, acquired = (void *)(handle), HT_FUNCTION_NAMES[called]);
#define RELEASES(kind, handle)                \
  if (!returned) released = (void *)(handle); \
  if (returned && status == 0) ht_ledger_remove(HT_RESOURCE_##kind, released);
#define CHANGES(state) ht_ledger_change(HT_STATE_##state);
#define RETURNS_ANSWER can_refuse = false;
#define HINT(why)
#define NO_REFUSAL(why)

// A broken runtime may report success although it had nowhere to put its result.
#define OUT(pointer) ((pointer) ? *(pointer) : 0)

// A capture that was invalidated ends with an error, and one on the wrong thread does not end.
#define ENDS_CAPTURE(stream)                                  \
  if (returned && status != hipErrorStreamCaptureWrongThread) \
    ht_ledger_remove(HT_RESOURCE_CAPTURE, stream);

#define ROUTES(type, unsupported, prepare, member, index, call, direct, packed, contents,   \
               parameters, arguments, effects)                                              \
  type direct parameters {                                                                  \
    prepare;                                                                                \
    trace(index);                                                                           \
    if (!ht_runtime.member) return unsupported;                                             \
    if (!ht_journal_takes(__builtin_return_address(0))) return ht_runtime.member arguments; \
    ht_open_call open;                                                                      \
    ht_journal_call(&open, index, &(struct packed)contents, true);                          \
    type status = ht_runtime.member arguments;                                              \
    ht_journal_return(&open, &(ht_entry){.status = (intptr_t)status});                      \
    return status;                                                                          \
  }                                                                                         \
  type call parameters {                                                                    \
    const ht_function called = index;                                                       \
    prepare;                                                                                \
    if (!ht_runtime.member) end_for_lack_of(called);                                        \
    record(called);                                                                         \
    void *acquired = NULL, *released = NULL;                                                \
    __attribute__((unused)) bool returned = false;                                          \
    bool can_refuse = true;                                                                 \
    type status = 0;                                                                        \
    effects;                                                                                \
    ht_open_call open;                                                                      \
    ht_journal_call(&open, called, &(struct packed)contents, false);                        \
    status = (ht_hooks.member ? ht_hooks.member : direct)arguments;                         \
    returned = true;                                                                        \
    effects;                                                                                \
    ht_journal_return(&open, &(ht_entry){.status = (intptr_t)status,                        \
                                         .address = (uintptr_t)acquired,                    \
                                         .number = (uintptr_t)released,                     \
                                         .gives_answer = !can_refuse});                     \
    if (can_refuse && ht_is_refusal((intptr_t)status)) was_refused[called] = true;          \
    return status;                                                                          \
  }

#define HT_API(name, ...)                                                                   \
  ROUTES(hipError_t, hipErrorNotSupported, , on_##name, HT_FUNCTION_##name, ht_call_##name, \
         ht_direct_##name, ht_arguments_##name, HT_PACKED_##name, __VA_ARGS__)
#define HT_TEXT_API(name, ...)                                                                  \
  ROUTES(const char *, NULL, , on_##name, HT_FUNCTION_##name, ht_call_##name, ht_direct_##name, \
         ht_arguments_##name, HT_PACKED_##name, __VA_ARGS__)
#include "hiptest/common/api/functions.def"

#define HT_API(name, ...)                                                                      \
  ROUTES(hiprtcResult, HIPRTC_ERROR_INTERNAL_ERROR, need_rtc(), on_##name, HT_FUNCTION_##name, \
         ht_call_##name, ht_direct_##name, ht_arguments_##name, HT_PACKED_##name, __VA_ARGS__)
#define HT_TEXT_API(name, ...)                                                          \
  ROUTES(const char *, NULL, need_rtc(), on_##name, HT_FUNCTION_##name, ht_call_##name, \
         ht_direct_##name, ht_arguments_##name, HT_PACKED_##name, __VA_ARGS__)
#define HT_AMD_API HT_API
#include "hiptest/common/api/rtc.def"
