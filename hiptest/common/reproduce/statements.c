#include "hiptest/common/reproduce/statements.h"

#include <inttypes.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/fields.h"
#include "hiptest/common/journal/objects.h"
#include "hiptest/common/journal/slice.h"
#include "hiptest/common/journal/wording.h"
#include "hiptest/common/reproduce/expressions.h"

enum { LINE_WIDTH = 100, LONGEST_SHOWN = 128, LONGEST_INITIALIZER = 4096 };

typedef struct {
  FILE *file;
  const ht_plan *plan;
  size_t column;
  int indent;
  unsigned variables;
} writer;

static void end_line(writer *out) {
  if (out->column) fputc('\n', out->file);
  out->column = 0;
}

// Short statements that belong together share a line.
static void add(writer *out, const char *statement) {
  if (out->column + 1 + strlen(statement) > LINE_WIDTH) end_line(out);
  out->column += fprintf(out->file, "%*s%s", out->column ? 1 : out->indent, "", statement);
}

// A long one is broken after commas that are outside its strings.
static void line(writer *out, const char *statement) {
  end_line(out);
  const char *indent = ht_text("%*s", out->indent, "");
  while (strlen(indent) + strcspn(statement, "\n") > LINE_WIDTH) {
    size_t cut = 0;
    bool is_quoted = false;
    for (size_t i = 0; strlen(indent) + i < LINE_WIDTH; i++) {
      i += statement[i] == '\\';
      is_quoted ^= statement[i] == '"' && (!i || statement[i - 1] != '\\');
      if (!is_quoted && strncmp(statement + i, ", ", 2) == 0) cut = i + 1;
    }
    if (!cut) break;
    fprintf(out->file, "%s%.*s\n", indent, (int)cut, statement);
    statement += cut + 1;
    indent = ht_text("%*s", out->indent + 4, "");
  }
  fprintf(out->file, "%s%s\n", indent, statement);
}

static void open_loop(writer *out, const char *counter, size_t turns) {
  line(out, ht_text("for (size_t %s = 0; %s < %zu; %s++) {", counter, counter, turns, counter));
  out->indent += 2;
}

static void close_loop(writer *out) {
  end_line(out);
  out->indent -= 2;
  line(out, "}");
}

static const char *new_variable(writer *out, const char *name) {
  return ht_text("%s_%u", name, ++out->variables);
}

static const char *declare_object(const ht_object *object) {
  return object->is_listed ? object->name : ht_declare_object(object, object->name);
}

static const char *on_its_thread(const writer *out, const ht_step *step, const char *call) {
  const unsigned thread = ht_thread_of(out->plan, step);
  return thread ? ht_text("ON_THREAD(%u, %s)", thread, call) : call;
}

static bool is_zero_or_unset(const writer *out, const ht_step *step, const ht_field *field) {
  if (!ht_is_preset(out->plan, step, field)) return true;
  if (field->kind == HT_TYPE_TEXT)
    return !*ht_bytes_before(field) &&
           !memcmp(ht_bytes_before(field), ht_bytes_before(field) + 1, field->size - 1);
  // In C++, a dim3 starts with ones.
  return !field->formula && !field->before.piece && !ht_raw(field->before) &&
         !ht_text_has(field->path, "Dim.");
}

static void declare_with_values(writer *out, const ht_piece *piece, const char *declarator) {
  const char *values = "";
  for (const ht_field *field = piece->fields; field; field = field->next)
    values = ht_text("%s%s%s", values, *values ? ", " : "", ht_expression(field, field->before));
  const char *statement =
      ht_text(piece->blob->count ? "%s = {%s};" : "%s = %s;", declarator, values);
  (strlen(statement) < LINE_WIDTH ? add : line)(out, statement);
}

