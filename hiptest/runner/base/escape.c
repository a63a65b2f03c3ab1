#include "hiptest/runner/base/escape.h"

#include <string.h>

size_t utf8_decode(const char *bytes, size_t length, uint32_t *character) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const unsigned char first = (unsigned char)bytes[0];
  *character = first;
  if (first < 0x80) return 1;
  if (first < 0xc0 || first >= 0xf8) return 0;
  const size_t size = 2U + (first >= 0xe0) + (first >= 0xf0);
  if (size > length) return 0;
  uint32_t value = first & (0x7fU >> size);
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    value = value << 6 | (bytes[i] & 0x3f);
  }
  const bool surrogate = value >= 0xd800 && value <= 0xdfff;
  if (value < smallest[size] || value > 0x10ffff || surrogate) return 0;
  *character = value;
  return size;
}

void text_add_utf8(struct text *text, uint32_t character) {
  static const unsigned char marks[] = {0, 0, 0xc0, 0xe0, 0xf0};
  const size_t size = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  char bytes[4];
  for (size_t i = size - 1; i > 0; i--, character >>= 6) {
    bytes[i] = (char)(0x80 | (character & 0x3f));
  }
  bytes[0] = (char)(marks[size] | character);
  text_add_bytes(text, bytes, size);
}

bool is_printable(uint32_t character) {
  if (character < 0x20) return character == '\t' || character == '\n';
  return (character < 0x7f || character > 0x9f) && character != 0xfffe && character != 0xffff;
}

static void add_escaped_byte(struct text *text, unsigned char byte) {
  static const char digits[] = "0123456789abcdef";
  text_add_bytes(text, (char[]){'\\', 'x', digits[byte >> 4], digits[byte & 15]}, 4);
}

void text_add_printable_bytes(struct text *text, const char *bytes, size_t length) {
  size_t copied = 0;
  for (size_t at = 0; at < length;) {
    uint32_t character;
    const size_t size = utf8_decode(bytes + at, length - at, &character);
    if (size && is_printable(character)) {
      at += size;
      continue;
    }
    text_add_bytes(text, bytes + copied, at - copied);
    add_escaped_byte(text, (unsigned char)bytes[at]);
    copied = ++at;
  }
  text_add_bytes(text, bytes + copied, length - copied);
}

void text_add_printable(struct text *text, const char *string, size_t limit) {
  text_add_printable_bytes(text, string, strnlen(string, limit));
}

static void add_quoted(struct text *text, const char *word) {
  text_add(text, "'");
  for (; *word; word++) text_add(text, *word == '\'' ? "'\\''" : "%c", *word);
  text_add(text, "'");
}

// POSIX sh has no escapes of its own, but its printf can spell any byte in printable ASCII.
static void add_through_printf(struct text *text, const char *word) {
  size_t length = strlen(word);
  while (length && word[length - 1] == '\n') length--;  // $(...) would drop these.
  text_add(text, "\"$(printf '");
  for (size_t i = 0; i < length; i++) {
    const unsigned char byte = (unsigned char)word[i];
    const bool plain = byte >= ' ' && byte <= '~' && !strchr(i ? "'\\%!" : "'\\%!-", byte);
    text_add(text, plain ? "%c" : "\\%03o", byte);
  }
  text_add(text, "')\"");
  if (word[length]) add_quoted(text, word + length);
}

void text_add_argument(struct text *text, const char *word) {
  static const char plain[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (*word && !word[strspn(word, plain)]) {
    text_add(text, " %s", word);
    return;
  }
  SCOPED_TEXT printable = {0};
  text_add_printable(&printable, word, SIZE_MAX);
  text_add(text, " ");
  if (printable.length == strlen(word) && !strpbrk(word, "\t\n")) {
    add_quoted(text, word);
  } else {
    add_through_printf(text, word);
  }
}

void text_add_xml(struct text *text, const char *string) {
  static const char special[] = "<>&\"\t\n";
  static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#9;", "&#10;"};
  while (*string) {
    const size_t plain = strcspn(string, special);
    text_add_printable_bytes(text, string, plain);
    string += plain;
    if (*string) text_add(text, "%s", entities[strchr(special, *string++) - special]);
  }
}

void print_indented(FILE *stream, int columns, const char *lines) {
  while (*lines) {
    const size_t length = strcspn(lines, "\n");
    fprintf(stream, "%*s%.*s\n", length ? columns : 0, "", (int)length, lines);
    lines += length + (lines[length] == '\n');
  }
}

void complain(const char *message) {
  SCOPED_TEXT printable = {0};
  text_add_printable(&printable, message, SIZE_MAX);
  fflush(stdout);
  fprintf(stderr, "hiptest: %s\n", text_string(&printable));
}
