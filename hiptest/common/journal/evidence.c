#include "hiptest/common/journal/evidence.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/fields.h"
#include "hiptest/common/journal/objects.h"

enum { LOOK_BACK = 16, MAX_MENTIONS = 8, FEW_OUTPUTS = 4, LARGEST_COMMON_VALUE = 16 };
enum { FAR_BACK = 128, SHORTEST_NAME = 4 };

static ht_sighting *add(ht_evidence *evidence, ht_sighting sighting) {
  for (size_t i = 0; i < evidence->count; i++) {
    if (sighting.field && evidence->sightings[i].field == sighting.field)
      return &evidence->sightings[i];
  }
  if (evidence->count < HT_MAX_SIGHTINGS) evidence->count++;
  return memcpy(&evidence->sightings[evidence->count - 1], &sighting, sizeof sighting);
}

static uint64_t cut_to(uint64_t number, uint64_t size) {
  return size < sizeof number ? number & (((uint64_t)1 << 8 * size) - 1) : number;
}

static bool is_output(const ht_field *field) {
  return field->piece->is_output && !field->after.piece && !ht_text_has(field->path, "eserved");
}

static size_t count_outputs(const ht_step *step) {
  size_t count = 0;
  HT_FOR_EACH_FIELD(field, step) count += is_output(field);
  return count;
}

static bool answers_by_status(const ht_step *step) {
  return ht_is_own_call(step) && !step->answer &&
         (step->entry->gives_answer || step->entry->status || ht_calls(step, "Query"));
}

static bool shows_something(const ht_step *step) {
  const ht_entry_kind kind = step->entry->kind;
  return kind == HT_ENTRY_READ || kind == HT_ENTRY_ASK || answers_by_status(step) ||
         count_outputs(step);
}

// A place for an answer of no known type may be wider than the answer.
static uint64_t size_holding(const ht_field *field, uint64_t value) {
  if (!is_output(field) || field->kind == HT_TYPE_TEXT || field->kind == HT_TYPE_REAL) return 0;
  const uint64_t raw = ht_raw(field->after);
  if (cut_to(raw, field->size) == cut_to(value, field->size) &&
      (raw == value || (int)value == (int64_t)value))
    return field->size;
  const bool is_half_used = field->type == ht_plain_type(HT_PLAIN_WIDE) &&
                            !memcmp(ht_bytes_before(field) + 4, ht_bytes_after(field) + 4, 4);
  return is_half_used && (uint32_t)raw == (uint32_t)value ? 4 : 0;
}

static ht_sighting *add_field(ht_evidence *evidence, ht_step *step, const ht_field *field,
                              uint64_t size) {
  const ht_value got =
      size < field->size ? (ht_value){.number = cut_to(ht_raw(field->after), size)} : field->after;
  return add(evidence, (ht_sighting){HT_SEEN_FIELD, step, field, .size = size, .got = got});
}

static void set_due(ht_story *story, ht_sighting *sighting, uint64_t due, bool is_exact) {
  sighting->due = (ht_value){.number = due};
  if (sighting->field && sighting->size == sighting->field->size)
    sighting->due = ht_resolve(story, sighting->field, due);
  sighting->has_due = true;
  // A wrong pointer is another in each run, so only the right one can be looked for.
  const bool is_stray = sighting->field && sighting->got.number >= HT_FIRST_ADDRESS &&
                        !sighting->got.object && sighting->field->kind == HT_TYPE_POINTER;
  sighting->is_exact = is_exact || is_stray || (sighting->field && sighting->field->makes);
}

static uint64_t read_at(const ht_step *step, uint64_t offset, uint64_t size) {
  uint64_t number = 0;
  memcpy(&number, ht_payload(step->entry) + offset, size);
  return number;
}

static ht_sighting *add_memory(ht_evidence *evidence, ht_step *step, uint64_t offset,
                               uint64_t size) {
  const ht_value got = {.number = size <= sizeof(uint64_t) ? read_at(step, offset, size) : 0};
  return add(evidence,
             (ht_sighting){HT_SEEN_MEMORY, step, .offset = offset, .size = size, .got = got});
}

static uint64_t bytes_kept(const ht_step *step) {
  const uint64_t room = step->entry->length - sizeof(ht_entry);
  return step->entry->size < room ? step->entry->size : room;
}

