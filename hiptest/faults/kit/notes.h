// What a fault remembers about a handle. Every scenario starts with no notes.
#ifndef HIPTEST_FAULTS_KIT_NOTES_H_
#define HIPTEST_FAULTS_KIT_NOTES_H_

#include <stdint.h>

void ht_note_on(const void *handle, uintptr_t value);

// The last value noted, or 0.
uintptr_t ht_noted_on(const void *handle);

// Adds one to the note, and returns what it was: the number of earlier uses.
uintptr_t ht_count_use(const void *handle);

void ht_forget_notes(void);

#endif  // HIPTEST_FAULTS_KIT_NOTES_H_
