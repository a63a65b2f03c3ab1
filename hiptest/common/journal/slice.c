#include "hiptest/common/journal/slice.h"

#include "hiptest/common/core/failure.h"
#include "hiptest/common/journal/objects.h"
#include "hiptest/common/journal/spans.h"

// The story is walked from its end, again and again, until nothing more is needed.
typedef struct {
  ht_story *story;
  const ht_evidence *evidence;
  size_t end;
  bool has_grown;

  bool is_about_memory;   // Otherwise a graph's work matters, whatever it writes.
  bool is_about_state;    // Of the whole process, as free memory is, so that every change matters.
  bool is_about_refusal;  // Of a call that is valid whether or not other work is done.
  bool has_aliases, has_event_nodes, lists_nodes;
  size_t first_work, first_queued, first_gate;
  const ht_object *a_stream;
  bool has_two_streams, writes_in_null_stream;
  ht_spans launched;  // What matters when a graph is launched.
  ht_spans read_by_graphs;
  ht_spans read_late;  // What queued work reads, which the host may write meanwhile.
  ht_spans awaited;    // What a stream waits for.

  // For the present point of one walk.
  ht_spans live;
  bool is_before_wait, is_before_last_error;
  uint32_t asking_thread;  // For the last error, of which each thread has its own.
  bool is_settled;         // The host had waited for all work when it looked.
} slicer;

static void keep(slicer *s, ht_step *step) {
  s->has_grown |= step && !step->is_kept;
  if (step) step->is_kept = true;
}

static void need(slicer *s, ht_object *object, size_t index) {
  for (; object; object = object->owner) {
    // A capture matters as a whole, and a gate until it opens.
    const bool is_whole = object->kind == HT_OBJECT_CAPTURE || object->kind == HT_OBJECT_GATE;
    const size_t until = is_whole ? SIZE_MAX : index;
    s->has_grown |= until > object->needed_until;
    if (until > object->needed_until) object->needed_until = until;
    keep(s, object->maker);
  }
}

static bool is_needed_after(ht_object *object, const ht_step *step) {
  if (object && object->kind == HT_OBJECT_CAPTURE && object->needed_until) return true;
  return object && ht_root_of(object)->needed_until > step->index;
}

static ht_object *only_parent(const ht_step *step) {
  const ht_field *after = ht_has_role(step, HT_ROLE_WORK) ? ht_input_named(step, "after") : NULL;
  const ht_piece *list = after ? after->before.piece : NULL;
  ht_object *parent = list && list->blob->count == 1 ? list->fields->before.object : NULL;
  return parent && parent->maker && parent->maker->role == HT_ROLE_WORK ? parent : NULL;
}

bool ht_follows_dropped_node(const ht_step *step) {
  return only_parent(step) && !only_parent(step)->maker->is_kept;
}

static ht_object *node_made_by(const ht_step *step) {
  HT_FOR_EACH_FIELD(field, step) {
    if (field->makes && ht_text_is(field->after.object->noun, "node")) return field->after.object;
  }
  return NULL;
}

static bool is_queued(const ht_step *step) {
  return step->stream && !step->graph && !ht_has_role(step, HT_ROLE_QUERY) &&
         !ht_has_role(step, HT_ROLE_HOST_WAIT);
}

static bool is_in_null_stream(const ht_step *step) {
  return !step->stream || step->stream->value <= 1;
}

static bool blocks(const ht_step *step) {
  if (ht_calls(step, "WithStream|hipFree|HostFree|Unregister|StreamDestroy"))
    return !ht_calls(step, "Async");
  return ht_has_role(step, HT_ROLE_WORK) && !step->stream && !step->graph;
}

static void lower(slicer *s, size_t *first, size_t index) {
  s->has_grown |= index < *first;
  if (index < *first) *first = index;
}

static void raise_flag(slicer *s, bool *flag, bool condition) {
  s->has_grown |= condition && !*flag;
  *flag |= condition;
}

