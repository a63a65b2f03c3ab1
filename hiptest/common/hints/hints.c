#include "hiptest/common/hints/hints.h"

#include "hiptest/common/journal/journal.h"

bool ht_is_being_recorded(void) {
  return ht_journal_is_recording();
}

void ht_hide_calls(void) {
  ht_journal_look_away(true);
}

void ht_show_calls(void) {
  ht_journal_look_away(false);
}

void ht_tell_of_host_memory(const void *bytes, size_t size) {
  ht_journal_event(
      (ht_entry){
          .kind = HT_ENTRY_REGION, .address = (uintptr_t)bytes, .size = size, .number = true},
      NULL, 0);
}

void ht_tell_of_sequence(const uint64_t *words, size_t count, uint64_t first, uint64_t step) {
  ht_journal_event((ht_entry){.kind = HT_ENTRY_SEQUENCE,
                              .address = (uintptr_t)words,
                              .size = count * sizeof *words,
                              .number = sizeof *words},
                   &(ht_sequence){first, step}, sizeof(ht_sequence));
}
