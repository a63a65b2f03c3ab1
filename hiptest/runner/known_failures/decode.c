#include "hiptest/runner/known_failures/decode.h"

#include <string.h>

#include "hiptest/runner/base/escape.h"

enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG };
enum { BYTE_ORDER_MARK = 0xfeff, ZERO_WIDTH_SPACE = 0x200b, END_OF_FILE_MARK = 0x1a };

// A file starts with a mark or with ASCII, whose zero byte gives the order away.
static enum encoding detect_encoding(const char *bytes, size_t length) {
  if (length < 2) return UTF8;
  if (memcmp(bytes, "\xff\xfe", 2) == 0 || (bytes[0] && !bytes[1])) return UTF16_LITTLE;
  if (memcmp(bytes, "\xfe\xff", 2) == 0 || (!bytes[0] && bytes[1])) return UTF16_BIG;
  return UTF8;
}

static uint32_t utf16_unit(const char *bytes, enum encoding encoding) {
  const size_t high = encoding == UTF16_LITTLE;
  return (uint32_t)(unsigned char)bytes[high] << 8 | (unsigned char)bytes[1 - high];
}

static size_t utf16_decode(const char *bytes, size_t length, enum encoding encoding,
                           uint32_t *character) {
  if (length < 2) return 0;
  *character = utf16_unit(bytes, encoding);
  if (*character < 0xd800 || *character > 0xdfff) return 2;
  if (*character > 0xdbff || length < 4) return 0;
  const uint32_t low = utf16_unit(bytes + 2, encoding);
  if (low < 0xdc00 || low > 0xdfff) return 0;
  *character = 0x10000 + ((*character - 0xd800) << 10) + (low - 0xdc00);
  return 4;
}

static bool is_blank(uint32_t character) {
  return character == '\t' || character == 0xa0 || character == 0x202f || character == 0x3000 ||
         (character >= 0x2000 && character <= 0x200a);
}

bool decode_text(const char *bytes, size_t length, struct text *decoded, struct text *error) {
  const enum encoding encoding = detect_encoding(bytes, length);
  bool after_return = false;
  for (size_t at = 0; at < length;) {
    uint32_t character = 0;
    const size_t size = encoding == UTF8
                            ? utf8_decode(bytes + at, length - at, &character)
                            : utf16_decode(bytes + at, length - at, encoding, &character);
    if (size == 0) {
      return FAIL(error, "byte 0x%02x is not valid %s; save the file as UTF-8",
                  (unsigned char)bytes[at], encoding == UTF8 ? "UTF-8" : "UTF-16");
    }
    at += size;
    const bool ends_crlf = after_return && character == '\n';
    after_return = character == '\r';
    // Joining files leaves marks in the middle.
    if (ends_crlf || character == BYTE_ORDER_MARK || character == ZERO_WIDTH_SPACE) continue;
    if (character == END_OF_FILE_MARK && at == length) break;
    if (character == '\r') character = '\n';
    if (!is_printable(character)) {
      return FAIL(error, "control character U+%04X; save the file as plain UTF-8 text", character);
    }
    text_add_utf8(decoded, is_blank(character) ? ' ' : character);
  }
  return true;
}
