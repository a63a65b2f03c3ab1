#include "hiptest/common/journal/story.h"

#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/code.h"
#include "hiptest/common/journal/fields.h"
#include "hiptest/common/journal/objects.h"
#include "hiptest/common/journal/touches.h"

// For memory whose call does not tell its size.
enum { NOMINAL_SIZE = 1 << 20 };

// hipMallocSignalMemory, which HIP on CUDA lacks. The host reaches such memory.
enum { SIGNAL_MEMORY = 2 };

static void introduce_own_code(ht_story *story, int kind, uint64_t address) {
  ht_story_add(story, ht_describe_code(kind, address));
}

static void introduce_host_memory(ht_story *story, uint64_t address, uint64_t size) {
  if (!size) return;
  ht_object *region = ht_object_new(story, HT_OBJECT_REGION, "host", address, NULL);
  region->size = size;
  region->is_guessed = region->is_on_host = true;
}

ht_story *ht_live_story(void) {
  ht_story *story = ht_new_lasting(sizeof *story);
  story->introduce_code = introduce_own_code;
  story->introduce_memory = introduce_host_memory;
  return story;
}

static void introduce(ht_story *story, const ht_step *step, const ht_field *field) {
  const uint64_t address = ht_raw(field->before);
  const ht_object *known = field->before.object;
  if (address < HT_FIRST_ADDRESS || !story->introduce_code) return;
  const bool is_symbol = ht_text_is(field->name, "symbol");
  if (field->kind == HT_TYPE_CALLBACK || is_symbol || ht_text_is(field->name, "kernel|func")) {
    const int kind = is_symbol                         ? HT_CODE_VARIABLE
                     : field->kind == HT_TYPE_CALLBACK ? HT_CODE_CALLBACK
                                                       : HT_CODE_KERNEL;
    if (!ht_find_object(story, HT_OBJECT_CODE, address))
      story->introduce_code(story, kind, address);
    return;
  }
  const uint64_t reach = ht_reach_of(step, field);
  if (!known || (known->is_guessed && field->before.number + reach > known->size) ||
      (known->is_gone && known->is_on_host && !step->entry->status)) {
    story->introduce_memory(story, address, reach);
  }
}

static void name_inputs(ht_story *story, ht_step *step) {
  HT_FOR_EACH_FIELD(field, step) {
    if (field->piece->is_input && !field->before.piece)
      field->before = ht_resolve(story, field, field->before.number);
  }
  HT_FOR_EACH_FIELD(field, step) {
    if (!field->piece->is_input || field->before.piece) continue;
    const uint64_t raw = ht_raw(field->before);
    if (field->kind == HT_TYPE_POINTER || field->kind == HT_TYPE_CALLBACK) {
      introduce(story, step, field);
    } else if (field->kind == HT_TYPE_HANDLE && !field->before.object && raw >= HT_FIRST_ADDRESS) {
      ht_object_new(story, HT_OBJECT_HANDLE, ht_shape_of(field->type)->noun, raw, NULL);
    } else {
      continue;
    }
    field->before = ht_resolve(story, field, raw);
  }
}

ht_step *ht_story_read(ht_story *story, const ht_entry *entry) {
  ht_step *step = ht_new(sizeof *step);
  step->entry = entry;
  if (!ht_is_call(step)) return step;
  step->role = ht_role_of(entry->function);
  if (step->role == HT_ROLE_HOST_WAIT && entry->status && ht_calls(step, "Query"))
    step->role = HT_ROLE_QUERY;
  ht_take_apart(story, step);
  name_inputs(story, step);
  const ht_field *stream = ht_input_named(step, "stream|hStream");
  step->stream = stream ? stream->before.object : NULL;
  if (ht_calls(step, "_spt") && step->stream && !step->stream->value)
    step->stream = ht_stream_constant(story, 2);
  ht_find_touches(step);
  return step;
}

static uint64_t output_named(const ht_step *step, const char *name) {
  HT_FOR_EACH_FIELD(field, step) {
    if (field->piece->is_output && ht_text_is(field->name, name)) return field->after.number;
  }
  return 0;
}

static uint64_t size_of_new_region(const ht_step *step) {
  const uint64_t pitch = output_named(step, "pitch"), told = output_named(step, "size");
  if (pitch) return pitch * ht_input_number(step, "height", 1) * ht_input_number(step, "depth", 1);
  return told ? told : ht_input_number(step, "size|bytesize", NOMINAL_SIZE);
}