// Returns null unless exactly one word has the value.
static ht_sighting *add_only_word(ht_evidence *evidence, ht_step *step, uint64_t value) {
  const uint64_t size = (int)value == (int64_t)value || value <= UINT32_MAX ? 4 : 8;
  uint64_t found = 0, count = 0;
  for (uint64_t offset = 0; offset + size <= bytes_kept(step); offset += size) {
    if (read_at(step, offset, size) == cut_to(value, size)) found = offset, count++;
  }
  return count == 1 && bytes_kept(step) == step->entry->size
             ? add_memory(evidence, step, found, size)
             : NULL;
}

// The check saw something here, and it is not known which part.
static void add_all_of(ht_evidence *evidence, ht_step *step) {
  const ht_entry *entry = step->entry;
  if (entry->kind == HT_ENTRY_ASK) {
    add(evidence, (ht_sighting){HT_SEEN_GATE, step, .got.number = entry->number});
  } else if (entry->kind == HT_ENTRY_READ) {
    if (bytes_kept(step) == entry->size || entry->length == HT_QUICK_ENTRY_SIZE)
      add_memory(evidence, step, 0, entry->size);
  } else if (answers_by_status(step)) {
    add(evidence, (ht_sighting){HT_SEEN_STATUS, step, .got.number = entry->status});
  } else {
    const size_t count = count_outputs(step);
    HT_FOR_EACH_FIELD(field, step) {
      if (!is_output(field) || count > HT_MAX_SIGHTINGS) continue;
      const bool is_garbage =
          !ht_has_changed(field) && ht_raw(field->after) >= HT_FIRST_ADDRESS && count > 1;
      const uint64_t half =
          field->kind == HT_TYPE_TEXT ? 0 : size_holding(field, (uint32_t)ht_raw(field->after));
      if (!is_garbage) add_field(evidence, step, field, half ? half : field->size);
    }
  }
}

static bool names(const char *text, const char *name) {
  const size_t length = strlen(name);
  for (const char *at = text; length && (at = strstr(at, name)); at++) {
    const bool starts = at == text || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
    if (starts && !isalnum((unsigned char)at[length]) && at[length] != '_') return true;
  }
  return false;
}

// Adds the outputs that have the value, or only those of them that the text names.
static ht_sighting *add_matches(ht_evidence *evidence, ht_step *step, uint64_t value,
                                const char *text, bool needs_name) {
  if (step->entry->kind == HT_ENTRY_READ)
    return needs_name ? NULL : add_only_word(evidence, step, value);
  size_t matches = 0, named = 0;
  HT_FOR_EACH_FIELD(field, step) {
    matches += size_holding(field, value) != 0;
    named += size_holding(field, value) && names(text, field->name);
  }
  if (!named && !needs_name && answers_by_status(step) && (int)step->entry->status == (int)value)
    return add(evidence, (ht_sighting){HT_SEEN_STATUS, step, .got.number = step->entry->status});
  ht_sighting *added = NULL;
  if (!named && (needs_name || matches > HT_MAX_SIGHTINGS / 2)) return NULL;
  HT_FOR_EACH_FIELD(field, step) {
    if (size_holding(field, value) && (!named || names(text, field->name)))
      added = add_field(evidence, step, field, size_holding(field, value));
  }
  return added;
}

// The newest step before `end` that shows something, and that this thread took.
static ht_step *shown_before(const ht_story *story, const ht_clue *clue, size_t end) {
  while (end-- > 0) {
    ht_step *step = story->steps[end];
    if (step->entry->thread == clue->thread && shows_something(step)) return step;
  }
  return NULL;
}

// If the scenario has done something since, then the check may have looked at that.
static bool is_fresh(const ht_story *story, const ht_step *shown) {
  for (size_t i = shown->index + 1; i < story->count; i++) {
    const ht_step *step = story->steps[i];
    if (ht_is_call(step) && step->role != HT_ROLE_QUERY && !ht_calls(step, "Destroy|Free|Exchange"))
      return false;
  }
  return true;
}

