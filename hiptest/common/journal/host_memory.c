#include "hiptest/common/journal/host_memory.h"

#include <elf.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/objects.h"
#include "hiptest/common/journal/recording.h"
#include "hiptest/common/journal/snapshot.h"

enum {
  LARGEST_WATCHED = 64 << 10,
  LARGEST_COPIED = 16 << 20,
  MAX_WATCHED = 64,
  MAX_BLOCKS = 4096,
  SHORTEST_FILL = 32,
  SHORTEST_SEQUENCE = 64,
  LONGEST_GAP = 8,
  LARGEST_RESULT = 256,
};

static struct block {
  uint64_t address, size;
} blocks[MAX_BLOCKS];
static atomic_size_t block_count;

static ht_object *watched[MAX_WATCHED];
static size_t watched_count;

void ht_forget_host_memory(void) {
  block_count = watched_count = 0;
}

void ht_note_host_block(const void *bytes, size_t size) {
  const size_t index = block_count++ % MAX_BLOCKS;
  blocks[index].address = (uintptr_t)bytes;
  blocks[index].size = size;
}

static const struct block *block_at(uint64_t address) {
  for (size_t i = 0; i < block_count && i < MAX_BLOCKS; i++) {
    if (address - blocks[i].address < blocks[i].size) return &blocks[i];
  }
  return NULL;
}

bool ht_is_in_host_block(uint64_t address) {
  return block_at(address);
}

static size_t run_at(const unsigned char *bytes, size_t size) {
  size_t length = 1;
  while (length < size && bytes[length] == *bytes) length++;
  return length;
}

// How many bytes from here on are words of 4 bytes that rise evenly.
static size_t sequence_at(const unsigned char *bytes, size_t size, ht_sequence *found) {
  uint32_t words[2];
  if (size < SHORTEST_SEQUENCE) return 0;
  memcpy(words, bytes, sizeof words);
  *found = (ht_sequence){words[0], words[1] - words[0]};
  size_t length = 0;
  for (; length + sizeof *words <= size && !memcmp(bytes + length, words, sizeof *words);
       length += sizeof *words) {
    *words += found->step;
  }
  return length < SHORTEST_SEQUENCE ? 0 : length;
}

void ht_describe_writes(uint64_t address, const unsigned char *before, const unsigned char *after,
                        size_t size, void (*add)(ht_entry entry, const void *bytes, size_t size)) {
  for (size_t begin = 0, end; begin < size; begin = end) {
    end = begin + 1;
    if (before[begin] == after[begin]) continue;
    // A byte may have had its new value by chance.
    size_t first = begin;
    while (first && begin - first < LONGEST_GAP && after[first - 1] == after[begin]) first--;
    const size_t run = run_at(after + begin, size - begin);
    if (run >= SHORTEST_FILL) {
      end = begin + run;
      add((ht_entry){.kind = HT_ENTRY_FILL,
                     .address = address + first,
                     .size = end - first,
                     .number = after[begin]},
          NULL, 0);
      continue;
    }
    const size_t word = begin / 4 * 4;
    ht_sequence sequence;
    const size_t length = sequence_at(after + word, size - word, &sequence);
    if (length) {
      end = word + length;
      add(
          (ht_entry){
              .kind = HT_ENTRY_SEQUENCE, .address = address + word, .size = length, .number = 4},
          &sequence, sizeof sequence);
      continue;
    }
    for (size_t i = end; i < size && i - end < LONGEST_GAP; i++) {
      if (before[i] == after[i]) continue;
      if (size - i >= SHORTEST_FILL && run_at(after + i, SHORTEST_FILL) == SHORTEST_FILL) break;
      if (i % 4 == 0 && sequence_at(after + i, size - i, &sequence)) break;
      end = i + 1;
    }
    add((ht_entry){.kind = HT_ENTRY_BYTES, .address = address + first, .size = end - first},
        after + first, end - first);
  }
}

void ht_add_host_step(ht_entry header, const void *bytes, size_t size) {
  ht_entry *entry = ht_new(sizeof header + ht_padded(size));
  *entry = header;
  entry->length = sizeof header + ht_padded(size);
  if (size) memcpy(ht_payload(entry), bytes, size);
  ht_story_add(ht_recorded_story(), entry);
}

static void watch(ht_object *region) {
  if (!region->is_on_host || region->owner || region->size > LARGEST_WATCHED) return;
  region->shadow = ht_new(region->size);
  if (ht_try_to_read(region->shadow, region->value, region->size))
    watched[watched_count++ % MAX_WATCHED] = region;
}