// What follows from keeping a step.
static void take(slicer *s, ht_step *step) {
  const ht_object *parent = only_parent(step);
  HT_FOR_EACH_FIELD(field, step) {
    if (field->piece->is_input && field->before.object != parent)
      need(s, field->before.object, step->index);
  }
  need(s, step->subject.object, step->index);
  need(s, step->stream, step->index);
  need(s, step->graph, step->index);
  for (ht_object *capture = step->open_capture; capture && ht_is_call(step);
       capture = capture->capture) {
    if (!capture->is_gone || capture == step->open_capture) need(s, capture, step->index);
  }
  const bool is_work = ht_has_role(step, HT_ROLE_WORK) && !step->graph;
  if (is_queued(step) || is_work) lower(s, &s->first_work, step->index);
  if (is_queued(step)) {
    lower(s, &s->first_queued, step->index);
    raise_flag(s, &s->has_two_streams, s->a_stream && s->a_stream != step->stream);
    if (!s->a_stream) s->a_stream = step->stream;
  }
  raise_flag(s, &s->writes_in_null_stream, is_work && step->is_writer && is_in_null_stream(step));
  raise_flag(
      s, &s->lists_nodes,
      ht_calls(step,
               "GetNodes|GetRootNodes|GetEdges|GetDepend|CaptureInfo_v2|CaptureDependencies"));
  if ((ht_has_role(step, HT_ROLE_HOST_WAIT) && !step->entry->is_begun) || blocks(step))
    s->is_before_wait = true;
  if (ht_calls(step, "GetLastError") && step->entry->thread == s->asking_thread)
    s->is_before_last_error = false;
  if (ht_calls(step, "WaitValue|BatchMemOp"))
    s->has_grown |= ht_spans_add_sources(&s->awaited, step, NULL);
  // A kernel or a loader may go astray on bytes that nobody wrote.
  const bool reads_freely = step->touches && !step->touches->is_exact && !ht_calls(step, "Memcpy");
  if (reads_freely && !step->graph) ht_spans_add_sources(&s->live, step, NULL);
}

// Whatever the host waited for or wrote behind a closed gate, it could count on the gate.
static void keep_closed_gates(slicer *s, const ht_step *step) {
  for (ht_object *gate = s->story->newest_gate; gate && step->is_behind_gate;
       gate = gate->older_gate) {
    if (gate->size || gate->maker->index > step->index) continue;
    if (gate->opened_at && gate->opened_at < step->index) continue;
    need(s, gate, step->index);
    if (!s->is_about_memory) lower(s, &s->first_gate, gate->maker->index);
  }
}

static void follow_bytes(slicer *s, ht_step *step) {
  const ht_spans before = step->graph ? s->launched : s->live;
  step->is_writer = true;
  if (step->graph) {
    s->has_grown |= ht_spans_add_sources(&s->read_by_graphs, step, &before);
    s->has_grown |= ht_spans_add_all(&s->launched, &s->read_by_graphs);
    return;
  }
  // Work that is held, or that runs beside other streams, may not be the last to write.
  const bool is_final =
      ht_is_host_write(step) || (!step->entry->status && !s->story->closed_gates &&
                                 !s->has_aliases && s->is_settled && !s->has_two_streams);
  if (is_final) ht_spans_remove_written(&s->live, step);
  ht_spans_add_sources(&s->live, step, &before);
  s->has_grown |= ht_spans_add_sources(&s->read_late, step, &before);
}

static bool needs_work_in_graph(slicer *s, ht_step *step) {
  if (!is_needed_after(step->graph, step)) return false;
  if (ht_writes_any(step, &s->launched)) follow_bytes(s, step);
  if (step->is_writer || !s->is_about_memory || s->lists_nodes || step->entry->status) return true;
  const ht_field *changed = ht_input_named(step, "node");
  const ht_object *node = changed ? changed->before.object : NULL;
  if (node) return !node->maker || node->maker->is_kept;
  node = node_made_by(step);
  return node && node->has_kept_child && node->follows_kept_node;
}

static bool needs_work(slicer *s, ht_step *step) {
  if (step->graph) return needs_work_in_graph(s, step);
  if (ht_writes_any(step, &s->live) || ht_writes_any(step, &s->awaited)) follow_bytes(s, step);
  if (step->is_writer || ht_calls(step, "LaunchByPtr|BatchMemOp")) return true;
  // The null stream puts the others in order.
  return is_in_null_stream(step) && step->index > s->first_queued && s->has_two_streams &&
         !s->writes_in_null_stream;
}

static bool needs_launch(slicer *s, const ht_step *step) {
  bool may_write = s->live.is_everything || s->awaited.count ||
                   (s->live.count && s->story->graph_writes_unknown);
  for (size_t i = 0; i < s->live.count; i++)
    may_write |= s->live.items[i].object->is_written_by_graph;
  if (may_write || step->is_kept) {
    s->has_grown |= ht_spans_add_all(&s->launched, &s->live) |
                    ht_spans_add_all(&s->launched, &s->awaited) |
                    ht_spans_add_all(&s->read_late, &s->read_by_graphs);
    ht_spans_add_all(&s->live, &s->read_by_graphs);
  }
  return may_write || s->is_about_state || s->has_event_nodes;
}