// A small number may be anywhere by chance, so it needs its name in the text if it is further back,
// or if the text does sums.
static ht_sighting *look_back(ht_story *story, ht_evidence *evidence, size_t end, uint64_t value,
                              const char *text, bool trusts_any) {
  const bool is_common = value + 1 <= LARGEST_COMMON_VALUE + 1;
  const bool is_computed = ht_text_has(text, " - | + | / | % ");
  ht_step *step = shown_before(story, evidence->clue, end);
  for (int i = 0; step && i < LOOK_BACK;
       i++, step = shown_before(story, evidence->clue, step->index)) {
    const bool needs_name = is_common && !trusts_any && (is_computed || !is_fresh(story, step));
    ht_sighting *found = add_matches(evidence, step, value, text, needs_name);
    if (found) return found;
  }
  return NULL;
}

static void add_premise(ht_story *story, ht_evidence *evidence, size_t end, uint64_t value) {
  const size_t first = evidence->count;
  look_back(story, evidence, end, value, "", true);
  // An object is the same one in any run.
  size_t kept = first;
  for (size_t i = first; i < evidence->count; i++) {
    ht_sighting *premise = &evidence->sightings[i];
    premise->is_premise = true;
    if (premise->kind == HT_SEEN_FIELD && !premise->got.object &&
        premise->step->role == HT_ROLE_QUERY)
      evidence->sightings[kept++] = *premise;
  }
  evidence->count = kept;
}

// A check may compare the last answer with those just before it, or judge several reads together.
static void add_neighbours(ht_story *story, ht_evidence *evidence, const ht_step *last) {
  const bool is_read = last->entry->kind == HT_ENTRY_READ;
  for (size_t back = 1; back <= last->index && back < FEW_OUTPUTS; back++) {
    ht_step *step = story->steps[last->index - back];
    const bool is_alike = is_read ? step->entry->kind == HT_ENTRY_READ
                                  : ht_has_role(step, HT_ROLE_QUERY) && count_outputs(step) == 1;
    if (!is_alike || step->entry->status) return;
    add_all_of(evidence, step);
  }
}

// The check may look at a status that a thread has left for it.
static void add_failed_call(const ht_story *story, ht_evidence *evidence) {
  const ht_clue *clue = evidence->clue;
  for (size_t i = story->count; ht_text_has(clue->text, "status") && i-- > 0 && !evidence->count;) {
    ht_step *step = story->steps[i];
    if (ht_is_own_call(step) && clue->got && (uint64_t)step->entry->status == clue->got)
      add(evidence, (ht_sighting){HT_SEEN_STATUS, step, .got.number = clue->got});
  }
}

static void find_value(ht_story *story, ht_evidence *evidence) {
  const ht_clue *clue = evidence->clue;
  ht_step *last = shown_before(story, clue, story->count);
  if (!last) return;
  ht_sighting *found = look_back(story, evidence, story->count, clue->got, clue->text, false);
  // A scenario often puts back what an exchange gave it, before it checks that.
  ht_step *earlier = found ? shown_before(story, clue, found->step->index) : NULL;
  if (earlier && ht_calls(found->step, "Exchange") && ht_calls(earlier, "Exchange"))
    add_matches(evidence, earlier, clue->got, clue->text, false);
  if (found && evidence->count == 1) set_due(story, found, clue->due, false);
  const bool reads_own_memory = *clue->text == '*' && last->entry->kind != HT_ENTRY_READ;
  if (!found && is_fresh(story, last) && !reads_own_memory) {
    add_all_of(evidence, last);
    if (last->entry->kind == HT_ENTRY_READ) add_neighbours(story, evidence, last);
  }
  if (evidence->count && !clue->is_due_constant)
    add_premise(story, evidence, story->count, clue->due);
}

static size_t find_mentions(const char *words, uint64_t *mentions) {
  size_t count = 0;
  for (const char *at = words; *at && *at != '\n' && count < MAX_MENTIONS; at++) {
    const bool starts = at == words || strchr(" (", at[-1]);
    if (starts && isdigit((unsigned char)at[*at == '-']))
      mentions[count++] = strtoull(at, NULL, strncmp(at, "0x", 2) == 0 ? 16 : 10);
  }
  return count;
}

// Adds the newest output that is the text which the message quotes.
static void add_quoted(const ht_story *story, ht_evidence *evidence) {
  const char *quoted = strchr(evidence->clue->words, '"');
  const size_t length = quoted ? strcspn(++quoted, "\"") : 0;
  for (size_t i = story->count; quoted && i-- > 0 && !evidence->count;) {
    HT_FOR_EACH_FIELD(field, story->steps[i]) {
      const char *text = (const char *)ht_bytes_after(field);
      if (is_output(field) && field->kind == HT_TYPE_TEXT && !evidence->count &&
          strnlen(text, field->size) == length && memcmp(text, quoted, length) == 0) {
        add_field(evidence, story->steps[i], field, field->size);
      }
    }
  }
}

