#include "hiptest/common/journal/wording.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/fields.h"

enum { LITERAL_WIDTH = 90, LONGEST_TEXT = 60, LONGEST_LIST = 240 };

const char *ht_quote(const unsigned char *bytes, size_t size, const char *indent) {
  const size_t line_break = indent ? strlen(indent) + 3 : 0;
  char *literal = ht_new(size * (4 + line_break) + 3), *end = literal, *line = literal;
  *end++ = '"';
  for (size_t i = 0; i < size; i++) {
    if (indent && end - line > LITERAL_WIDTH) {
      end += sprintf(end, "\"\n%s\"", indent);
      line = end;
    }
    const int letter = bytes[i];
    const bool precedes_digit = i + 1 < size && bytes[i + 1] >= '0' && bytes[i + 1] <= '9';
    if (letter == '\n') {
      end += sprintf(end, "\\n");
    } else if (letter < ' ' || letter > '~') {
      end += sprintf(end, precedes_digit ? "\\%03o" : "\\%o", (unsigned)letter);
    } else {
      // Two question marks could start a trigraph.
      end += sprintf(end, "%s%c", strchr("\"\\?", letter) ? "\\" : "", letter);
    }
  }
  *end = '"';
  return literal;
}

const char *ht_word_place(ht_value value) {
  if (!value.object) return value.number ? ht_text("%#" PRIx64, value.number) : "NULL";
  return value.number ? ht_text("%s+%" PRIu64, value.object->name, value.number)
                      : value.object->name;
}

const char *ht_word_value(const ht_field *field, ht_value value) {
  const char *enumerator = ht_enumerator(field->type, (int64_t)value.number);
  if (enumerator) return enumerator;
  if (value.object || field->kind == HT_TYPE_POINTER || field->kind == HT_TYPE_HANDLE ||
      field->kind == HT_TYPE_CALLBACK) {
    return ht_word_place(value);
  }
  if (field->kind == HT_TYPE_REAL) {
    union {
      uint64_t bits;
      float single;
      double twice;
    } real = {value.number};
    return field->size == sizeof(float) ? ht_text("%.9g", real.single)
                                        : ht_text("%.17g", real.twice);
  }
  if (field->kind != HT_TYPE_UNSIGNED) return ht_text("%" PRId64, (int64_t)value.number);
  const bool is_mask = value.number > 9 && ht_text_is(field->name, "flags|mask");
  return ht_text(is_mask || value.number > INT64_MAX ? "%#" PRIx64 : "%" PRIu64, value.number);
}

const char *ht_word_status(ht_function function, int64_t status) {
  const ht_plain type = ht_name_has(function, "hiprtc") ? HT_PLAIN_RTC_STATUS : HT_PLAIN_STATUS;
  const char *name = ht_name_has(function, "GetStreamDeviceId")
                         ? NULL
                         : ht_enumerator(ht_plain_type(type), status);
  return name ? name : ht_text("%" PRId64, status);
}

static const char *word_piece(const ht_piece *piece, bool as_output);

static const char *word_field(const ht_field *field, bool as_output) {
  const ht_value value = as_output ? field->after : field->before;
  if (field->kind == HT_TYPE_TEXT) {
    const unsigned char *text = as_output ? ht_bytes_after(field) : ht_bytes_before(field);
    const size_t length = strnlen((const char *)text, field->size);
    const bool is_long = length > LONGEST_TEXT;
    return ht_text("%s%s", ht_quote(text, is_long ? LONGEST_TEXT : length, NULL),
                   is_long ? "..." : "");
  }
  // An ordinary run has no room for a large structure.
  const bool is_left_out =
      field->kind == HT_TYPE_POINTER && !value.object && value.number &&
      ht_shape_of(ht_shape_of(field->type)->target)->size > HT_QUICK_ENTRY_SIZE / 3;
  if (!value.piece && is_left_out && !field->piece->parent && !as_output)
    return ht_text("&%s", field->name);
  if (!value.piece) return ht_word_value(field, value);
  if (!as_output && !value.piece->is_input) return ht_text("&%s", field->name);
  const char *words = word_piece(value.piece, as_output);
  const bool is_bare =
      value.piece->fields && !*value.piece->fields->path && !field->piece->parent && *words != '"';
  return is_bare ? ht_text("{%s}", words) : words;
}

