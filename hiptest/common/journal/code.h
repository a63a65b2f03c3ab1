// What is known of the kernels, device variables and host functions that calls name by address.
#ifndef HIPTEST_COMMON_JOURNAL_CODE_H_
#define HIPTEST_COMMON_JOURNAL_CODE_H_

#include "hiptest/common/journal/entry.h"

// Ends with 0. It is null for an unknown kernel. With `may_be_loaded`, a function of a module is
// taken for the kernel of the same name.
const unsigned short *ht_parameter_sizes(uint64_t kernel, bool may_be_loaded);
void ht_note_loaded_function(uint64_t function, const char *name);
void ht_forget_loaded_functions(void);

// Makes an HT_ENTRY_CODE in the arena.
const ht_entry *ht_describe_code(int kind, uint64_t address);

// A dying process cannot use the heap, which names need.
void ht_code_stays_nameless(void);

#endif  // HIPTEST_COMMON_JOURNAL_CODE_H_