static void declare(writer *out, const ht_step *step, ht_piece *piece) {
  const ht_blob *blob = piece->blob;
  const ht_field *first = piece->fields;
  const bool is_text = first && first->kind == HT_TYPE_TEXT && !*first->path;
  if (blob->is_file) {
    const char *name = piece->variable = new_variable(out, piece->name);
    line(out, ht_text("static char %s[32];", name));
    line(out, ht_text("if (!*%s) make_file(%s, %s, %u);", name, name,
                      ht_quote(ht_blob_before(blob), blob->size, "      "), blob->size));
  }
  if (is_text && !blob->is_writable && !blob->is_late) return;
  if (first && first->makes && !*first->path) {
    piece->variable = first->after.object->name;
    if (!first->after.object->is_listed)
      add(out, ht_text("%s;", declare_object(first->after.object)));
    return;
  }
  piece->variable = new_variable(out, piece->name);
  const unsigned count = blob->is_late ? 1 << 16 : blob->count;
  const char *declarator = ht_declaration(
      blob->type, count ? ht_text("%s[%u]", piece->variable, count) : piece->variable);
  if (first && !is_text && !strchr(first->path, '.') && piece->is_input && !piece->is_rolled &&
      blob->count <= LONGEST_INITIALIZER) {
    declare_with_values(out, piece, declarator);
    return;
  }
  add(out,
      ht_text("static %s%s;", declarator, strchr(first ? first->path : "", '.') ? " = {}" : ""));
  if (piece->is_rolled) open_loop(out, "i", count);
  for (const ht_field *field = first; field; field = field->next) {
    if (is_zero_or_unset(out, step, field)) continue;
    if (field->kind == HT_TYPE_TEXT) {
      line(out, ht_text("memcpy(%s%s, %s, %u);", piece->variable, field->path,
                        ht_quote(ht_bytes_before(field), field->size, "      "), field->size));
    } else {
      add(out,
          ht_text("%s%s = %s;", piece->variable, field->path, ht_expression(field, field->before)));
    }
  }
  if (piece->is_rolled) close_loop(out);
}

// What a piece points to comes before it.
static void declare_all(writer *out, const ht_step *step, const ht_piece *holder) {
  for (ht_piece *piece = step->pieces->next; piece; piece = piece->next) {
    if (piece->parent != holder || piece == step->answer) continue;
    if (ht_text_is(piece->name, "after") && ht_follows_dropped_node(step)) continue;
    if (piece->blob->is_late && holder != step->pieces) {
      piece->variable = "";
      continue;
    }
    declare_all(out, step, piece);
    declare(out, step, piece);
  }
}

static const char *place_of(const ht_field *field) {
  const ht_piece *piece = field->piece;
  return ht_text("%s%s", *piece->variable ? piece->variable : piece->parent->variable, field->path);
}

// A structure that is passed by value has no structure in it.
static const char *call_of(const ht_step *step) {
  const ht_type *arguments = ht_shape_of(step->pieces->blob->type)->type;
  const ht_field *field = step->pieces->fields;
  const char *list = "";
  for (unsigned i = 0; i < arguments->count && strcmp(field->name, "none") != 0; i++) {
    const ht_member *member = &HT_MEMBERS[arguments->first + i];
    const char *words = "";
    for (; field && field->place < member->value + ht_shape_of(member->type)->size;
         field = field->next) {
      const char *part = field->kind == HT_TYPE_TEXT
                             ? ht_quote(ht_bytes_before(field), field->size - 1, NULL)
                             : ht_expression(field, ht_preset_value(step, field));
      words = ht_text("%s%s%s", words, *words ? ", " : "", part);
    }
    if (ht_shape_of(member->type)->kind == HT_TYPE_STRUCT)
      words = ht_text("(%s){%s}", ht_declaration(member->type, ""), words);
    list = ht_text("%s%s%s", list, i ? ", " : "", words);
    if (!field) break;
  }
  return ht_text("%s(%s)", ht_function_of(step), list);
}

static void judge_status(writer *out, const ht_sighting *sighting, const char *call) {
  const ht_clue *clue = out->plan->evidence->clue;
  const ht_function function = sighting->step->entry->function;
  const char *status = new_variable(out, "status"), *due = "", *test = "";
  line(out, ht_text("const int %s = %s%s;", status,
                    sighting->step->entry->gives_answer ? "(int)(size_t)" : "", call));
  for (unsigned i = 0; i < clue->permitted_count && sighting->is_exact; i++) {
    const char *name = ht_word_status(function, clue->permitted[i]);
    due =
        ht_text("%s%s%s (%d)", due, i ? " or " : ", and should return ", name, clue->permitted[i]);
    test = ht_text("%s%s%s != %s", test, i ? " && " : "", status, name);
  }
  if (!*test)
    test = ht_text("%s == %s", status, ht_word_status(function, (int)sighting->got.number));
  if (!*due && sighting->is_exact) due = ", and should return an error";
  if (sighting->has_due) due = ht_text(", and should return %d", (int)sighting->due.number);
  line(out,
       ht_text("printf(\"%s returned %%d%s\\n\", %s);", HT_FUNCTION_NAMES[function], due, status));
  line(out, ht_text("is_wrong &= %s;", test));
}

