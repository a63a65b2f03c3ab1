#include "hiptest/faults/kit/arena.h"

static char *arena;

static void make_arena(void) {
  if (hipMalloc((void **)&arena, HT_ARENA_BYTES) != hipSuccess) arena = NULL;
}

static void free_arena(void) {
  (void)hipFree(arena);
  arena = NULL;
}

void ht_will_use_arena(void) {
  ht_armed_fault = (ht_fault_steps){make_arena, free_arena};
}

char *ht_arena(void) {
  return arena;
}

bool ht_is_in_arena(const void *ptr) {
  return arena && (uintptr_t)ptr - (uintptr_t)arena < HT_ARENA_BYTES;
}
