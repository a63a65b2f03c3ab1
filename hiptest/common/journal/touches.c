#include "hiptest/common/journal/touches.h"

#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/job.h"
#include "hiptest/common/journal/objects.h"

// An array has no addresses, so its bytes get places as if it had these pitches.
static const uint64_t ARRAY_PITCH = (uint64_t)1 << 24, ARRAY_SLICE_PITCH = (uint64_t)1 << 44;

typedef struct {
  const char *pointers, *pitch, *slice_rows, *x, *y, *z;
} side_names;

static const side_names DESTINATION = {"dst|dst.ptr|dstPtr.ptr|dstDevice|dstHost|dstArray|ptr",
                                       "dst_pitch|dstPitch|dstPtr.pitch|pitch",
                                       "dstPtr.ysize|dst.ysize|dstHeight",
                                       "dst_x|dstXInBytes",
                                       "dst_y|dstY|dstPos.y",
                                       "dstZ|dstPos.z"};
static const side_names SOURCE = {"src|srcPtr.ptr|srcDevice|srcHost|srcArray",
                                  "src_pitch|srcPitch|srcPtr.pitch|pitch",
                                  "srcPtr.ysize|srcHeight",
                                  "src_x|srcXInBytes",
                                  "src_y|srcY|srcPos.y",
                                  "srcZ|srcPos.z"};

static bool ends_with(const ht_field *field, const char *ending, size_t length) {
  const char *end = field->path + field->path_length;
  return length < field->path_length && *(end - length - 1) == '.' &&
         memcmp(end - length, ending, length) == 0;
}

static bool has_ending(const ht_field *field, const char *endings) {
  for (size_t length; *endings; endings += length + (endings[length] == '|')) {
    if (ends_with(field, endings, length = strcspn(endings, "|"))) return true;
  }
  return false;
}

ht_field *ht_input_named(const ht_step *step, const char *endings) {
  for (size_t length; *endings; endings += length + (endings[length] == '|')) {
    length = strcspn(endings, "|");
    HT_FOR_EACH_FIELD(field, step) {
      if (field->piece->is_input && ends_with(field, endings, length)) return field;
    }
  }
  return NULL;
}

uint64_t ht_input_number(const ht_step *step, const char *endings, uint64_t otherwise) {
  const ht_field *field = ht_input_named(step, endings);
  return field ? ht_raw(field->before) : otherwise;
}

// Null unless exactly one pointer of that side is set.
static const ht_field *pointer_of(const ht_step *step, const side_names *side) {
  if (ht_calls(step, side == &SOURCE ? "FromSymbol" : "ToSymbol"))
    return ht_input_named(step, "symbol");
  const ht_field *found = NULL;
  HT_FOR_EACH_FIELD(field, step) {
    const bool is_pointer = field->kind == HT_TYPE_POINTER || field->kind == HT_TYPE_HANDLE;
    if (!is_pointer || !ht_raw(field->before) || !has_ending(field, side->pointers) ||
        has_ending(field, SOURCE.pointers) != (side == &SOURCE)) {
      continue;
    }
    if (found) return NULL;
    found = field;
  }
  return found;
}

static bool has_areas(const ht_step *step) {
  if (ht_calls(step, "Batch|hipMemcpyToArray|hipMemcpyFromArray")) return false;
  return ht_calls(step, "Memcpy|Memset|Value32|Value64") ||
         (ht_calls(step, "AddNode|NodeSetParams") && ht_input_named(step, "elementSize|kind"));
}

// In 3D copies, an array's extents and positions count its elements.
static uint64_t array_unit(const ht_step *step) {
  if (!ht_input_named(step, "extent.width")) return 1;
  HT_FOR_EACH_FIELD(field, step) {
    if (has_ending(field, "srcArray|dstArray") && field->before.object)
      return field->before.object->size;
  }
  return 1;
}

static uint64_t width_of(const ht_step *step) {
  if (ht_calls(step, "Value32|Value64")) return ht_calls(step, "32") ? 4 : 8;
  const uint64_t unit = ht_calls(step, "D16") ? 2 : ht_calls(step, "D32") ? 4 : array_unit(step);
  return ht_input_number(step, "size|WidthInBytes|width|count", 0) *
         ht_input_number(step, "elementSize", unit);
}

static bool find_area(const ht_step *step, const ht_field *pointer, const side_names *side,
                      ht_area *area) {
  const bool is_array = pointer->kind == HT_TYPE_HANDLE;
  *area = (ht_area){.width = width_of(step),
                    .height = ht_input_number(step, "height|Height", 1),
                    .depth = ht_input_number(step, "depth|Depth", 1)};
  area->pitch = is_array ? ARRAY_PITCH : ht_input_number(step, side->pitch, 0);
  if (!area->pitch) area->pitch = area->width;
  const uint64_t rows = ht_input_number(step, side->slice_rows, 0);
  area->slice_pitch = is_array ? ARRAY_SLICE_PITCH : area->pitch * (rows ? rows : area->height);
  uint64_t x = ht_input_number(step, side->x, is_array ? ht_input_number(step, "x", 0) : 0);
  const ht_field *position = ht_input_named(step, side == &SOURCE ? "srcPos.x" : "dstPos.x");
  if (position) x = position->before.number * (is_array ? array_unit(step) : 1);
  if (strcmp(pointer->name, "symbol") == 0) x = ht_input_number(step, "offset", 0);
  const uint64_t y =
      ht_input_number(step, side->y, is_array && !position ? ht_input_number(step, "y", 0) : 0);
  area->begin = x + y * area->pitch + ht_input_number(step, side->z, 0) * area->slice_pitch;
  return array_unit(step) && area->pitch >= area->width &&
         (area->depth <= 1 || area->slice_pitch >= area->pitch * area->height);
}

