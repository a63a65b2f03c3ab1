#include "hiptest/common/journal/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 16 };
static const size_t SIZE = (size_t)2 << 30, RESERVE = (size_t)1 << 30;

// Lasting memory comes from the top. Only pages that are used cost anything.
static char *base, *low, *high;

bool ht_arena_open(void) {
  if (base) return true;
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  char *mapped = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (mapped == MAP_FAILED) return false;
  low = base = mapped;
  high = base + SIZE;
  return true;
}

void ht_arena_close(void) {
  if (base) munmap(base, SIZE);
  base = low = high = NULL;
}

bool ht_arena_has_room(void) {
  return (size_t)(high - low) > RESERVE;
}

static size_t checked(size_t size) {
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (size <= (size_t)(high - low)) return size;
  fputs("hiptest: the journal of calls is out of memory\n", stderr);
  abort();
}

void *ht_new(size_t size) {
  char *memory = low;
  low += checked(size);
  return memory;
}

void *ht_new_lasting(size_t size) {
  return high -= checked(size);
}

void *ht_arena_mark(void) {
  return low;
}

void ht_arena_rewind(void *mark) {
  memset(mark, 0, (size_t)(low - (char *)mark));
  low = mark;
}

char *ht_text(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf(low, (size_t)(high - low) / 2, format, arguments);
  va_end(arguments);
  return ht_new((size_t)length + 1);
}