static bool needs_change(slicer *s, ht_step *step) {
  if (step->touches && ht_writes_any(step, &s->live)) {
    if (step->job) follow_bytes(s, step);
    return true;
  }
  if (ht_calls(step, "LastError")) return false;
  if (s->is_about_state || ht_calls(step, "Ctx|hipDeviceSet|ConfigureCall")) return true;
  size_t inputs = 0;
  bool alters_needed = false, makes = false;
  HT_FOR_EACH_FIELD(field, step) {
    ht_object *object = field->piece->is_input ? field->before.object : NULL;
    makes |= field->makes;
    inputs += object && object != step->stream;
    alters_needed |= object != step->stream && is_needed_after(object, step);
  }
  if (step->entry->status && !ht_calls(step, "Set|Compile|Link")) return false;
  if (makes) return alters_needed && node_made_by(step);
  if (ht_calls(step, "BeginCapture")) return false;
  return inputs ? alters_needed : !step->stream || is_needed_after(step->stream, step);
}

bool ht_is_overtaken_wait(const ht_evidence *evidence, const ht_step *step) {
  const ht_sighting *seen = evidence->sightings;
  return (seen->kind == HT_SEEN_BLOCKED || seen->kind == HT_SEEN_GATE) && step->is_behind_gate &&
         ht_calls(step, "Synchronize") && !step->entry->is_begun &&
         step->entry->thread != seen->step->entry->thread;
}

static bool needs_call(slicer *s, ht_step *step) {
  if (step->entry->is_begun || ht_is_overtaken_wait(s->evidence, step)) return false;
  const bool is_in_order = step->index > s->first_work && !s->is_about_refusal;
  if (step->role == HT_ROLE_WORK && needs_work(s, step)) return true;
  if (step->role == HT_ROLE_GRAPH_LAUNCH && needs_launch(s, step)) return true;
  if (s->is_before_last_error) return true;
  if (step->role == HT_ROLE_QUERY && !step->entry->status) return false;
  if (step->graph && step->role != HT_ROLE_WORK && is_needed_after(step->graph, step)) return true;
  if (step->role == HT_ROLE_QUERY) return false;
  if (step->index > s->first_gate) return true;
  if (blocks(step) && !s->is_before_wait && step->index > s->first_queued) return true;
  if (step->role == HT_ROLE_RECORD) {
    // A graph's node may wait for it at any later time.
    ht_object *event = ht_input_named(step, "event")->before.object;
    return is_needed_after(event, step) || (s->has_event_nodes && event && event->needed_until);
  }
  // What ends such a wait may lie outside the story, as another process's event does.
  const bool waits_for_outside =
      ht_calls(step, "WaitValue") || (step->role == HT_ROLE_STREAM_WAIT && s->has_aliases);
  if (waits_for_outside && !step->graph) return true;
  if (step->role == HT_ROLE_HOST_WAIT || step->role == HT_ROLE_STREAM_WAIT)
    return !step->graph && (is_in_order || s->is_about_state);
  return step->role == HT_ROLE_CHANGE && needs_change(s, step);
}

static bool needs_step(slicer *s, ht_step *step) {
  if (ht_is_call(step)) return needs_call(s, step);
  if (step->entry->kind == HT_ENTRY_OPEN) return is_needed_after(step->subject.object, step);
  if (step->entry->kind == HT_ENTRY_GATE) return step->index > s->first_gate;
  if (!ht_is_host_write(step)) return false;
  const bool is_late =
      step->follows_work && step->index > s->first_queued && ht_writes_any(step, &s->read_late);
  if (ht_writes_any(step, &s->live)) follow_bytes(s, step);
  return step->is_writer || is_late || ht_writes_any(step, &s->awaited);
}

static void take_sighting(slicer *s, const ht_sighting *sighting) {
  ht_step *step = sighting->step;
  keep(s, step);
  if (sighting->got.object && sighting->got.object->maker != step)
    need(s, sighting->got.object, step->index);
  if (sighting->due.object && sighting->due.object->maker != step)
    need(s, sighting->due.object, step->index);
  if (sighting->is_premise) return;
  keep_closed_gates(s, step);
  s->is_before_wait = false;
  s->is_settled = !step->follows_work;
  if (ht_calls(step, "Query")) lower(s, &s->first_work, 0);
  if (sighting->kind == HT_SEEN_GATE && step->subject.object)
    lower(s, &s->first_gate, step->subject.object->maker->index);
  if (sighting->kind == HT_SEEN_MEMORY && step->touches) {
    const uint64_t begin = step->touches->area.begin + sighting->offset;
    ht_spans_add(&s->live, (struct ht_span){step->touches->object, begin, begin + sighting->size});
    s->live.is_everything |= s->has_aliases;
  }
}