static const char *as_number(ht_value value, uint64_t size) {
  if (value.object) return ht_text("(long long)(%s)", ht_address_expression(value));
  const int64_t number = size == 4  ? (int32_t)value.number
                         : size < 4 ? (int64_t)(value.number & ((1U << 8 * size) - 1))
                                    : (int64_t)value.number;
  return number == INT64_MIN
             ? "(long long)(1ULL << 63)"
             : ht_text("%" PRId64 "%s", number, number == (int32_t)number ? "" : "LL");
}

static void judge_number(writer *out, const ht_sighting *sighting, const char *what,
                         const char *got) {
  const char *due = sighting->has_due ? as_number(sighting->due, sighting->size) : NULL;
  if (due && !sighting->due.object) {
    line(out, ht_text("printf(\"%s is %%lld, and should be %.*s\\n\", (long long)%s);", what,
                      (int)strcspn(due, "L"), due, got));
  } else if (due) {
    line(out, ht_text("printf(\"%s is %%#llx, and should be %%#llx\\n\", (long long)%s, %s);", what,
                      got, due));
  } else {
    line(out, ht_text("printf(\"%s is %%lld\\n\", (long long)%s);", what, got));
  }
  const char *other = sighting->is_exact ? due : as_number(sighting->got, sighting->size);
  line(out, ht_text("is_wrong &= %s %s %s;%s", got, sighting->is_exact ? "!=" : "==", other,
                    sighting->is_premise ? "  // What follows relies on this answer." : ""));
}

static const char *number_type(uint64_t size) {
  return size == 1   ? "unsigned char"
         : size == 2 ? "unsigned short"
         : size == 4 ? "int"
                     : "long long";
}

static void judge_field(writer *out, const ht_sighting *sighting) {
  const ht_field *field = sighting->field;
  const char *place = place_of(field);
  const char *what =
      ht_text("%s%s from %s", field->piece->name, field->path, ht_function_of(sighting->step));
  if (field->kind == HT_TYPE_TEXT) {
    const bool is_given = field->piece->blob->is_late;
    if (is_given && (field->piece->parent->parent || field->piece == sighting->step->answer))
      line(out, ht_text("CHECK(!%s);", place));
    line(out, ht_text("printf(\"%s is \\\"%%.%us\\\"\\n\", %s);", what, field->size, place));
    const char *pattern = ht_pattern_of(field);
    line(out, pattern
                  ? ht_text("is_wrong &= fits(%s, %s);", place,
                            ht_quote((const unsigned char *)pattern, strlen(pattern), "      "))
                  : ht_text("is_wrong &= !%s(%s, %s, %u);", is_given ? "strncmp" : "memcmp", place,
                            ht_quote(ht_bytes_after(field), field->size - is_given, "      "),
                            field->size));
  } else if (field->kind == HT_TYPE_REAL) {
    line(out, ht_text("printf(\"%s is %%g\\n\", %s);", what, place));
    line(out, ht_text("is_wrong &= %s == (%s)%s;", place, ht_declaration(field->type, ""),
                      ht_expression(field, field->after)));
  } else {
    judge_number(out, sighting, what, ht_text("(%s)%s", number_type(sighting->size), place));
  }
}

static void begin_wait(writer *out, const ht_step *step) {
  line(out, ht_text("std::thread waiter%zu([=] { (void)%s; });", step->index, call_of(step)));
  line(out, ht_text("usleep(%u);", ht_moment_in_microseconds(out->plan)));
}

static void write_call(writer *out, const ht_step *step) {
  declare_all(out, step, step->pieces);
  const char *call = on_its_thread(out, step, call_of(step));
  const ht_status_rule rule = ht_status_rule_of(out->plan, step);
  const bool is_last_hope = out->plan->evidence->sightings[0].kind == HT_SEEN_DEATH &&
                            out->plan->evidence->sightings[0].step == step;
  if (is_last_hope)
    line(out,
         ht_text("fputs(\"calling %s, which should return\\n\", stderr);", ht_function_of(step)));
  if (step->answer) {
    step->answer->variable = new_variable(out, "answer");
    line(out, ht_text("const char *%s = %s;", step->answer->variable, call));
  } else if (rule != HT_IS_JUDGED) {
    line(out, ht_text(rule == HT_MUST_SUCCEED ? "CHECK(%s);"
                      : rule == HT_MAY_REFUSE
                          ? "if (%s) puts(\"a call was refused, as it may be\"), exit(0);"
                      : rule == HT_MUST_FAIL ? "CHECK(!%s);  // It has to fail."
                      : rule == HT_IS_POLLED ? "while (%s == hipErrorNotReady) continue;"
                                             : "(void)%s;",
                      call));
  }
  HT_FOR_EACH_SIGHTING(sighting, out->plan, step) {
    if (sighting->kind == HT_SEEN_STATUS) judge_status(out, sighting, call);
  }
  HT_FOR_EACH_FIELD(field, step) {
    if (!field->makes || !*field->path || !field->after.object->needed_until) continue;
    add(out, ht_text("%s = %s%s;", declare_object(field->after.object),
                     field->kind == HT_TYPE_POINTER ? "(char *)" : "", place_of(field)));
  }
  end_line(out);
}

