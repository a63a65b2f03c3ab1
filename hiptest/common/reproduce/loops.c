#include "hiptest/common/reproduce/loops.h"

#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/fields.h"
#include "hiptest/common/journal/slice.h"
#include "hiptest/common/noise.h"
#include "hiptest/common/reproduce/expressions.h"
#include "hiptest/common/reproduce/series.h"

enum { LONGEST_PLAIN_LIST = 16, MAX_GROUPS = 2 * HT_MAX_NOUNS };

// The objects of one noun and type. If a loop needs any of them in an array, all go into it.
typedef struct {
  const ht_object *first;
  size_t count;
  const char *array;
} group;

// A loop of steps, or one over the elements of a list.
typedef struct loop {
  const ht_item *items;
  ht_repetition over;
  ht_step **steps;
  ht_piece *list;
  struct loop *next;
} loop;

typedef struct {
  const ht_plan *plan;
  group groups[MAX_GROUPS];
  loop *loops;
  size_t *turn_of;  // For each step of the story. Each turn of each loop has a number of its own.
  ht_outline outline;
} roller;

static bool can_be_listed(const ht_object *object) {
  return object && (object->kind == HT_OBJECT_HANDLE || object->kind == HT_OBJECT_REGION);
}

static group *group_of(roller *r, const ht_object *object) {
  group *it = r->groups;
  while (it + 1 < r->groups + MAX_GROUPS && it->first &&
         (it->first->type != object->type || strcmp(it->first->noun, object->noun) != 0)) {
    it++;
  }
  if (!it->first) it->first = object;
  return it;
}

static bool is_made(const ht_object *object) {
  return can_be_listed(object) && object->maker && object->maker->is_kept;
}

static void give_places(roller *r, ht_object *newest) {
  for (ht_object *object = newest; object; object = object->older)
    object->place = is_made(object) ? group_of(r, object)->count++ : 0;
  for (ht_object *object = newest; object; object = object->older) {
    if (is_made(object)) object->place = group_of(r, object)->count - 1 - object->place;
  }
}

// What a program says of the field.
static ht_value value_of(const ht_step *step, const ht_field *field) {
  return field->makes ? field->after : ht_preset_value(step, field);
}

static bool is_said(const ht_field *field) {
  return field->makes || field->piece->is_input;
}

static bool is_dropped(const ht_step *step, const ht_field *field) {
  return field->piece->parent && ht_text_is(field->piece->name, "after") &&
         ht_follows_dropped_node(step);
}

// Flags read badly as a formula, so a longer period takes them in turn.
static bool can_vary(const ht_field *field, ht_value value) {
  if (value.object) return can_be_listed(value.object);
  return (field->kind == HT_TYPE_SIGNED || field->kind == HT_TYPE_UNSIGNED) &&
         strcmp(field->name, "flags") != 0;
}

static void mix(ht_item *item, uint64_t value) {
  item->shape = ht_noise(item->shape, value);
}

// A field that can vary has two numbers: its object's place, and its own.
static void add_field(roller *r, ht_item *item, const ht_step *step, const ht_field *field) {
  if (!is_said(field) || is_dropped(step, field)) return;
  const ht_value value = value_of(step, field);
  mix(item, field->type + (field->makes << 16) + (!value.piece << 17) + (!value.object << 18));
  if (value.object && field->makes && *field->path) mix(item, !value.object->needed_until);
  if (field->kind == HT_TYPE_TEXT) {
    for (size_t i = 0; i < field->size; i++) mix(item, ht_bytes_before(field)[i]);
  } else if (can_vary(field, value)) {
    if (value.object) mix(item, group_of(r, value.object) - r->groups);
    item->numbers[item->count++] = value.object ? value.object->place : 0;
    item->numbers[item->count++] = value.number;
  } else if (!value.piece) {
    mix(item, value.object ? value.object->number : 0);
    mix(item, value.number);
  }
}

static ht_item new_item(size_t fields) {
  return (ht_item){.numbers = ht_new(2 * fields * sizeof(uint64_t))};
}

static void add_loop(roller *r, loop it) {
  it.next = r->loops;
  r->loops = memcpy(ht_new(sizeof it), &it, sizeof it);
}