static bool is_zero(const ht_field *field, bool as_output) {
  const unsigned char *bytes = as_output ? ht_bytes_after(field) : ht_bytes_before(field);
  for (uint32_t i = 0; i < field->size; i++) {
    if (bytes[i]) return false;
  }
  return true;
}

// A structure's members that are zero are left out.
static const char *word_piece(const ht_piece *piece, bool as_output) {
  if (!piece->fields) return "{}";
  if (!*piece->fields->path) return word_field(piece->fields, as_output);
  const char *list = "";
  const ht_field *field = piece->fields;
  for (; field && strlen(list) < LONGEST_LIST; field = field->next) {
    const bool is_member = strchr(field->path, '.');
    if (is_member && is_zero(field, as_output)) continue;
    const char *label = is_member ? ht_text("%s=", field->path + (*field->path == '.')) : "";
    list = ht_text("%s%s%s%s", list, *list ? ", " : "", label, word_field(field, as_output));
  }
  return ht_text("{%s%s}", list, field || piece->blob->is_cut ? ", ..." : "");
}

// The members of a structure that is passed by value go between braces, with no names.
const char *ht_word_call(const ht_step *step) {
  const char *list = "";
  size_t open = 0;
  for (const ht_field *field = step->pieces->fields; field; field = field->next) {
    if (strcmp(field->name, "none") == 0) break;
    const char *name = field->path + 1, *words = word_field(field, false);
    const int length = (int)strcspn(name, ".");
    const bool is_last = !field->next || strncmp(field->next->path + 1, name, length + 1) != 0;
    const char *label =
        open || *words == '&' ? "" : ht_text("%.*s=%s", length, name, name[length] ? "{" : "");
    list = ht_text("%s%s%s%s%s", list, *list ? ", " : "", label, words,
                   name[length] && is_last ? "}" : "");
    open = !is_last;
  }
  return ht_text("%s(%s)", ht_function_of(step), list);
}

static const char *word_result(const ht_step *step) {
  const ht_entry *entry = step->entry;
  if (!entry->has_returned) return " did not return";
  if (step->answer) return ht_text(" = %s", word_piece(step->answer, true));
  const char *words = ht_text(" = %s", ht_word_status(entry->function, entry->status));
  for (const ht_piece *piece = step->pieces; piece; piece = piece->next) {
    const bool is_shown_by_parent = piece->blob->is_late && piece->parent->parent;
    if (!piece->is_output || is_shown_by_parent) continue;
    if (entry->status &&
        !memcmp(ht_blob_before(piece->blob), ht_blob_after(piece->blob), piece->blob->size))
      continue;
    words = ht_text("%s, %s=%s", words, piece->name, word_piece(piece, true));
  }
  return words;
}

static const char *word_step(const ht_step *step) {
  const ht_entry *entry = step->entry;
  const char *subject = ht_word_place(step->subject);
  switch (entry->kind) {
    case HT_ENTRY_CALL:
      return ht_text("%s%s", ht_word_call(step), word_result(step));
    case HT_ENTRY_REGION:
      return ht_text("%s has %" PRIu64 " bytes", subject, entry->size);
    case HT_ENTRY_GATE:
      return ht_text("%s closes in %s", subject, step->stream ? step->stream->name : "a stream");
    case HT_ENTRY_OPEN:
      return ht_text("%s opens", subject);
    default:
      return NULL;
  }
}

const char *ht_trace_line(const ht_step *step) {
  const char *words = step->entry->is_begun ? NULL : word_step(step);
  if (!words) return NULL;
  const ht_entry *entry = step->entry;
  return ht_text("%s%s%s", entry->thread ? ht_text("[thread %u] ", entry->thread) : "",
                 entry->is_by_harness ? "[harness] " : "", words);
}
