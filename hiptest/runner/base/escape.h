// Keeps text from users and runtimes harmless on a terminal, in a shell, in JSON and in XML.
#ifndef HIPTEST_RUNNER_BASE_ESCAPE_H_
#define HIPTEST_RUNNER_BASE_ESCAPE_H_

#include <stdint.h>
#include <stdio.h>

#include "hiptest/runner/base/text.h"

// Returns the length of the first character, or 0 when the bytes are not UTF-8.
size_t utf8_decode(const char *bytes, size_t length, uint32_t *character);
void text_add_utf8(struct text *text, uint32_t character);
// False for control characters other than tab and newline, and for those that XML forbids.
bool is_printable(uint32_t character);

// Stops at `limit` bytes or a NUL. Writes bad UTF-8 and what is not printable as \xNN.
void text_add_printable(struct text *text, const char *string, size_t limit);
// The same, for bytes among which a NUL is just another control character.
void text_add_printable_bytes(struct text *text, const char *bytes, size_t length);
// Adds a space and one word of a command, which any POSIX shell reads.
void text_add_argument(struct text *text, const char *word);
// Good for both content and attributes.
void text_add_xml(struct text *text, const char *string);

void print_indented(FILE *stream, int columns, const char *lines);
// Prints "hiptest: MESSAGE" to standard error.
void complain(const char *message);

#endif  // HIPTEST_RUNNER_BASE_ESCAPE_H_
