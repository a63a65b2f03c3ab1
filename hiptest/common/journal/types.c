#include "hiptest/common/journal/types.h"

#include <string.h>

#include "hiptest/common/scenario.h"

static ht_shape shapes[HT_MAX_TYPES];

// The backends spell a handle's type in many ways, and some make it a number.
static const char *noun_in(const char *name) {
  static const char *const NOUNS[][2] = {
      {"GraphNode", "node"},
      {"GraphExec", "executable"},
      {"Graphics", "resource"},
      {"Graph_", "graph"},
      {"Stream_", "stream"},
      {"Event_", "event"},
      {"ipmap", "mipmaps"},
      {"Array|array", "array"},
      {"MemPool_|memoryPool", "pool"},
      {"odule", "module"},
      {"Function_t|CUfunction", "function"},
      {"Kernel_t|CUkernel", "kernel"},
      {"ibrary", "library"},
      {"Ctx_|CUcontext", "context"},
      {"TextureObject|texObject", "texture"},
      {"SurfaceObject|surfObject", "surface"},
      {"GenericAllocationHandle", "physical"},
      {"UserObject", "object"},
      {"rtcProgram", "program"},
      {"LinkState|linkState|link_state", "link"},
      {"External", "import"},
      {"texref", "texref"},
  };
  for (size_t i = 0; i < HT_COUNT(NOUNS); i++) {
    if (ht_text_has(name, NOUNS[i][0])) return NOUNS[i][1];
  }
  return NULL;
}

static ht_type_kind kind_behind(ht_type_id id) {
  while (HT_TYPES[id].kind == HT_TYPE_ALIAS || HT_TYPES[id].kind == HT_TYPE_CONST)
    id = HT_TYPES[id].target;
  return HT_TYPES[id].kind;
}

static void work_out_pointer(ht_shape *shape) {
  const ht_type *target = &HT_TYPES[shape->target];
  if (target->kind == HT_TYPE_CONST) target = &HT_TYPES[target->target];
  shape->size = sizeof(void *);
  // Older headers show what is inside these two.
  if (ht_text_is(target->name, "hipArray|ht_texref")) shape->noun = noun_in(target->name);
  if (kind_behind(shape->target) == HT_TYPE_FUNCTION) shape->kind = HT_TYPE_CALLBACK;
  if (shape->noun) shape->kind = HT_TYPE_HANDLE;
  shape->has_pointers = shape->kind == HT_TYPE_POINTER;
}

static const ht_shape *work_out(ht_type_id id);

static void work_out_alias(ht_shape *shape, const ht_type *alias) {
  *shape = *work_out(alias->target);
  shape->is_const |= alias->kind == HT_TYPE_CONST;
  const bool is_wide_number = shape->kind == HT_TYPE_UNSIGNED && shape->size == sizeof(void *);
  if (is_wide_number && ht_text_has(alias->name, "deviceptr")) {
    shape->kind = HT_TYPE_POINTER;
    shape->has_pointers = true;
  } else if ((is_wide_number || shape->kind == HT_TYPE_POINTER) && noun_in(alias->name)) {
    shape->kind = HT_TYPE_HANDLE;
    shape->noun = noun_in(alias->name);
    shape->has_pointers = false;
  }
}

static const ht_shape *work_out(ht_type_id id) {
  ht_shape *shape = &shapes[id];
  if (shape->type) return shape;
  const ht_type *type = &HT_TYPES[id];
  *shape = (ht_shape){.kind = type->kind, .type = type, .target = type->target, .size = type->size};
  if (type->kind == HT_TYPE_ALIAS || type->kind == HT_TYPE_CONST) work_out_alias(shape, type);
  if (type->kind == HT_TYPE_POINTER) work_out_pointer(shape);
  if (type->kind == HT_TYPE_ARRAY) {
    const ht_shape *element = work_out(type->target);
    shape->size = element->size * type->count;
    shape->has_pointers = element->has_pointers;
    if (element->kind == HT_TYPE_CHARACTER) shape->kind = HT_TYPE_TEXT;
  }
  if (type->kind != HT_TYPE_STRUCT && type->kind != HT_TYPE_UNION) return shape;
  for (unsigned i = 0; i < type->count; i++)
    shape->has_pointers |= work_out(HT_MEMBERS[type->first + i].type)->has_pointers;
  return shape;
}

__attribute__((constructor)) static void work_out_all(void) {
  for (ht_type_id id = 0; id < HT_TYPE_COUNT; id++) work_out(id);
}

const ht_shape *ht_shape_of(ht_type_id type) {
  return &shapes[type];
}

ht_type_id ht_plain_type(ht_plain which) {
  return HT_MEMBERS[HT_TYPES[HT_PLAIN_TYPES].first + which].type;
}

const char *ht_enumerator(ht_type_id type, int64_t value) {
  const ht_shape *shape = &shapes[type];
  for (unsigned i = 0; shape->kind == HT_TYPE_ENUM && i < shape->type->count; i++) {
    const ht_member *enumerator = &HT_MEMBERS[shape->type->first + i];
    if (enumerator->value == value) return enumerator->name;
  }
  return NULL;
}

const ht_member *ht_member_named(ht_type_id type, const char *names) {
  const ht_type *structure = shapes[type].type;
  for (unsigned i = 0; structure->kind == HT_TYPE_STRUCT && i < structure->count; i++) {
    const ht_member *member = &HT_MEMBERS[structure->first + i];
    if (ht_text_is(member->name, names)) return member;
  }
  return NULL;
}

uint64_t ht_read_number(ht_type_id type, const void *bytes) {
  const ht_shape *shape = &shapes[type];
  uint64_t number = 0;
  const unsigned size = shape->size < sizeof number ? shape->size : sizeof number;
  memcpy(&number, bytes, size);
  const bool has_sign = shape->kind == HT_TYPE_SIGNED || shape->kind == HT_TYPE_ENUM;
  const bool is_negative = has_sign && size && size < sizeof number && number >> (8 * size - 1);
  return is_negative ? number | UINT64_MAX << 8 * size : number;
}