static void roll_list(roller *r, const ht_step *step, ht_piece *list) {
  const size_t count = list->blob->count, size = list->blob->size / count;
  ht_item *items = ht_new(count * sizeof *items);
  for (const ht_field *field = list->fields; field; field = field->next) {
    ht_item *item = &items[field->place / size];
    if (field->before.piece) return;
    if (!item->numbers) *item = new_item(size);
    mix(item, field->place % size);
    add_field(r, item, step, field);
  }
  for (size_t i = 0; i < count; i++) {
    if (!items[i].numbers || items[i].shape != items->shape) return;
  }
  const ht_repetition whole = {1, count};
  if (ht_even_turns(items, whole) == count) add_loop(r, (loop){items, whole, .list = list});
}

static ht_item item_of(roller *r, const ht_step *step) {
  const loop *before = r->loops;
  bool is_alone = !ht_is_call(step) || step->answer || step->entry->is_begun;
  HT_FOR_EACH_SIGHTING(sighting, r->plan, step) is_alone = true;
  size_t fields = 0;
  for (ht_piece *piece = step->pieces; piece; piece = piece->next) {
    if (piece->blob->count > LONGEST_PLAIN_LIST && !piece->is_output &&
        piece->fields->kind != HT_TYPE_TEXT) {
      roll_list(r, step, piece);
    }
  }
  if (is_alone || r->loops != before) return (ht_item){.shape = ht_noise(1, step->index)};
  HT_FOR_EACH_FIELD(field, step) fields++;
  ht_item item = new_item(fields);
  mix(&item, step->entry->function);
  mix(&item, ht_status_rule_of(r->plan, step));
  mix(&item, ht_thread_of(r->plan, step));
  for (const ht_piece *piece = step->pieces; piece; piece = piece->next)
    mix(&item, (uint64_t)piece->blob->size << 32 | piece->blob->place);
  HT_FOR_EACH_FIELD(field, step) {
    mix(&item, field->place);
    add_field(r, &item, step, field);
  }
  return item;
}

static bool is_written(const ht_step *step) {
  return step->entry->kind != HT_ENTRY_CODE && step->entry->kind != HT_ENTRY_TOUCH;
}

static void find_passages(roller *r) {
  const ht_order order = ht_order_of(r->plan);
  size_t count = 0, turns = 0;
  for (size_t i = 0; i < order.count; i++) {
    if (is_written(order.steps[i])) order.steps[count++] = order.steps[i];
  }
  ht_item *items = ht_new(count * sizeof *items);
  for (size_t i = 0; i < count; i++) items[i] = item_of(r, order.steps[i]);
  ht_passage **end = &r->outline.passages;
  for (size_t at = 0; at < count;) {
    const ht_repetition over = ht_find_repetition(items + at, count - at);
    *end = ht_new(sizeof **end);
    **end = (ht_passage){order.steps + at, over.period, over.turns, NULL};
    end = &(*end)->next;
    r->outline.step_count += over.period;
    if (over.turns > 1) add_loop(r, (loop){items + at, over, .steps = order.steps + at});
    for (size_t i = 0; i < over.period * over.turns; i++, at++) {
      turns += i % over.period == 0;
      r->turn_of[order.steps[at]->index] = over.turns > 1 ? turns : 0;
    }
  }
}

static void list_group_of(roller *r, const ht_object *object) {
  group *it = group_of(r, object);
  if (it->array) return;
  size_t namesakes = 0;
  for (const group *other = r->groups; other < r->groups + MAX_GROUPS; other++)
    namesakes += other->array && strcmp(other->first->noun, object->noun) == 0;
  it->array = namesakes ? ht_text("%s_list%zu", object->noun, namesakes + 1)
                        : ht_text("%s_list", object->noun);
  const char *declarator = ht_text("%s[%zu]", it->array, it->count);
  r->outline.declarations =
      ht_text("%sstatic %s;\n", r->outline.declarations, ht_declare_object(object, declarator));
}

