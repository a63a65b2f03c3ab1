#include "hiptest/faults/kit/notes.h"

#include <pthread.h>
#include <stddef.h>

enum { ROOM = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
  const void *handle;
  uintptr_t value;
} notes[ROOM];
static size_t made;

// Once there is no more room, a new note takes the place of the oldest.
static uintptr_t *note_of(const void *handle) {
  for (size_t i = 0; i < made && i < ROOM; i++) {
    if (notes[i].handle == handle) return &notes[i].value;
  }
  const size_t place = made++ % ROOM;
  notes[place].handle = handle;
  notes[place].value = 0;
  return &notes[place].value;
}

// Sets the note to `kept * note + added`, and returns what it was.
static uintptr_t update(const void *handle, uintptr_t kept, uintptr_t added) {
  pthread_mutex_lock(&lock);
  uintptr_t *note = note_of(handle);
  const uintptr_t earlier = *note;
  *note = kept * earlier + added;
  pthread_mutex_unlock(&lock);
  return earlier;
}

void ht_note_on(const void *handle, uintptr_t value) {
  update(handle, 0, value);
}

uintptr_t ht_noted_on(const void *handle) {
  return update(handle, 1, 0);
}

uintptr_t ht_count_use(const void *handle) {
  return update(handle, 1, 1);
}

void ht_forget_notes(void) {
  pthread_mutex_lock(&lock);
  made = 0;
  pthread_mutex_unlock(&lock);
}