// The story does not follow the end of what a graph allocates, or of what a reset frees.
static ht_object *twin_of(const ht_story *story, const ht_step *step, uint64_t address) {
  ht_object *older = ht_find_object(story, HT_OBJECT_REGION, address);
  if (!story->is_whole || !older || older->is_gone || !older->maker || older->maker->graph ||
      !ht_calls(step, "Malloc") || older->maker->entry->function != step->entry->function) {
    return NULL;
  }
  for (size_t i = older->maker->index; i < story->count; i++) {
    if (ht_calls(story->steps[i], "Reset|PoolDestroy|CtxDestroy|Release|Graph|Capture"))
      return NULL;
  }
  return older;
}

static ht_object *make_region(ht_story *story, ht_step *step, uint64_t address) {
  ht_object *twin = twin_of(story, step, address);
  ht_object *region = ht_object_new(story, HT_OBJECT_REGION, "buffer", address, step);
  region->twin = twin;
  region->size = size_of_new_region(step);
  region->is_on_host =
      ht_calls(step, "HostMalloc|HostAlloc|MallocHost|AllocHost|Managed|LinkComplete") ||
      (ht_calls(step, "MallocWithFlags") && ht_input_number(step, "flags", 0) == SIGNAL_MEMORY);
  const ht_field *viewed = ht_calls(step, "GetDevicePointer|GetSymbolAddress")
                               ? ht_input_named(step, ht_calls(step, "Symbol") ? "symbol" : "ptr")
                               : NULL;
  if (viewed && viewed->before.object) {
    region->owner = viewed->before.object;
    region->shift = viewed->before.number;
    if (region->owner->size) region->size = region->owner->size - region->shift;
  }
  return region;
}

static ht_object *first_handle(const ht_step *step, const char *nouns) {
  HT_FOR_EACH_FIELD(field, step) {
    ht_object *object = field->before.object;
    if (field->piece->is_input && object && ht_text_is(object->noun, nouns)) return object;
  }
  return NULL;
}

static uint64_t element_size_of(const ht_step *step) {
  const char *const CHANNELS[] = {"x", "y", "z", "w"};
  uint64_t bits = 0;
  for (size_t i = 0; i < HT_COUNT(CHANNELS); i++) bits += ht_input_number(step, CHANNELS[i], 0);
  return bits / 8;
}

static ht_object *make_handle(ht_story *story, ht_step *step, const ht_field *field) {
  const char *noun = ht_shape_of(field->type)->noun;
  ht_object *handle = ht_object_new(story, HT_OBJECT_HANDLE, noun, field->after.number, step);
  handle->type = field->type;
  handle->size = element_size_of(step);
  if (handle->value == step->entry->address || step->entry->is_by_harness) return handle;
  handle->owner = ht_calls(step, "FindInClone") ? ht_input_named(step, "clone")->before.object
                  : step->stream                ? step->stream->capture
                                 : first_handle(step, "graph|node|module|library|mipmaps");
  return handle;
}

static bool is_new(const ht_step *step, const ht_field *field, const ht_object *known) {
  const uint64_t value = field->after.number;
  if (step->entry->status || !step->entry->has_returned || !value) return false;
  const bool is_live = known && !ht_is_gone(known);
  if (step->entry->is_by_harness && ht_calls(step, "alloc|Create")) return true;
  // These calls can hand out what the scenario has seen before.
  if (value == step->entry->address)
    return !is_live || !ht_calls(step, "EndCapture|RetainAllocationHandle");
  if (field->kind == HT_TYPE_POINTER)
    return !is_live && !field->after.piece &&
           ht_calls(step, "GetDevicePointer|GetSymbolAddress|GetGlobal|LinkComplete");
  if (known && known->kind == HT_OBJECT_CONSTANT) return false;
  // Another module's kernel is a wrong answer, for which a sound runtime gives a new one.
  if (known && ht_calls(step, "ModuleGetFunction|LibraryGetKernel") && known->owner &&
      known->owner != first_handle(step, "module|library")) {
    return true;
  }
  if (ht_calls(step, "GraphAdd|UserObjectCreate") && !*field->path) return true;
  return !is_live &&
         (known || ht_has_changed(field) || ht_text_is(field->name, "node|pool|kernel"));
}