static void write_bytes(writer *out, const ht_step *step) {
  const ht_entry *entry = step->entry;
  const char *to = ht_address_expression(step->subject), *size = ht_text("%" PRIu64, entry->size);
  const bool is_on_host = step->subject.object->is_on_host;
  const ht_sequence *words = (const ht_sequence *)ht_payload(entry);
  const char *bytes =
      entry->kind == HT_ENTRY_BYTES ? ht_quote(ht_payload(entry), entry->size, "      ")
      : entry->kind == HT_ENTRY_SEQUENCE
          ? ht_text("words_of(%s, %" PRIu64 ", %#" PRIx64 ", %#" PRIx64 ")", size, entry->number,
                    words->first, words->step)
      : entry->kind == HT_ENTRY_NOISE
          ? ht_text("noise_of(%s, %" PRIu64 ")", size, entry->number)
          : ht_text("memset(%s, %" PRIu64 ", %s)", is_on_host ? to : ht_text("malloc(%s)", size),
                    entry->number, size);
  if (is_on_host && entry->kind == HT_ENTRY_FILL) {
    line(out, ht_text("%s;", bytes));
  } else {
    line(out, ht_text(is_on_host ? "memcpy(%s, %s, %s);"
                                 : "transfer(%s, %s, %s, hipMemcpyHostToDevice);",
                      to, bytes, size));
  }
}

static void judge_by_sum(writer *out, const ht_sighting *sighting, const char *got) {
  uint64_t sum = 0;
  for (size_t i = 0; i < sighting->size; i++)
    sum = sum * 1099511628211 + ht_payload(sighting->step->entry)[sighting->offset + i];
  const char *name = new_variable(out, "sum");
  line(out, ht_text("unsigned long long %s = 0;", name));
  line(out, ht_text("for (size_t i = 0; i < sizeof %s; i++) %s = %s * 1099511628211 + %s[i];", got,
                    name, name, got));
  line(out, ht_text("printf(\"the results have the checksum %%llx\\n\", %s);", name));
  line(out, ht_text("is_wrong &= %s == %#" PRIx64 "ULL;", name, sum));
}

static void judge_memory(writer *out, const ht_sighting *sighting) {
  ht_value from = sighting->step->subject;
  from.number += sighting->offset;
  const uint64_t size = sighting->size;
  const bool is_number = size == 1 || size == 2 || size == 4 || size == 8;
  const char *got = new_variable(out, "got"), *place = ht_address_expression(from);
  line(out, is_number ? ht_text("%s %s = 0;", number_type(size), got)
                      : ht_text("static unsigned char %s[%" PRIu64 "];", got, size));
  line(out,
       ht_text(from.object->is_on_host ? "memcpy(&%s, %s, sizeof %s);"
                                       : "transfer(&%s, %s, sizeof %s, hipMemcpyDeviceToHost);",
               got, place, got));
  if (is_number) {
    judge_number(out, sighting, ht_text("the %s at %s", size == 1 ? "byte" : "word", place), got);
    return;
  }
  if (size > LONGEST_SHOWN) {
    judge_by_sum(out, sighting, got);
    return;
  }
  line(out, ht_text("for (size_t i = 0; i < sizeof %s; i++) printf(\"%%02x%%c\", %s[i], i + 1 < "
                    "sizeof %s ? ' ' : '\\n');",
                    got, got, got));
  line(out, ht_text("is_wrong &= !memcmp(%s, %s, sizeof %s);", got,
                    ht_quote(ht_payload(sighting->step->entry) + sighting->offset, size, "      "),
                    got));
}