uint64_t ht_area_end(const ht_area *area) {
  if (!area->width || !area->height || !area->depth) return area->begin;
  return area->begin + (area->depth - 1) * area->slice_pitch + (area->height - 1) * area->pitch +
         area->width;
}

static bool is_on_side(const ht_step *step, const ht_field *pointer, const side_names *side) {
  const ht_field *found = pointer_of(step, side);
  return found && found == pointer;
}

uint64_t ht_reach_of(const ht_step *step, const ht_field *pointer) {
  if (has_areas(step)) {
    const side_names *side = is_on_side(step, pointer, &SOURCE) ? &SOURCE : &DESTINATION;
    ht_area area;
    if (is_on_side(step, pointer, side))
      return find_area(step, pointer, side, &area) ? ht_area_end(&area) : 0;
  }
  return ht_text_is(pointer->name, "ptr|src|dst|code|data") ? ht_input_number(step, "size", 0) : 0;
}

ht_touch *ht_add_touch(ht_step *step, ht_value start, const ht_area *area, bool writes) {
  ht_object *object = start.object;
  if (!object) return NULL;
  ht_touch *touch = ht_new(sizeof *touch);
  *touch = (ht_touch){.writes = writes, .is_exact = area, .next = step->touches};
  touch->area = area ? *area : (ht_area){0, INT64_MAX, 1, 1, INT64_MAX, INT64_MAX};
  if (area) touch->area.begin += start.number + object->shift;
  touch->object = object->kind == HT_OBJECT_REGION ? ht_root_of(object) : object;
  return step->touches = touch;
}

static bool add_exact_touches(ht_step *step) {
  if (!has_areas(step)) return false;
  const ht_field *to = pointer_of(step, &DESTINATION), *from = pointer_of(step, &SOURCE);
  const bool is_copy = ht_calls(step, "Memcpy") || ht_input_named(step, "kind");
  ht_area written, read;
  if (!to || !find_area(step, to, &DESTINATION, &written)) return false;
  if (is_copy && (!from || !find_area(step, from, &SOURCE, &read))) return false;
  const ht_touch *source = is_copy ? ht_add_touch(step, from->before, &read, false) : NULL;
  ht_touch *touch = ht_add_touch(step, to->before, &written, !ht_calls(step, "WaitValue"));
  if (touch) touch->source = source;
  return true;
}

// In a batch of operations on memory, each starts with its kind.
static bool is_awaited(const ht_field *address) {
  const char *operation = NULL;
  for (const ht_field *field = address->piece->fields; field != address; field = field->next) {
    if (ht_text_is(field->name, "operation"))
      operation = ht_enumerator(field->type, (int64_t)field->before.number);
  }
  return ht_text_has(operation, "Wait");
}

static bool is_read_only(const ht_step *step, const ht_field *field) {
  if (ht_calls(step, "BatchMemOp")) return is_awaited(field);
  if (field->piece == step->job) return field->place % sizeof(ht_deed) != offsetof(ht_deed, to);
  if (step->role != HT_ROLE_WORK) return !ht_calls(step, "GetCode|GetBitcode");
  const ht_piece *list = field->piece->parent;
  if (!list || !ht_text_is(list->name, "arguments|args|kernelParams"))
    return ht_text_has(field->path, "src") || ht_text_has(field->piece->name, "src");
  const ht_field *kernel = ht_input_named(step, "kernel|func");
  const ht_object *known = kernel ? kernel->before.object : NULL;
  const uint32_t index = field->piece->blob->place / sizeof(void *);
  return known && known->code && index < HT_MAX_KERNEL_PARAMETERS &&
         known->code->read_only >> index & 1;
}

void ht_find_touches(ht_step *step) {
  if (add_exact_touches(step)) return;
  const bool is_work = step->role == HT_ROLE_WORK;
  bool has_arguments = false;
  HT_FOR_EACH_FIELD(field, step) {
    const ht_object *object = field->before.object;
    has_arguments |=
        field->before.piece && ht_text_is(field->name, "arguments|args|kernelParams|extra");
    if (!field->piece->is_input || !object) continue;
    const bool is_memory =
        object->kind == HT_OBJECT_REGION || ht_text_is(object->noun, "array|symbol");
    if (is_memory && (is_work || step->job || ht_text_is(field->name, "code|bitcode|data")))
      ht_add_touch(step, field->before, NULL, !is_read_only(step, field));
    step->touches_unknown |=
        is_work && !step->job && ht_text_is(object->noun, "texture|surface|callback");
  }
  step->touches_unknown |= is_work && !has_arguments && ht_input_named(step, "kernel|func");
}
