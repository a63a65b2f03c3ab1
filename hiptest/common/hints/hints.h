// What a kit that manages memory by itself tells the journal, so that its failures can be blamed
// and reproduced like those of a buffer.
#ifndef HIPTEST_COMMON_HINTS_HINTS_H_
#define HIPTEST_COMMON_HINTS_HINTS_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether `hiptest reproduce` is recording. Inputs that follow a rule then give a short program.
bool ht_is_being_recorded(void);

// The journal leaves out what any thread does between these. Tell it of the effect instead.
void ht_hide_calls(void);
void ht_show_calls(void);

void ht_tell_of_host_memory(const void *bytes, size_t size);

// Word i now holds `first + i * step`.
void ht_tell_of_sequence(const uint64_t *words, size_t count, uint64_t first, uint64_t step);

#endif  // HIPTEST_COMMON_HINTS_HINTS_H_