static void judge_gate(writer *out, const ht_sighting *sighting) {
  const bool is_blocked = sighting->kind == HT_SEEN_BLOCKED;
  const char *gate = (is_blocked ? sighting->got : sighting->step->subject).object->name;
  const bool was_open = is_blocked || sighting->got.number;
  line(out, ht_text("is_wrong &= %s*%s;", was_open ? "!!" : "!", gate));
  line(
      out,
      ht_text(
          "printf(\"the host has %%swaited for %s, and should %shave\\n\", *%s ? \"\" : \"not \");",
          gate, was_open ? "not " : "", gate));
}

static void open_windows(writer *out) {
  open_loop(out, "window", HT_LEAK_WINDOWS);
  line(out, "const long long before = gauge();");
  open_loop(out, "round", ht_leak_rule_of(out->plan).repeats);
}

static void close_windows(writer *out) {
  const ht_leak_rule rule = ht_leak_rule_of(out->plan);
  close_loop(out);
  line(out, "const long long kept = gauge() - before;");
  line(out, ht_text("printf(\"%zu rounds kept %%lld %s, and should come to keep none\\n\", kept);",
                    rule.repeats, ht_gauge_unit(rule.gauge)));
  line(out,
       ht_text("if (window) is_wrong &= kept >= %td;  // The first may fill caches.", rule.least));
  close_loop(out);
}

static void write_step(writer *out, const ht_step *step) {
  const ht_entry *entry = step->entry;
  const unsigned pause = ht_microseconds_before(out->plan, step);
  if (pause) line(out, ht_text("usleep(%u);", pause));
  if (ht_is_call(step)) (entry->is_begun ? begin_wait : write_call)(out, step);
  if (ht_is_host_write(step)) write_bytes(out, step);
  if (entry->kind == HT_ENTRY_REGION) {
    line(out, entry->is_by_harness
                  ? ht_text("%s = (char *)aligned_alloc(4096, %" PRIu64 ");",
                            declare_object(step->subject.object), (entry->size / 4096 + 1) * 4096)
                  : ht_text("%s = (char *)calloc(%" PRIu64 ", 1);",
                            declare_object(step->subject.object), entry->size));
  }
  if (entry->kind == HT_ENTRY_GATE) {
    const char *call =
        ht_text("close_gate(%s, %d)", step->stream->name, ht_gate_milliseconds(out->plan, step));
    line(out, ht_text("volatile int *%s = %s;", step->subject.object->name,
                      on_its_thread(out, step, call)));
  }
  if (entry->kind == HT_ENTRY_ROUNDS)
    (step == out->plan->evidence->sightings->step ? close_windows : open_windows)(out);
  if (entry->kind == HT_ENTRY_OPEN) line(out, ht_text("*%s = 1;", step->subject.object->name));
  HT_FOR_EACH_SIGHTING(sighting, out->plan, step) {
    if (sighting->kind == HT_SEEN_FIELD) judge_field(out, sighting);
    if (sighting->kind == HT_SEEN_MEMORY) judge_memory(out, sighting);
    if (sighting->kind == HT_SEEN_GATE || sighting->kind == HT_SEEN_BLOCKED)
      judge_gate(out, sighting);
    if (sighting->kind == HT_SEEN_DEATH) line(out, "is_wrong = 0;");
  }
}

void ht_write_statements(FILE *file, const ht_plan *plan, const ht_outline *outline) {
  writer out = {.file = file, .plan = plan, .indent = 2};
  for (const ht_passage *passage = outline->passages; passage; passage = passage->next) {
    if (passage->turns > 1) open_loop(&out, "i", passage->turns);
    for (size_t i = 0; i < passage->count; i++) write_step(&out, passage->steps[i]);
    if (passage->turns > 1) close_loop(&out);
  }
  HT_FOR_EACH_KEPT(step, plan) {
    const ht_object *gate = step->entry->kind == HT_ENTRY_GATE ? step->subject.object : NULL;
    if (gate && !(gate->opened_at && plan->story->steps[gate->opened_at]->is_kept))
      line(&out, ht_text("*%s = 1;", gate->name));
  }
  HT_FOR_EACH_KEPT(step, plan) {
    if (step->entry->is_begun) line(&out, ht_text("waiter%zu.join();", step->index));
  }
  const ht_sighting *first = plan->evidence->sightings;
  const char *words = plan->evidence->clue->words;
  if (first->has_due || first->is_exact || first->kind >= HT_SEEN_GATE) return;
  const char *said =
      ht_text("That is the answer of which the check said: %.*s", (int)strcspn(words, "\n"), words);
  line(&out, ht_text("if (is_wrong) puts(%s);",
                     ht_quote((const unsigned char *)said, strlen(said), "      ")));
}
