#include "hiptest/common/journal/ring.h"

#include <stdatomic.h>
#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/snapshot.h"

enum { SLOTS = 512 };

// What makes objects has a ring of its own, so that a long series of calls does not push it out.
typedef struct {
  atomic_uint_fast64_t count;
  uint64_t slots[SLOTS][HT_QUICK_ENTRY_SIZE / 8];
} ring;

static ring makers, others;
static atomic_uint_fast64_t sequence;

static uint64_t take_number(atomic_uint_fast64_t *counter) {
  return atomic_fetch_add_explicit(counter, 1, memory_order_relaxed);
}

void ht_ring_clear(void) {
  makers.count = others.count = sequence = 0;
}

static bool makes_object(const ht_entry *entry) {
  if (entry->kind != HT_ENTRY_CALL) return entry->kind == HT_ENTRY_REGION;
  return entry->address || (entry->is_by_harness && ht_name_has(entry->function, "alloc|Create"));
}

void ht_ring_add(ht_entry *entry) {
  ring *into = makes_object(entry) ? &makers : &others;
  entry->sequence = take_number(&sequence) + 1;
  ht_copy_unwatched(into->slots[take_number(&into->count) % SLOTS], entry, entry->length);
}

// Another thread may have been writing it.
static bool is_whole(const ht_entry *entry) {
  const char *end = (const char *)entry + entry->length;
  if (entry->length < sizeof *entry || entry->length > HT_QUICK_ENTRY_SIZE ||
      entry->kind >= HT_ENTRY_CODE)
    return false;
  if (entry->kind != HT_ENTRY_CALL) return true;
  const ht_blob *blob = (const ht_blob *)ht_payload(entry);
  if (entry->function >= HT_FUNCTION_COUNT || !entry->blob_count ||
      blob->type != HT_ARGUMENT_TYPES[entry->function])
    return false;
  for (size_t i = 0; i < entry->blob_count; i++, blob = ht_next_blob(blob)) {
    if ((const char *)(blob + 1) > end || blob->type >= HT_TYPE_COUNT || (i && blob->parent >= i))
      return false;
    if (blob->size != (uint64_t)ht_shape_of(blob->type)->size * (blob->count ? blob->count : 1))
      return false;
  }
  return (const char *)blob == end;
}

typedef struct {
  const ring *from;
  uint64_t next, end;
  const ht_entry *entry;
} reader;

static void advance(reader *at) {
  for (at->entry = NULL; !at->entry && at->next < at->end; at->next++) {
    ht_entry *copy = ht_new(HT_QUICK_ENTRY_SIZE);
    ht_copy_unwatched(copy, at->from->slots[at->next % SLOTS], HT_QUICK_ENTRY_SIZE);
    if (is_whole(copy)) at->entry = copy;
  }
}

static reader start_reading(const ring *from) {
  const uint64_t end = from->count;
  reader at = {from, end > SLOTS ? end - SLOTS : 0, end, NULL};
  advance(&at);
  return at;
}

ht_story *ht_ring_story(void) {
  ht_story *story = ht_live_story();
  reader first = start_reading(&makers), second = start_reading(&others);
  while (first.entry || second.entry) {
    const bool is_first =
        first.entry && (!second.entry || first.entry->sequence < second.entry->sequence);
    reader *at = is_first ? &first : &second;
    ht_story_add(story, at->entry);
    advance(at);
  }
  return story;
}