static void name_outputs(ht_story *story, ht_step *step) {
  HT_FOR_EACH_FIELD(field, step) {
    if (!field->piece->is_output || field->after.piece || field->kind == HT_TYPE_TEXT) continue;
    const uint64_t value = field->after.number;
    ht_value found = ht_resolve(story, field, value);
    const bool is_symbol = found.object && found.object->code && ht_calls(step, "GetSymbolAddress");
    const bool can_be_new = field->kind == HT_TYPE_HANDLE || field->kind == HT_TYPE_POINTER;
    field->makes = can_be_new && is_new(step, field, is_symbol ? NULL : found.object);
    if (field->makes) {
      found = (ht_value){.object = field->kind == HT_TYPE_HANDLE ? make_handle(story, step, field)
                                                                 : make_region(story, step, value)};
    }
    field->after = found;
  }
}

static void note_release(const ht_step *step) {
  const ht_entry *entry = step->entry;
  if (entry->status || ht_calls(step, "Unregister|ToGraph|MemRelease|FreeNode|AddNode")) return;
  // The ledger knows neither nodes nor the harness's own memory.
  const bool is_unlisted = ht_calls(step, entry->is_by_harness ? "Free" : "DestroyNode");
  const uint64_t value = is_unlisted ? ht_input_number(step, "node|ptr", 0) : entry->number;
  HT_FOR_EACH_FIELD(field, step) {
    ht_object *object = field->before.object;
    if (field->piece->is_input && object && value && object->value == value) object->is_gone = true;
  }
}

// The next module's variables may get the same addresses.
static void end_variables(const ht_story *story) {
  for (ht_object *region = story->newest_region; region; region = region->older) {
    const bool is_variable = region->maker && ht_calls(region->maker, "GetGlobal");
    if (is_variable && ht_is_gone(first_handle(region->maker, "module|library")))
      region->is_gone = true;
  }
}

static ht_object *capture_of(const ht_object *object) {
  return object && object->capture && !object->capture->is_gone ? object->capture : NULL;
}

static void end_capture(ht_story *story, ht_step *step) {
  step->graph->is_gone = true;
  while (story->open_capture && story->open_capture->is_gone)
    story->open_capture = story->open_capture->capture;
  HT_FOR_EACH_FIELD(field, step) {
    if (field->makes) field->after.object->owner = step->graph;
  }
}

static void follow_captures(ht_story *story, ht_step *step) {
  ht_object *stream = step->stream, *event = first_handle(step, "event");
  step->open_capture = story->open_capture;
  if (ht_calls(step, "BeginCapture") && !step->entry->status && stream) {
    stream->capture = ht_object_new(story, HT_OBJECT_CAPTURE, "capture", 0, step);
    stream->capture->owner = first_handle(step, "graph");
    stream->capture->capture = story->open_capture;
    story->open_capture = stream->capture;
  }
  if (step->role == HT_ROLE_STREAM_WAIT && stream && capture_of(event) && !capture_of(stream))
    stream->capture = event->capture;
  if (step->role == HT_ROLE_RECORD && event) event->capture = capture_of(stream);
  step->graph = capture_of(stream);
  if (step->graph && ht_calls(step, "EndCapture")) end_capture(story, step);
  // A call that fails may have spoiled a capture.
  if (!step->graph && step->entry->status && !step->entry->gives_answer)
    step->graph = step->open_capture;
}

static ht_touch *add_announced(const ht_story *story, ht_step *step, const ht_area *area,
                               bool writes) {
  ht_object *region = ht_find_region(story, area->begin);
  return region ? ht_add_touch(step, (ht_value){region, NULL, -region->value}, area, writes) : NULL;
}

static void take_announced_touches(ht_story *story, ht_step *step) {
  const ht_area *areas = (const ht_area *)ht_payload(story->announced_touch);
  story->announced_touch = NULL;
  step->touches = NULL;
  const ht_touch *source = add_announced(story, step, &areas[1], false);
  ht_touch *written = add_announced(story, step, &areas[0], true);
  if (written) written->source = source;
}