static bool is_mentioned(const ht_field *field, const char *words, const uint64_t *mentions,
                         size_t count) {
  if (field->kind == HT_TYPE_TEXT) {
    const char *text = ht_text("%.*s", (int)field->size, (const char *)ht_bytes_after(field));
    return is_output(field) && strlen(text) >= SHORTEST_NAME && names(words, text);
  }
  for (size_t i = 0; i < count; i++) {
    if (mentions[i] > LARGEST_COMMON_VALUE && size_holding(field, mentions[i])) return true;
  }
  return false;
}

static bool is_left_empty(const ht_field *field) {
  return is_output(field) && field->kind == HT_TYPE_HANDLE && field->piece->blob->count &&
         !ht_raw(field->after);
}

// Where a message is all that there is, the answers found so far may be right ones. Each further
// answer that a program demands makes it less likely to fail on a sound runtime.
static void add_other_suspects(ht_story *story, ht_evidence *evidence, const uint64_t *mentions,
                               size_t count) {
  const ht_clue *clue = evidence->clue;
  ht_step *step = shown_before(story, clue, story->count);
  for (int back = 0; step && back < FAR_BACK && is_fresh(story, step);
       back++, step = shown_before(story, clue, step->index)) {
    HT_FOR_EACH_FIELD(field, step) {
      if (evidence->count == HT_MAX_SIGHTINGS) return;
      if (is_mentioned(field, clue->words, mentions, count) || is_left_empty(field))
        add_field(evidence, step, field, field->size);
    }
  }
}

static bool is_named_in_mebibytes(const ht_step *step, const char *words) {
  HT_FOR_EACH_FIELD(field, step) {
    if (is_output(field) && names(words, ht_text("%" PRIu64 " MiB", field->after.number >> 20)))
      return true;
  }
  return false;
}

static bool gives_only_numbers(const ht_step *step) {
  HT_FOR_EACH_FIELD(field, step) {
    if (is_output(field) && field->kind != HT_TYPE_SIGNED && field->kind != HT_TYPE_UNSIGNED)
      return false;
  }
  return ht_is_call(step) && !answers_by_status(step);
}

static void add_repeat(ht_evidence *evidence, const ht_object *newer, ht_object *older) {
  HT_FOR_EACH_FIELD(field, newer->maker) {
    if (field->makes && field->after.object == newer)
      add_field(evidence, newer->maker, field, field->size)->got.object = older;
  }
}

// Adds the call that gave out a handle which another live object still had.
static void add_twin(const ht_story *story, ht_evidence *evidence, uint64_t value) {
  for (ht_object_kind kind = HT_OBJECT_HANDLE; kind <= HT_OBJECT_REGION; kind++) {
    ht_object *newer = value < HT_FIRST_ADDRESS ? NULL : ht_find_object(story, kind, value);
    ht_object *older = newer && newer->maker && !newer->owner ? newer->next_in_bucket : NULL;
    while (older && (older->value != value || older->kind != kind)) older = older->next_in_bucket;
    if (!older || ht_is_gone(older) || ht_is_gone(newer) || older->is_guessed) continue;
    add_repeat(evidence, newer, older);
  }
}

// If the message has numbers, and no recent answer is among them, it is about something else.
static void find_by_words(ht_story *story, ht_evidence *evidence) {
  ht_step *last = shown_before(story, evidence->clue, story->count);
  if (!last) return;
  uint64_t mentions[MAX_MENTIONS];
  const size_t count = find_mentions(evidence->clue->words, mentions);
  for (size_t i = 0; i < count; i++) add_twin(story, evidence, mentions[i]);
  if (evidence->count) return;
  const bool is_at_hand = is_fresh(story, last);
  add_quoted(story, evidence);
  ht_step *step = last;
  for (int back = 0;
       is_at_hand && step && ht_is_call(step) && back < FEW_OUTPUTS && !evidence->count; back++) {
    for (size_t i = 0; i < count && !evidence->count; i++)
      add_matches(evidence, step, mentions[i], "count", false);
    step = shown_before(story, evidence->clue, step->index);
  }
  const bool is_unexplained = count && !evidence->count && gives_only_numbers(last) &&
                              !is_named_in_mebibytes(last, evidence->clue->words);
  if (is_at_hand && !is_unexplained && (!evidence->count || count_outputs(last) <= FEW_OUTPUTS)) {
    add_all_of(evidence, last);
    if (evidence->count && (!count || last->entry->kind == HT_ENTRY_READ))
      add_neighbours(story, evidence, last);
  }
  const bool has_subject = evidence->count;
  for (size_t i = 0; i < count; i++) {
    if (mentions[i] > (has_subject ? 1 : LARGEST_COMMON_VALUE))
      add_premise(story, evidence, story->count, mentions[i]);
  }
  if (!has_subject && evidence->count) evidence->sightings->is_premise = false;
  if (evidence->count) add_other_suspects(story, evidence, mentions, count);
}

