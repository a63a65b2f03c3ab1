#include "hiptest/common/reproduce/expressions.h"

#include <inttypes.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/fields.h"
#include "hiptest/common/journal/job.h"
#include "hiptest/common/journal/wording.h"

static const char *spell(ht_type_id id, bool keeps_const) {
  static const char *const SHORTER[][2] = {
      {"long long unsigned int", "unsigned long long"},
      {"long unsigned int", "unsigned long"},
      {"short unsigned int", "unsigned short"},
      {"unsigned int", "unsigned"},
  };
  const ht_type *type = &HT_TYPES[id];
  const char *target;
  switch (type->kind) {
    case HT_TYPE_ALIAS:
      // The list's own names for what differs between the backends.
      return type->name && strncmp(type->name, "ht_", 3) != 0 ? type->name
                                                              : spell(type->target, keeps_const);
    case HT_TYPE_CONST:
      target = spell(type->target, false);
      return !keeps_const ? target : ht_text(strchr(target, '*') ? "%sconst" : "const %s", target);
    case HT_TYPE_POINTER:
      target = spell(type->target, true);
      return ht_text("%s%s*", target, target[strlen(target) - 1] == '*' ? "" : " ");
    case HT_TYPE_STRUCT:
    case HT_TYPE_UNION:
    case HT_TYPE_ENUM:
      if (!type->name) return "int";
      return ht_text("%s %s",
                     type->kind == HT_TYPE_ENUM    ? "enum"
                     : type->kind == HT_TYPE_UNION ? "union"
                                                   : "struct",
                     type->name);
    default:
      for (size_t i = 0; i < HT_COUNT(SHORTER); i++) {
        if (ht_text_is(type->name, SHORTER[i][0])) return SHORTER[i][1];
      }
      return type->name ? type->name : "void";
  }
}

const char *ht_declaration(ht_type_id type, const char *name) {
  const char *words = spell(type, false);
  return ht_text("%s%s%s", words, !*name || words[strlen(words) - 1] == '*' ? "" : " ", name);
}

const char *ht_declare_object(const ht_object *object, const char *name) {
  return object->kind == HT_OBJECT_REGION ? ht_text("char *%s", name)
                                          : ht_declaration(object->type, name);
}

const char *ht_address_expression(ht_value value) {
  const char *name = value.object->name;
  return value.number ? ht_text("%s + %" PRIu64, name, value.number) : name;
}

static const char *cast(const char *type, const char *expression) {
  return ht_text(strchr(expression, ' ') ? "(%s)(%s)" : "(%s)%s", type, expression);
}

static const char *of_piece(const char *type, const ht_piece *piece) {
  const ht_field *first = piece->fields;
  if (!piece->variable)
    return ht_quote(ht_bytes_before(first),
                    strnlen((const char *)ht_bytes_before(first), first->size), "      ");
  if (piece->blob->is_job) return ht_text("LASTING(%s)", piece->variable);
  const char *address = ht_text("%s%s", piece->blob->count ? "" : "&", piece->variable);
  const bool is_region = first && first->makes && first->after.object->name == piece->variable &&
                         first->after.object->kind == HT_OBJECT_REGION;
  return is_region ? cast(type, address) : address;
}

static const char *of_object(const char *type, ht_value value, const char *offset) {
  const ht_object *object = value.object;
  const char *words =
      offset ? ht_text("%s + %s", object->name, offset) : ht_address_expression(value);
  if (object->kind == HT_OBJECT_CONSTANT) return words;
  if (object->kind == HT_OBJECT_REGION)
    return ht_text_is(type, "void *|const void *|char *") ? words : cast(type, words);
  if (object->kind == HT_OBJECT_HANDLE && strcmp(type, spell(object->type, false)) == 0)
    return words;
  return cast(type, words);
}

const char *ht_expression(const ht_field *field, ht_value value) {
  const char *type = spell(field->type, false);
  if (value.piece) return of_piece(type, value.piece);
  if (value.object) return of_object(type, value, field->formula);
  if (field->formula) return cast(type, field->formula);
  static const char *const DEEDS[] = {"DEED_END",         "DEED_SLEEP", "DEED_KEEP_STREAM",
                                      "DEED_KEEP_STATUS", "DEED_COPY",  "DEED_COMPUTE"};
  if (field->piece->blob->is_job && field->place % sizeof(ht_deed) == 0) return DEEDS[value.number];
  const char *words = ht_word_value(field, value);
  if (field->kind == HT_TYPE_REAL)
    return ht_text_has(words, "nan")   ? "NAN"
           : ht_text_has(words, "inf") ? ht_text("%sINFINITY", *words == '-' ? "-" : "")
                                       : words;
  if (field->kind == HT_TYPE_ENUM)
    return ht_enumerator(field->type, (int64_t)value.number) ? words : cast(type, words);
  if (field->kind == HT_TYPE_SIGNED || field->kind == HT_TYPE_UNSIGNED ||
      field->kind == HT_TYPE_CHARACTER)
    return words;
  if (value.number) return cast(type, words);
  return ht_shape_of(field->type)->type->kind == HT_TYPE_POINTER ? "NULL" : "0";
}
