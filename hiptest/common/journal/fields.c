#include "hiptest/common/journal/fields.h"

#include <limits.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/objects.h"

typedef struct {
  ht_story *story;
  ht_piece *piece;
  ht_field **end;
  const char *hint;  // The last enumerator, which may say which member of a union is meant.
} walk;

static void add_field(walk *at, ht_type_id type, ht_type_kind kind, uint32_t place, uint32_t size,
                      const char *path, const char *name) {
  ht_field *field = ht_new(sizeof *field);
  *field = (ht_field){path, name, at->piece, type, kind, place, size, .path_length = strlen(path)};
  if (kind != HT_TYPE_TEXT) {
    field->before.number = ht_read_number(type, ht_bytes_before(field));
    field->after.number = ht_read_number(type, ht_bytes_after(field));
  }
  const char *enumerator = ht_enumerator(type, (int64_t)field->after.number);
  if (enumerator) at->hint = enumerator;
  *at->end = field;
  at->end = &field->next;
}

static void add_fields(walk *at, ht_type_id type, uint32_t place, const char *path,
                       const char *name);

static const char *path_to(const char *path, const char *member) {
  char *joined = ht_new(strlen(path) + strlen(member) + 2);
  stpcpy(stpcpy(stpcpy(joined, path), "."), member);
  return joined;
}

static void add_member(walk *at, const ht_member *member, uint32_t place, const char *path,
                       const char *name) {
  add_fields(at, member->type, place + member->value,
             member->name ? path_to(path, member->name) : path, member->name ? member->name : name);
}

// The best member is the one that the hint names. Next is one that holds all that is not zero, and
// has its pointers where there are some.
static long fitness(const walk *at, const ht_member *member, uint32_t place) {
  ht_field *fields = NULL;
  walk trial = {at->story, at->piece, &fields, NULL};
  add_member(&trial, member, place, "", "");
  long score = ht_text_has(member->name, "reserved|pad") ? -1 : 0;
  // What comes before "Type" is in every enumerator, as "Graph" is in hipGraphNodeTypeHost.
  const char *kind = at->hint ? strstr(at->hint, "Type") : NULL, *hint = kind ? kind : at->hint;
  const char *hinted = hint && member->name ? strcasestr(hint, member->name) : NULL;
  if (hinted) score += 1000000 - 10000 * (hinted - hint) / 8;
  for (const ht_field *field = fields; field; field = field->next) {
    for (uint32_t i = 0; i < field->size; i++) score += ht_bytes_after(field)[i] ? 4 : 0;
    if (field->kind != HT_TYPE_TEXT && field->after.number)
      score += ht_resolve(at->story, field, field->after.number).object ? 2 : 0;
  }
  return score;
}

static void add_elements(walk *at, ht_type_id type, uint32_t count, uint32_t place,
                         const char *path, const char *name) {
  const ht_shape *element = ht_shape_of(type);
  if (element->kind == HT_TYPE_CHARACTER) {
    add_field(at, type, HT_TYPE_TEXT, place, count, path, name);
    return;
  }
  for (uint32_t i = 0; i < count; i++)
    add_fields(at, type, place + i * element->size, ht_text("%s[%u]", path, i), name);
}

static void add_fields(walk *at, ht_type_id type, uint32_t place, const char *path,
                       const char *name) {
  const ht_shape *shape = ht_shape_of(type);
  const ht_member *members = &HT_MEMBERS[shape->type->first], *best = NULL;
  long best_fitness = LONG_MIN;
  switch (shape->kind) {
    case HT_TYPE_STRUCT:
      for (unsigned i = 0; i < shape->type->count; i++)
        add_member(at, &members[i], place, path, name);
      return;
    case HT_TYPE_UNION:
      for (unsigned i = 0; i < shape->type->count; i++) {
        const long its_fitness = fitness(at, &members[i], place);
        if (its_fitness > best_fitness) best = &members[i], best_fitness = its_fitness;
      }
      if (best) add_member(at, best, place, path, name);
      return;
    case HT_TYPE_ARRAY:
    case HT_TYPE_TEXT:
      add_elements(at, shape->target, shape->type->count, place, path, name);
      return;
    default:
      add_field(at, type, shape->kind, place, shape->size, path, name);
  }
}

bool ht_has_changed(const ht_field *field) {
  return field->piece->blob->is_late ||
         memcmp(ht_bytes_before(field), ht_bytes_after(field), field->size) != 0;
}

static void find_direction(const ht_step *step, ht_piece *piece) {
  const ht_blob *blob = piece->blob;
  const ht_shape *shape = ht_shape_of(blob->type);
  const bool has_changed = memcmp(ht_blob_before(blob), ht_blob_after(blob), blob->size) != 0;
  const bool is_one_pointer =
      !blob->count && (shape->kind == HT_TYPE_HANDLE || shape->kind == HT_TYPE_POINTER);
  const bool is_question = ht_text_is(piece->name, "location|value_sizes") ||
                           (blob->count && ht_text_is(piece->name, "attributes")) ||
                           (blob->count && shape->kind == HT_TYPE_POINTER) ||
                           ht_calls(step, "hiprtcDestroyProgram");
  const bool is_asked_for = step->role == HT_ROLE_QUERY || is_one_pointer ||
                            ht_text_is(piece->name, "pitch|pitched|result|failed|offset|log") ||
                            ht_calls(step, "Exchange");
  piece->is_output =
      blob->is_late || (blob->is_writable && (has_changed || (is_asked_for && !is_question)));
  // A runtime may write into a list of work, which it was given all the same.
  const bool is_list_of_work = blob->count && step->role == HT_ROLE_WORK && !blob->is_late;
  piece->is_input = !piece->is_output || is_question || is_list_of_work ||
                    (ht_text_is(piece->name, "count|mode|wanted|work") && !blob->is_late &&
                     (step->role != HT_ROLE_QUERY || ht_calls(step, "Nodes|Edges|Dependencies")));
}

static void link_to_parent(ht_step *step, ht_piece *piece, ht_piece *parent) {
  piece->parent = parent;
  piece->name = "answer";
  if (piece->blob->is_late && step->entry->gives_answer) {
    step->answer = piece;
    return;
  }
  for (ht_field *field = parent->fields; field; field = field->next) {
    if (field->place != piece->blob->place) continue;
    piece->name = piece->blob->is_job ? "job" : piece->blob->is_file ? "file" : field->name;
    field->after.piece = piece;
    if (!piece->blob->is_late || !parent->parent) field->before.piece = piece;
  }
}

void ht_take_apart(ht_story *story, ht_step *step) {
  const ht_entry *entry = step->entry;
  ht_piece *pieces = step->pieces = ht_new(entry->blob_count * sizeof *pieces);
  const ht_blob *blob = (const ht_blob *)ht_payload(entry);
  const char *hint = NULL;
  for (size_t i = 0; i < entry->blob_count; i++, blob = ht_next_blob(blob)) {
    if ((blob->is_job && !story->takes_jobs) || (blob->is_file && !story->is_whole)) break;
    ht_piece *piece = &pieces[i];
    if (blob->is_job) step->job = piece;
    *piece = (ht_piece){.blob = blob, .name = "", .is_input = true};
    if (i) {
      pieces[i - 1].next = piece;
      link_to_parent(step, piece, &pieces[blob->parent]);
      find_direction(step, piece);
    }
    walk at = {story, piece, &piece->fields, hint};
    if (blob->count) {
      add_elements(&at, blob->type, blob->count, 0, "", piece->name);
    } else {
      add_fields(&at, blob->type, 0, "", piece->name);
    }
    hint = at.hint;
  }
}