static bool find_in_outputs(ht_story *story, ht_evidence *evidence, ht_step *step) {
  const ht_clue *clue = evidence->clue;
  HT_FOR_EACH_FIELD(field, step) {
    const uint64_t offset = clue->address - field->piece->blob->address - field->place;
    if (!field->piece->is_output || offset >= field->size || offset + clue->size > field->size ||
        memcmp(ht_bytes_after(field) + offset, &clue->got, clue->size) != 0) {
      continue;
    }
    ht_sighting *found = add_field(evidence, step, field, field->size);
    if (field->kind == HT_TYPE_TEXT) return true;
    uint64_t due = ht_raw(field->after);
    memcpy((char *)&due + offset, &clue->due, clue->size);
    if (clue->size == field->size) set_due(story, found, due, false);
    return true;
  }
  return false;
}

static bool writes_into(const ht_step *step, const ht_object *region) {
  const ht_touch *touch = step->touches;
  while (touch && !(touch->writes && touch->object == region)) touch = touch->next;
  return touch;
}

static void find_memory(ht_story *story, ht_evidence *evidence) {
  const ht_clue *clue = evidence->clue;
  ht_object *region = ht_find_region(story, clue->address);
  for (size_t i = story->count; i-- > 0;) {
    ht_step *step = story->steps[i];
    if (writes_into(step, region)) break;
    const uint64_t offset = clue->address - step->entry->number;
    if (step->entry->kind == HT_ENTRY_READ && offset < step->entry->size && step->subject.object) {
      region = step->subject.object;
      ht_clue *moved = memcpy(ht_new(sizeof *moved), clue, sizeof *clue);
      moved->address = step->entry->address + offset;
      clue = evidence->clue = moved;
      break;
    }
    if (find_in_outputs(story, evidence, step)) return;
  }
  if (!region || ht_is_gone(region) || clue->address - region->value >= region->size) {
    find_by_words(story, evidence);
    return;
  }
  ht_entry *read = ht_new(sizeof *read + sizeof clue->got);
  *read = (ht_entry){.kind = HT_ENTRY_READ,
                     .address = clue->address,
                     .size = clue->size,
                     .length = sizeof *read + sizeof clue->got,
                     .thread = clue->thread};
  memcpy(ht_payload(read), &clue->got, sizeof clue->got);
  set_due(story, add_memory(evidence, ht_story_add(story, read), 0, clue->size), clue->due, true);
}

// A launch's size, or the status that is due, may come from an answer about the device.
static void add_premises_of_call(ht_story *story, ht_evidence *evidence, const ht_step *call) {
  ht_step *step = shown_before(story, evidence->clue, call->index);
  for (int i = 0; step && i < LOOK_BACK;
       i++, step = shown_before(story, evidence->clue, step->index)) {
    if (!ht_calls(step, "Occupancy|hipDeviceGetAttribute") || step->entry->status) continue;
    const size_t first = evidence->count;
    add_all_of(evidence, step);
    for (size_t k = first; k < evidence->count; k++) evidence->sightings[k].is_premise = true;
    break;
  }
  for (const ht_field *field = call->pieces->fields; field; field = field->next) {
    const uint64_t value = field->before.number;
    if (field->kind > HT_TYPE_UNSIGNED || value <= LARGEST_COMMON_VALUE ||
        !ht_calls(call, "Launch|SetAttribute"))
      continue;
    add_premise(story, evidence, call->index, value);
    add_premise(story, evidence, call->index, value - 1);
  }
}

