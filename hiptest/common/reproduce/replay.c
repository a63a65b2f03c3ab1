// The harness's own transfers are left out here, because the program has none either.
#undef HT_HARNESS

#include "hiptest/common/reproduce/replay.h"

#include <dlfcn.h>
#include <link.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/extents.h"
#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/arguments.h"
#include "hiptest/common/journal/fields.h"
#include "hiptest/common/journal/job.h"

enum { PAGE = 4096, WIDEST_ALIGNMENT = 64 };

// A thread that takes a step each time that its turn comes.
typedef struct {
  struct replay *run;
  sem_t turn;
} helper;

// A thread that only waits.
typedef struct waiter {
  pthread_t thread;
  struct waiter *next;
} waiter;

typedef struct replay {
  ht_test *test;
  const ht_plan *plan;
  hipStream_t aside;
  bool is_wrong;    // Until something differs from the recording.
  helper *helpers;  // The first has only its turn, and is the main thread.
  waiter *waiters;
  const ht_step *step;
  intptr_t result;
} replay;

static intptr_t make_call(ht_function function, const void *arguments) {
  switch (function) {
#define HT_API(name, ...)                  \
  case HT_FUNCTION_##name:                 \
    return (intptr_t)APPLY(ht_call_##name, \
                           HT_UNPACKED_##name((const struct ht_arguments_##name *)arguments));
#define APPLY(call, list) call list
#include "hiptest/common/api/all.def"
    default:
      return -1;
  }
}

static void *aligned(size_t size, size_t alignment) {
  char *memory = ht_new(size + alignment);
  return memory + -(uintptr_t)memory % alignment;
}

static uint64_t present(ht_value value) {
  if (value.piece) return (uintptr_t)value.piece->replayed;
  if (!value.object) return value.number;
  return value.number +
         (value.object->kind == HT_OBJECT_CONSTANT ? value.object->value : value.object->replayed);
}

static void *pointer_to(ht_value value) {
  return (void *)(uintptr_t)present(value);
}

// Faults stay inside these.
static void add_extent(const ht_object *region) {
  ht_extent *extent = ht_new(sizeof *extent);
  *extent = (ht_extent){.begin = (const char *)(uintptr_t)region->replayed, .size = region->size};
  ht_extent_add(extent);
}

static void do_nothing(void) {}

static void as_callback(void *stream, int status, void *job) {
  ht_do_job(job, stream, status);
}

static void as_host_function(void *job) {
  ht_do_job(job, NULL, 0);
}

static void find_code(ht_object *object) {
  void *library = dlopen(object->code->library, RTLD_LAZY | RTLD_NOLOAD);
  struct link_map *map;
  if (object->code->kind == HT_CODE_CALLBACK) {
    object->replayed = !object->does_jobs     ? (uintptr_t)do_nothing
                       : object->takes_stream ? (uintptr_t)as_callback
                                              : (uintptr_t)as_host_function;
  } else if (library && dlinfo(library, RTLD_DI_LINKMAP, (void *)&map) == 0) {
    object->replayed = map->l_addr + object->code->offset;
  }
  // The reference learns of a variable from the code that names it.
  void (*add_variable)(uintptr_t address, size_t size);
  *(void **)&add_variable = dlsym(RTLD_DEFAULT, "hipReferenceAddSymbol");
  if (add_variable && object->code->kind == HT_CODE_VARIABLE)
    add_variable(object->replayed, object->size);
}

static void await_turn(helper *self) {
  while (sem_wait(&self->turn) != 0) continue;
}

static intptr_t act(const replay *run, const ht_step *step) {
  if (ht_is_call(step)) return make_call(step->entry->function, step->pieces->replayed);
  return (intptr_t)ht_device_harness.close_gate(run->test,
                                                pointer_to((ht_value){.object = step->stream}),
                                                ht_gate_milliseconds(run->plan, step));
}

// It lasts as long as the process, which serves one replay.
static void *serve(void *argument) {
  helper *self = argument;
  for (;;) {
    await_turn(self);
    self->run->result = act(self->run, self->run->step);
    sem_post(&self->run->helpers->turn);
  }
  return NULL;
}

static void start_helpers(replay *run) {
  static helper helpers[HT_MAX_THREADS];
  run->helpers = helpers;
  if (run->plan->thread_count > 1) run->test->outcome->reusable = false;
  for (unsigned i = 0; i < run->plan->thread_count && run->is_wrong; i++) {
    pthread_t thread;
    run->helpers[i].run = run;
    sem_init(&run->helpers[i].turn, 0, 0);
    if (i) run->is_wrong &= pthread_create(&thread, NULL, serve, &run->helpers[i]) == 0;
  }
}

static intptr_t act_on_its_thread(replay *run, const ht_step *step) {
  const unsigned thread = ht_thread_of(run->plan, step);
  if (!thread) return act(run, step);
  run->step = step;
  sem_post(&run->helpers[thread].turn);
  await_turn(run->helpers);
  return run->result;
}

static void transfer(replay *run, void *to, const void *from, size_t size, hipMemcpyKind kind) {
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  const bool relaxes = run->plan->transfers_in_capture;
  if (run->plan->transfers_aside) {
    run->is_wrong &= !(relaxes && hipThreadExchangeStreamCaptureMode(&mode)) &&
                     !hipMemcpyAsync(to, from, size, kind, run->aside) &&
                     !hipStreamSynchronize(run->aside) &&
                     !(relaxes && hipThreadExchangeStreamCaptureMode(&mode));
  } else {
    run->is_wrong &= !hipMemcpy(to, from, size, kind) &&
                     (kind == hipMemcpyDeviceToHost || !hipStreamSynchronize(NULL));
  }
}

static void write_bytes(replay *run, const ht_step *step) {
  const ht_entry *entry = step->entry;
  const bool is_on_host = step->subject.object->is_on_host;
  unsigned char *bytes = is_on_host ? pointer_to(step->subject) : calloc(entry->size + 1, 1);
  run->is_wrong &= bytes != NULL;
  if (!bytes) return;
  if (entry->kind == HT_ENTRY_BYTES) memcpy(bytes, ht_payload(entry), entry->size);
  if (entry->kind == HT_ENTRY_FILL) memset(bytes, (int)entry->number, entry->size);
  for (size_t i = 0; entry->kind == HT_ENTRY_NOISE && i < entry->size; i++)
    bytes[i] = ht_plain_noise(entry->number, i);
  if (entry->kind == HT_ENTRY_SEQUENCE) {
    ht_sequence words = *(const ht_sequence *)ht_payload(entry);
    for (size_t i = 0; i < entry->size; i += entry->number, words.first += words.step) {
      if (entry->number == sizeof words.first) {
        memcpy(bytes + i, &words.first, sizeof words.first);
      } else {
        memcpy(bytes + i, &words.first, sizeof(uint32_t));
      }
    }
  }
  if (is_on_host) return;
  transfer(run, pointer_to(step->subject), bytes, entry->size, hipMemcpyHostToDevice);
  free(bytes);
}

static void look_at_memory(replay *run, const ht_sighting *sighting) {
  const ht_step *step = sighting->step;
  const char *from = (const char *)pointer_to(step->subject) + sighting->offset;
  void *got = ht_new(sighting->size);
  if (step->subject.object->is_on_host) {
    memcpy(got, from, sighting->size);
  } else {
    transfer(run, got, from, sighting->size, hipMemcpyDeviceToHost);
  }
  run->is_wrong &= memcmp(got, ht_payload(step->entry) + sighting->offset, sighting->size) == 0;
}

static bool shows_in_field(const ht_sighting *sighting) {
  const ht_field *field = sighting->field;
  if (!field->piece->replayed) return false;
  const unsigned char *bytes = field->piece->replayed + field->place;
  const char *pattern = ht_pattern_of(field);
  if (pattern) {
    while (*bytes && *pattern && (*pattern == '*' || *pattern == (char)*bytes)) bytes++, pattern++;
    return !*bytes && !*pattern;
  }
  if (field->kind == HT_TYPE_TEXT) return memcmp(bytes, ht_bytes_after(field), field->size) == 0;
  const uint64_t wanted = present(sighting->is_exact ? sighting->due : sighting->got);
  return (memcmp(bytes, &wanted, sighting->size) == 0) != sighting->is_exact;
}

static bool is_open(ht_value gate) {
  return ht_device_harness.gate_is_open(pointer_to(gate));
}

// Returns its path. Without room for it, the call finds an empty file.
static unsigned char *file_with(const ht_blob *contents) {
  const int file = memfd_create("hiptest", MFD_CLOEXEC);
  (void)!write(file, ht_blob_before(contents), contents->size);
  return (unsigned char *)ht_text("/proc/self/fd/%d", file);
}

static void set_inputs(const replay *run, const ht_step *step) {
  for (ht_piece *piece = step->pieces; piece; piece = piece->next) {
    if (piece->blob->is_file && !piece->replayed) piece->replayed = file_with(piece->blob);
    if (piece->blob->is_file) continue;
    const bool is_given =
        piece->blob->is_late && (piece == step->answer || piece->parent != step->pieces);
    const size_t size = piece->blob->size + (piece->blob->is_late ? PAGE * 16 : 0);
    piece->replayed = is_given          ? NULL
                      : piece->replayed ? memset(piece->replayed, 0, size)
                                        : aligned(size, WIDEST_ALIGNMENT);
  }
  HT_FOR_EACH_FIELD(field, step) {
    if (field->piece->blob->is_file || !ht_is_preset(run->plan, step, field)) continue;
    const uint64_t value = present(ht_preset_value(step, field));
    memcpy(field->piece->replayed + field->place,
           field->kind == HT_TYPE_TEXT ? ht_bytes_before(field) : (const void *)&value,
           field->size);
  }
}

static void take_outputs(const ht_step *step, intptr_t status) {
  if (step->answer) step->answer->replayed = (unsigned char *)status;
  HT_FOR_EACH_FIELD(field, step) {
    if (!field->piece->is_output || !field->piece->replayed || field->kind == HT_TYPE_TEXT)
      continue;
    const uint64_t value = ht_read_number(field->type, field->piece->replayed + field->place);
    if (field->after.piece && field->after.piece->blob->is_late)
      field->after.piece->replayed = (unsigned char *)(uintptr_t)value;
    if (!field->makes) continue;
    field->after.object->replayed = value;
    if (field->after.object->kind == HT_OBJECT_REGION) add_extent(field->after.object);
  }
}

static void *wait_beside(void *argument) {
  const ht_step *step = argument;
  make_call(step->entry->function, step->pieces->replayed);
  return NULL;
}

static void begin_wait(replay *run, const ht_step *step) {
  waiter *it = ht_new(sizeof *it);
  run->is_wrong &= pthread_create(&it->thread, NULL, wait_beside, (void *)step) == 0;
  if (!run->is_wrong) return;
  it->next = run->waiters;
  run->waiters = it;
  usleep(ht_moment_in_microseconds(run->plan));
}

// The clean-up must not destroy what they wait for.
static void end_waits(const replay *run) {
  HT_FOR_EACH_KEPT(step, run->plan) {
    if (run->waiters && step->entry->kind == HT_ENTRY_GATE && step->subject.object->replayed)
      ht_device_harness.open_gate(pointer_to(step->subject));
  }
  for (const waiter *it = run->waiters; it; it = it->next) pthread_join(it->thread, NULL);
}

static void call(replay *run, const ht_step *step) {
  set_inputs(run, step);
  if (step->entry->is_begun) {
    begin_wait(run, step);
    return;
  }
  const ht_status_rule rule = ht_status_rule_of(run->plan, step);
  intptr_t status;
  do {
    status = act_on_its_thread(run, step);
  } while (rule == HT_IS_POLLED && status == hipErrorNotReady);
  if (rule != HT_MAY_DO_EITHER) run->is_wrong &= status == step->entry->status;
  if (!run->is_wrong) return;
  take_outputs(step, status);
  HT_FOR_EACH_SIGHTING(sighting, run->plan, step) {
    if (sighting->kind == HT_SEEN_FIELD) run->is_wrong &= shows_in_field(sighting);
    if (sighting->kind == HT_SEEN_BLOCKED) run->is_wrong &= is_open(sighting->got);
    run->is_wrong &= sighting->kind != HT_SEEN_DEATH;
  }
}

static void take_step(replay *run, const ht_step *step) {
  const ht_entry *entry = step->entry;
  ht_object *subject = step->subject.object;
  const unsigned pause = ht_microseconds_before(run->plan, step);
  if (pause) usleep(pause);
  if (ht_is_call(step)) call(run, step);
  if (ht_is_host_write(step)) write_bytes(run, step);
  if (entry->kind == HT_ENTRY_CODE) find_code(subject);
  if (entry->kind == HT_ENTRY_REGION) {
    subject->replayed = (uintptr_t)aligned(subject->size + PAGE, PAGE);
    add_extent(subject);
  }
  if (entry->kind == HT_ENTRY_GATE) subject->replayed = (uintptr_t)act_on_its_thread(run, step);
  if (entry->kind == HT_ENTRY_OPEN) {
    run->is_wrong &= subject->size || !is_open(step->subject);
    ht_device_harness.open_gate(pointer_to(step->subject));
  }
  HT_FOR_EACH_SIGHTING(sighting, run->plan, step) {
    if (sighting->kind == HT_SEEN_MEMORY) look_at_memory(run, sighting);
    if (sighting->kind == HT_SEEN_GATE)
      run->is_wrong &= is_open(step->subject) == sighting->got.number;
  }
}

// A gate that has missed its deadline has let work through which should have waited.
static bool has_missed_deadline(const ht_plan *plan) {
  const ht_sighting_kind seen = plan->evidence->sightings[0].kind;
  HT_FOR_EACH_KEPT(step, plan) {
    const ht_object *gate = step->entry->kind == HT_ENTRY_GATE ? step->subject.object : NULL;
    const bool was_opened = gate && gate->opened_at && plan->story->steps[gate->opened_at]->is_kept;
    if (gate && !gate->size && !was_opened && is_open(step->subject))
      return seen != HT_SEEN_BLOCKED && seen != HT_SEEN_GATE;
  }
  return false;
}

static void take_steps(replay *run, ht_step *const *steps, size_t count) {
  for (size_t i = 0; i < count && run->is_wrong; i++) take_step(run, steps[i]);
}

static void watch_gauge(replay *run, ht_step *const *steps, size_t count) {
  const ht_leak_rule rule = ht_leak_rule_of(run->plan);
  for (int window = 0; window < HT_LEAK_WINDOWS && run->is_wrong; window++) {
    const ptrdiff_t before = ht_read_gauge(run->test, rule.gauge);
    for (size_t i = 0; i < rule.repeats; i++) take_steps(run, steps, count);
    if (window) run->is_wrong &= ht_read_gauge(run->test, rule.gauge) - before >= rule.least;
  }
}

bool ht_replay(ht_test *t, const ht_plan *plan) {
  replay run = {t, plan, .is_wrong = true};
  int least, greatest;
  if (plan->transfers_aside) {
    run.is_wrong = !hipDeviceGetStreamPriorityRange(&least, &greatest) &&
                   !hipStreamCreateWithPriority(&run.aside, hipStreamNonBlocking, greatest);
  }
  start_helpers(&run);
  const ht_order order = ht_order_of(plan);
  take_steps(&run, order.steps, order.first_repeated);
  if (ht_is_about_leak(plan))
    watch_gauge(&run, order.steps + order.first_repeated, order.count - order.first_repeated);
  run.is_wrong = run.is_wrong && !has_missed_deadline(plan);
  end_waits(&run);
  return run.is_wrong;
}
