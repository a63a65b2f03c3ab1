#include "hiptest/common/reproduce/declarations.h"

#include <ctype.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/functions.h"

static bool is_word_letter(char letter) {
  return isalnum((unsigned char)letter) || letter == '_';
}

static const char *after_line(const char *at) {
  while (*at && (*at != '\n' || at[-1] == '\\')) at++;
  return at;
}

static const char *after_blanks(const char *at) {
  for (;;) {
    at += strspn(at, " \t\r\n");
    if (strncmp(at, "//", 2) == 0) {
      at = after_line(at);
    } else if (strncmp(at, "/*", 2) == 0 && strstr(at, "*/")) {
      at = strstr(at, "*/") + 2;
    } else {
      return at;
    }
  }
}

static const char *after_token(const char *at) {
  const char first = *at++;
  if (is_word_letter(first)) {
    while (is_word_letter(*at) || (isdigit((unsigned char)first) && (*at == '\'' || *at == '.')))
      at++;
  } else if (first == '"' || first == '\'') {
    while (*at && *at != first) at += *at == '\\' && at[1] ? 2 : 1;
    at += *at != '\0';
  }
  return at;
}

const char *ht_next_identifier(const char **text) {
  for (const char *at; *(at = after_blanks(*text));) {
    *text = after_token(at);
    if (is_word_letter(*at) && !isdigit((unsigned char)*at))
      return ht_text("%.*s", (int)(*text - at), at);
  }
  return NULL;
}

static const char *after_wrappers(const char *at) {
  for (;;) {
    at = after_blanks(at);
    const size_t length = strcspn(at, "\n");
    const bool opens =
        (strncmp(at, "namespace ", 10) == 0 || strncmp(at, "extern \"C\" {", 12) == 0) &&
        at[length - 1] == '{';
    if (!opens && *at != '}') return at;
    at += length;
  }
}

typedef struct {
  int braces, brackets, angles;
  bool is_enum, has_value, has_parameters;
} place;

static bool defines(const place *in, const char *word, char next) {
  if (in->brackets || in->angles || strncmp(word, "__", 2) == 0 ||
      ht_text_is(word, "template|alignas|enum|struct|union|const"))
    return false;
  if (in->braces) return in->is_enum && in->braces == 1 && !in->has_value;
  return !in->has_value && !in->has_parameters && next && strchr(";=[{(,:", next);
}

static const char *read_declaration(const char *at, ht_part *part) {
  place in = {0};
  for (const char *end; *(at = after_blanks(at)); at = end) {
    end = *at == '#' ? after_line(at) : after_token(at);
    const char *word = is_word_letter(*at) ? ht_text("%.*s", (int)(end - at), at) : "";
    const char next = *after_blanks(end);
    in.is_enum |= !in.braces && strcmp(word, "enum") == 0;
    if (*word && defines(&in, word, next)) {
      part->names = ht_text("%s|%s", part->names, word);
      in.has_parameters |= next == '(';
    }
    if (*at == '=' && !in.brackets && !in.angles && (!in.braces || in.is_enum)) in.has_value = true;
    if ((*at == ',' || *at == '}') && !in.brackets && in.braces <= in.is_enum) in.has_value = false;
    if (!in.braces && !in.brackets && !in.has_value && !in.has_parameters)
      in.angles += (*at == '<') - (*at == '>');
    in.brackets += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    in.braces += (*at == '{') - (*at == '}');
    if (in.braces || in.brackets) continue;
    if (in.has_parameters) part->kind = HT_PART_FUNCTION;
    if (*at == ';' || (*at == '}' && in.has_parameters && next != ';')) return end;
  }
  return at;
}

static bool is_expansion(const char *line) {
  const size_t name_length = strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
  return name_length && line[name_length] == '(' && after_line(line)[-1] == ')';
}

ht_part *ht_next_part(const char **text) {
  const char *start = after_wrappers(*text);
  if (!*start) return NULL;
  ht_part *part = ht_new(sizeof *part);
  part->names = "";
  if (*start == '#') {
    part->kind = HT_PART_DIRECTIVE;
    *text = after_line(start);
    const char *words = start;
    if (ht_text_is(ht_next_identifier(&words), "define|undef"))
      part->names = ht_next_identifier(&words);
  } else if (is_expansion(start)) {
    part->kind = HT_PART_EXPANSION;
    *text = after_line(start);
  } else {
    *text = read_declaration(start, part);
    part->names += *part->names == '|';
  }
  part->text = ht_text("%.*s", (int)(*text - start), start);
  return part;
}