static ht_step *find_call(const ht_story *story, const ht_clue *clue, bool needs_name) {
  const ht_function named = ht_function_at(clue->text);
  for (size_t i = story->count, seen = 0; i-- > 0 && seen < LOOK_BACK;) {
    ht_step *step = story->steps[i];
    // A bare name stands for a call that another thread may have made.
    const bool is_elsewhere =
        step->entry->thread != clue->thread && (!needs_name || strchr(clue->text, '('));
    if (!ht_is_call(step) || step->entry->is_begun || is_elsewhere) continue;
    seen++;
    const bool fits =
        (int)step->entry->status == (int)clue->got && (clue->got || ht_is_own_call(step));
    if (fits && (!needs_name || step->entry->function == named)) return step;
  }
  return NULL;
}

static void find_status(ht_story *story, ht_evidence *evidence) {
  const ht_clue *clue = evidence->clue;
  ht_step *call = find_call(story, clue, true);
  // A success that the check describes in words was stored long ago, and may be that of any call.
  const bool is_traceable = clue->got || strchr(clue->text, '(') || !strchr(clue->text, ' ');
  if (!call && is_traceable && ht_function_at(clue->text) == HT_FUNCTION_COUNT)
    call = find_call(story, clue, false);
  if (!call) return;
  add(evidence,
      (ht_sighting){HT_SEEN_STATUS, call, .got.number = call->entry->status, .is_exact = true});
  add_premises_of_call(story, evidence, call);
}

// The journal ends soon after the call, since the gate's next check fails.
static void find_blocked_call(const ht_story *story, ht_evidence *evidence) {
  const ht_function named = ht_function_at(evidence->clue->text);
  ht_object *gate = ht_find_object(story, HT_OBJECT_GATE, evidence->clue->address);
  for (size_t i = story->count; gate && i-- > 0 && !evidence->count;) {
    ht_step *step = story->steps[i];
    if (ht_is_own_call(step) && step->entry->function == named && step->is_behind_gate)
      add(evidence, (ht_sighting){HT_SEEN_BLOCKED, step, .got.object = gate});
  }
}

// From there on, the story cannot tell which of the two allocations an address means.
static bool find_shared_address(const ht_story *story, ht_evidence *evidence) {
  const ht_object *region = story->newest_region;
  while (region && !region->twin) region = region->older;
  if (region) add_repeat(evidence, region, region->twin);
  return region;
}

// One of these words is the one that was checked, so a sound runtime differs in at least that one.
static bool find_results_of_jobs(ht_story *story, ht_evidence *evidence) {
  size_t first = story->count;
  while (first && story->steps[first - 1]->entry->kind == HT_ENTRY_READ &&
         story->steps[first - 1]->entry->is_guessed) {
    first--;
  }
  for (size_t i = first; i < story->count && story->count - first <= HT_MAX_SIGHTINGS; i++)
    add_memory(evidence, story->steps[i], 0, story->steps[i]->entry->size);
  if (evidence->count == 1 && evidence->clue->kind == HT_CLUE_VALUE &&
      evidence->clue->due < HT_FIRST_ADDRESS) {
    set_due(story, evidence->sightings, evidence->clue->due, false);
  }
  return first < story->count;
}

ht_evidence *ht_find_evidence(ht_story *story, const ht_clue *clue) {
  ht_evidence *evidence = ht_new(sizeof *evidence);
  evidence->clue = clue;
  if (find_results_of_jobs(story, evidence)) return evidence;
  if (clue->kind == HT_CLUE_WORDS) find_by_words(story, evidence);
  if (clue->kind == HT_CLUE_STATUS) find_status(story, evidence);
  if (clue->kind == HT_CLUE_VALUE) find_value(story, evidence);
  if (clue->kind == HT_CLUE_VALUE) add_failed_call(story, evidence);
  if (clue->kind == HT_CLUE_MEMORY && !find_shared_address(story, evidence))
    find_memory(story, evidence);
  if (clue->kind == HT_CLUE_BLOCKED) find_blocked_call(story, evidence);
  for (size_t i = story->count; clue->kind == HT_CLUE_DEATH && i-- > 0 && !evidence->count;) {
    if (ht_is_call(story->steps[i]) && !story->steps[i]->entry->is_begun)
      add(evidence, (ht_sighting){.kind = HT_SEEN_DEATH, .step = story->steps[i]});
  }
  return evidence;
}