static void walk_back(slicer *s) {
  s->live = (ht_spans){0};
  s->is_before_wait = s->is_before_last_error = false;
  for (size_t i = s->end; i-- > 0;) {
    ht_step *step = s->story->steps[i];
    bool is_sighted = false;
    for (size_t k = 0; k < s->evidence->count; k++) {
      if (s->evidence->sightings[k].step != step) continue;
      take_sighting(s, &s->evidence->sightings[k]);
      is_sighted = true;
    }
    if (needs_step(s, step)) keep(s, step);
    const ht_object *node = node_made_by(step);
    if (only_parent(step) && (step->is_kept || (node && node->has_kept_child)))
      raise_flag(s, &only_parent(step)->has_kept_child, true);
    if (!step->is_kept) continue;
    take(s, step);
    if (is_sighted && ht_calls(step, "LastError"))
      s->is_before_last_error = true, s->asking_thread = step->entry->thread;
    if (ht_has_role(step, HT_ROLE_HOST_WAIT) || (ht_is_host_write(step) && step->follows_work))
      keep_closed_gates(s, step);
  }
}

// A node that writes nothing of interest still passes on the order of those around it.
static void walk_forward(slicer *s) {
  for (size_t i = 0; i < s->end; i++) {
    const ht_object *parent = only_parent(s->story->steps[i]);
    ht_object *node = node_made_by(s->story->steps[i]);
    if (!node) continue;
    const bool is_root = !parent && !ht_input_number(s->story->steps[i], "after_count", 0);
    raise_flag(s, &node->follows_kept_node,
               parent ? parent->maker->is_kept || parent->follows_kept_node : !is_root);
  }
}

size_t ht_last_sighted(const ht_evidence *evidence) {
  size_t last = 0;
  for (size_t i = 0; i < evidence->count; i++) {
    if (evidence->sightings[i].step->index > last) last = evidence->sightings[i].step->index;
  }
  return last;
}

static void start_afresh(ht_object *object) {
  for (; object; object = object->older) {
    object->needed_until = 0;
    object->has_kept_child = object->follows_kept_node = false;
  }
}

void ht_slice(ht_story *story, const ht_evidence *evidence, const bool *extras) {
  slicer s = {story,
              evidence,
              evidence->count ? ht_last_sighted(evidence) + 1 : 0,
              .is_about_memory = true,
              .first_work = SIZE_MAX,
              .first_queued = SIZE_MAX,
              .first_gate = SIZE_MAX};
  start_afresh(story->newest_object);
  start_afresh(story->newest_region);
  for (size_t i = 0; i < story->count; i++) {
    ht_step *step = story->steps[i];
    step->is_kept = extras && extras[i] && i < s.end;
    step->is_writer = false;
    s.has_aliases |= ht_calls(step, "hipMemMap|IpcOpen|Import|BindTexture|TexRefSet");
    // Whatever is done to a graph may drop the last reference, and so run the destructor.
    s.is_about_state |= step->job && ht_calls(step, "UserObject");
    s.has_event_nodes |=
        ht_calls(step, "EventRecordNode|EventWaitNode|RecordWithFlags|MemAllocNode") ||
        (ht_calls(step, "StreamWaitEvent") && step->graph && ht_input_number(step, "flags", 0));
  }
  for (size_t i = 0; i < evidence->count; i++) {
    const ht_sighting *sighting = &evidence->sightings[i];
    s.is_about_memory &= sighting->kind == HT_SEEN_MEMORY || sighting->is_premise;
    s.is_about_state |=
        sighting->kind == HT_SEEN_DEATH || ht_calls(sighting->step, "Pool|GraphMem|MemGetInfo");
  }
  s.is_about_refusal = evidence->count && ht_is_refusal_of_valid_call(evidence->clue) &&
                       ht_calls(evidence->sightings->step, "Synchronize|EventRecord|GetFunction");
  do {
    s.has_grown = false;
    walk_back(&s);
    walk_forward(&s);
  } while (s.has_grown);
}