// A call that loads code is not told its size. The table of sections ends an ELF file.
static uint64_t size_of_image(uint64_t address) {
  Elf64_Ehdr header;
  const bool is_elf = ht_try_to_read(&header, address, sizeof header) &&
                      memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
  return is_elf ? header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize : 0;
}

void ht_introduce_host_memory(ht_story *story, uint64_t address, uint64_t size) {
  const struct block *block = block_at(address);
  if (block) address = block->address, size = block->size;
  if (!size) size = size_of_image(address);
  if (!size) size = 1;
  if (size > LARGEST_COPIED) return;
  unsigned char *zeros = ht_new(size), *contents = ht_new(size);
  if (!ht_try_to_read(contents, address, size)) return;
  ht_add_host_step((ht_entry){.kind = HT_ENTRY_REGION,
                              .address = address,
                              .size = size,
                              .number = true,
                              .is_guessed = !block},
                   NULL, 0);
  watch(story->newest_region);
  if (size > LARGEST_WATCHED / 64) {
    ht_add_host_step((ht_entry){.kind = HT_ENTRY_BYTES, .address = address, .size = size}, contents,
                     size);
  } else {
    ht_describe_writes(address, zeros, contents, size, ht_add_host_step);
  }
}

static bool is_touched(const ht_object *region, const ht_step *step, bool needs_write) {
  const ht_touch *touch = step ? step->touches : NULL;
  while (touch && (touch->object != region || (needs_write && !touch->writes))) touch = touch->next;
  return touch;
}

#define FOR_EACH_WATCHED(region)            \
  for (ht_object **each = watched, *region; \
       each < watched + watched_count && each < watched + MAX_WATCHED && (region = *each); each++)

void ht_note_host_writes(ht_story *story, const ht_step *call) {
  static unsigned char present[LARGEST_WATCHED];
  FOR_EACH_WATCHED(region) {
    // A guessed region is mostly a variable on the stack, which soon holds other things.
    if (region->is_gone || (region->is_guessed && !is_touched(region, call, false))) continue;
    if (!ht_try_to_read(present, region->value, region->size)) continue;
    if (memcmp(region->shadow, present, region->size) == 0) continue;
    if (!region->is_in_use && ht_find_region(story, region->value) == region)
      ht_describe_writes(region->value, region->shadow, present, region->size, ht_add_host_step);
    memcpy(region->shadow, present, region->size);
  }
}

void ht_note_other_writes(ht_story *story, const ht_step *step) {
  if (story->newest_region && story->newest_region->maker == step) watch(story->newest_region);
  const bool is_launch = ht_has_role(step, HT_ROLE_GRAPH_LAUNCH);
  FOR_EACH_WATCHED(region) {
    const bool is_written =
        !step->graph && (is_touched(region, step, true) || step->touches_unknown);
    const bool may_have_changed =
        region->is_in_use || is_written ||
        (is_launch && (region->is_written_by_graph || story->graph_writes_unknown));
    if (may_have_changed && !region->is_gone)
      ht_try_to_read(region->shadow, region->value, region->size);
    if (ht_is_call(step)) region->is_in_use = may_have_changed && story->has_work_in_flight;
  }
}

void ht_note_last_results(ht_story *story, const ht_clue *clue) {
  ht_note_host_writes(story, NULL);
  for (size_t i = story->count; clue->kind != HT_CLUE_MEMORY && i-- > 0;) {
    const ht_step *step = story->steps[i];
    if (step->entry->kind == HT_ENTRY_READ || step->entry->kind == HT_ENTRY_ASK) return;
    if (!ht_is_call(step) || (step->role == HT_ROLE_HOST_WAIT && !step->entry->status)) continue;
    const ht_touch *touch = step->touches;
    unsigned char bytes[LARGEST_RESULT];
    if (!touch || !touch->writes || !touch->object->is_on_host) return;
    // Of a large result, it takes the byte that the message names.
    const char *named = strstr(clue->words, "offset ");
    const bool is_large = touch->object->size > sizeof bytes;
    const uint64_t offset = !is_large ? 0
                            : named   ? strtoull(named + strlen("offset "), NULL, 10)
                                      : UINT64_MAX;
    const uint64_t address = touch->object->value + offset,
                   size = is_large ? 1 : touch->object->size;
    if (offset < touch->object->size && ht_try_to_read(bytes, address, size)) {
      ht_add_host_step(
          (ht_entry){
              .kind = HT_ENTRY_READ, .address = address, .size = size, .thread = clue->thread},
          bytes, size);
    }
    return;
  }
}