// What one turn makes is a variable of that turn, unless something else uses it.
static void note_use(roller *r, const ht_step *user, const ht_object *object) {
  if (!is_made(object)) return;
  const size_t turn = r->turn_of[object->maker->index];
  if (turn && turn != r->turn_of[user->index]) list_group_of(r, object);
}

static void note_uses(roller *r) {
  HT_FOR_EACH_KEPT(step, r->plan) {
    HT_FOR_EACH_FIELD(field, step) {
      if (is_said(field) && !is_dropped(step, field))
        note_use(r, step, value_of(step, field).object);
    }
    note_use(r, step, step->subject.object);
    note_use(r, step, step->stream);
    HT_FOR_EACH_SIGHTING(sighting, r->plan, step) {
      note_use(r, step, sighting->got.object);
      note_use(r, step, sighting->due.object);
    }
  }
}

typedef void visitor(roller *r, const loop *in, const ht_item *item, size_t number,
                     ht_field *field);

// Visits the fields of each loop's first turn that can vary.
static void visit_fields(roller *r, visitor *visit) {
  for (const loop *in = r->loops; in; in = in->next) {
    size_t number = 0;
    for (ht_field *field = in->list ? in->list->fields : NULL; field && number < in->items->count;
         field = field->next) {
      if (can_vary(field, field->before)) visit(r, in, in->items, number, field), number += 2;
    }
    for (size_t i = 0; in->steps && i < in->over.period; i++) {
      const ht_step *step = in->steps[i];
      number = 0;
      HT_FOR_EACH_FIELD(field, step) {
        if (!is_said(field) || is_dropped(step, field) || !can_vary(field, value_of(step, field)))
          continue;
        visit(r, in, &in->items[i], number, field);
        number += 2;
      }
    }
  }
}

static ht_object **object_in(ht_field *field) {
  return field->makes ? &field->after.object : &field->before.object;
}

static void list_varying_object(roller *r, const loop *in, const ht_item *item, size_t number,
                                ht_field *field) {
  const ht_object *object = *object_in(field);
  if (!is_made(object)) return;
  const size_t turn = r->turn_of[object->maker->index];
  const bool is_of_this_turn = in->steps && turn == r->turn_of[in->steps[0]->index];
  const char *formula = ht_formula(item, number, in->over, &(const char *){""});
  if (formula && (!is_of_this_turn || strstr(formula, "table"))) list_group_of(r, object);
}

static void name_listed(roller *r, ht_object *object) {
  for (; object; object = object->older) {
    const char *array = is_made(object) ? group_of(r, object)->array : NULL;
    object->is_listed = array;
    if (array) object->name = ht_text("%s[%zu]", array, object->place);
  }
}

static void give_formulas(roller *r, const loop *in, const ht_item *item, size_t number,
                          ht_field *field) {
  ht_object **object = object_in(field);
  const char *place = *object && (*object)->is_listed
                          ? ht_formula(item, number, in->over, &r->outline.declarations)
                          : NULL;
  if (place) {
    *object = memcpy(ht_new(sizeof **object), *object, sizeof **object);
    (*object)->name = ht_text("%s[%s]", group_of(r, *object)->array, place);
  }
  field->formula = ht_formula(item, number + 1, in->over, &r->outline.declarations);
}

static void keep_first_element(ht_piece *list) {
  const size_t size = list->blob->size / list->blob->count;
  list->is_rolled = true;
  for (ht_field *field = list->fields; field; field = field->next) {
    field->path = ht_text("[i%s", strchr(field->path, ']'));
    if (field->next && field->next->place >= size) field->next = NULL;
  }
}

ht_outline ht_roll(const ht_plan *plan) {
  roller r = {plan, .turn_of = ht_new(plan->story->count * sizeof(size_t)),
              .outline.declarations = ""};
  give_places(&r, plan->story->newest_object);
  give_places(&r, plan->story->newest_region);
  find_passages(&r);
  note_uses(&r);
  visit_fields(&r, list_varying_object);
  name_listed(&r, plan->story->newest_object);
  name_listed(&r, plan->story->newest_region);
  visit_fields(&r, give_formulas);
  for (const loop *in = r.loops; in; in = in->next) {
    if (in->list) keep_first_element(in->list);
  }
  return r.outline;
}