static void tell_call(ht_story *story, ht_step *step) {
  name_outputs(story, step);
  follow_captures(story, step);
  if (!step->graph && step->role == HT_ROLE_WORK)
    step->graph = first_handle(step, "executable|graph|node");
  note_release(step);
  if (!story->forgets_steps && ht_calls(step, "Unload")) end_variables(story);
  ht_object *function = step->job ? ht_host_function_of(step)->before.object : NULL;
  if (function) function->does_jobs = true, function->takes_stream = ht_calls(step, "AddCallback");
  if (story->announced_touch && step->entry->is_by_harness) take_announced_touches(story, step);
  for (const ht_touch *touch = step->touches; touch; touch = touch->next)
    touch->object->is_written_by_graph |= touch->writes && step->graph;
  story->graph_writes_unknown |= step->touches_unknown && step->graph;
  const bool is_queued =
      step->stream && !step->graph && step->role != HT_ROLE_QUERY && step->role != HT_ROLE_CHANGE;
  if (step->role == HT_ROLE_HOST_WAIT) {
    story->has_work_in_flight = story->closed_gates;
  } else if (is_queued) {
    story->has_work_in_flight = true;
  }
}

static void tell_code(ht_story *story, ht_step *step) {
  static const char *const NOUNS[] = {
      [HT_CODE_KERNEL] = "kernel", [HT_CODE_VARIABLE] = "symbol", [HT_CODE_CALLBACK] = "callback"};
  const ht_code *code = (const ht_code *)ht_payload(step->entry);
  ht_object *object =
      ht_object_new(story, HT_OBJECT_CODE, NOUNS[code->kind], step->entry->address, step);
  object->code = code;
  object->size = step->entry->size;
  if (*code->name) object->name = code->name;
  step->subject.object = object;
}

static void tell_gate(ht_story *story, ht_step *step) {
  const ht_entry *entry = step->entry;
  ht_object *gate = ht_find_object(story, HT_OBJECT_GATE, entry->address);
  if (entry->kind == HT_ENTRY_GATE) {
    gate = ht_object_new(story, HT_OBJECT_GATE, "gate", entry->address, step);
    gate->size = entry->size;
    gate->older_gate = story->newest_gate;
    story->newest_gate = gate;
    step->stream = ht_stream_constant(story, entry->number);
    if (!step->stream) step->stream = ht_find_object(story, HT_OBJECT_HANDLE, entry->number);
    story->closed_gates += !gate->size;
    story->has_work_in_flight = true;
  } else if (entry->kind == HT_ENTRY_OPEN && gate && !gate->is_gone) {
    gate->is_gone = true;
    gate->opened_at = step->index;
    story->closed_gates -= !gate->size;
  }
  step->subject.object = gate;
}

static void tell_event(ht_story *story, ht_step *step) {
  const ht_entry *entry = step->entry;
  step->open_capture = story->open_capture;
  if (entry->kind == HT_ENTRY_REGION) {
    ht_object *region = ht_object_new(
        story, HT_OBJECT_REGION, entry->is_by_harness ? "buffer" : "host", entry->address, step);
    region->size = entry->size;
    region->is_on_host = entry->number;
    region->is_guessed = entry->is_guessed;
    step->subject.object = region;
  } else if (ht_is_host_write(step) || entry->kind == HT_ENTRY_READ) {
    ht_object *region = ht_find_region(story, entry->address);
    step->subject = (ht_value){region, NULL, entry->address - (region ? region->value : 0)};
    const ht_area area = {0, entry->size, 1, 1, entry->size, entry->size};
    ht_add_touch(step, step->subject, &area, entry->kind != HT_ENTRY_READ);
  } else if (entry->kind == HT_ENTRY_TOUCH) {
    story->announced_touch = memcpy(ht_new_lasting(entry->length), entry, entry->length);
  } else if (entry->kind == HT_ENTRY_CODE) {
    tell_code(story, step);
  } else if (entry->kind != HT_ENTRY_PAUSE && entry->kind != HT_ENTRY_ROUNDS) {
    tell_gate(story, step);
  }
}

static void append(ht_story *story, ht_step *step) {
  if (story->forgets_steps) return;
  if (!(story->count & (story->count - 1))) {
    ht_step **steps = (ht_step **)ht_new((story->count * 2 + 1) * sizeof *steps);
    for (size_t i = 0; i < story->count; i++) steps[i] = story->steps[i];
    story->steps = steps;
  }
  step->index = story->count;
  story->steps[story->count++] = step;
}

ht_step *ht_story_add(ht_story *story, const ht_entry *entry) {
  ht_step *step = ht_story_read(story, entry);
  step->is_behind_gate = story->closed_gates;
  step->follows_work = story->has_work_in_flight;
  append(story, step);
  if (ht_is_call(step)) {
    tell_call(story, step);
  } else {
    tell_event(story, step);
  }
  return step;
}
