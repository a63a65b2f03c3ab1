// The journal with meaning: each entry is a step, and handles and pointers are named objects.
#ifndef HIPTEST_COMMON_JOURNAL_STORY_H_
#define HIPTEST_COMMON_JOURNAL_STORY_H_

#include "hiptest/common/journal/entry.h"

typedef struct ht_step ht_step;
typedef struct ht_object ht_object;

typedef enum {
  HT_OBJECT_HANDLE,
  HT_OBJECT_CONSTANT,  // A stream that every program has.
  HT_OBJECT_REGION,
  HT_OBJECT_CODE,
  HT_OBJECT_CAPTURE,
  HT_OBJECT_GATE,
} ht_object_kind;

struct ht_object {
  ht_object_kind kind;
  const char *noun, *name;
  uint64_t value, size;  // An array's size is that of one element.
  ht_type_id type;
  size_t number;       // Later objects have higher ones.
  ht_step *maker;      // Null if the journal does not go back that far.
  ht_object *owner;    // A node's graph, a captured graph's capture, or what a region is a view of.
  ht_object *twin;     // An allocation that still had this one's address when it was made.
  uint64_t shift;      // Of such a view.
  ht_object *capture;  // That a stream or an event is in. For a capture, the one open before it.
  size_t opened_at;    // The step that opens a gate, or 0.
  const ht_code *code;
  bool is_gone, is_on_host, is_written_by_graph;
  bool is_guessed;               // A region whose size is only that which a call used.
  bool does_jobs, takes_stream;  // Of a host function.
  ht_object *next_in_bucket, *older, *older_gate;

  // For whoever is reading the story.
  size_t needed_until, place;
  bool has_kept_child, follows_kept_node, is_in_use, is_listed;
  uint64_t replayed;
  unsigned char *shadow;
};

// An object and an offset into it, a pointer to a blob, or a plain number.
typedef struct {
  ht_object *object;
  struct ht_piece *piece;
  uint64_t number;
} ht_value;

// A blob of a call.
typedef struct ht_piece {
  const ht_blob *blob;
  const char *name;  // Of the pointer to it.
  bool is_input, is_output;
  struct ht_field *fields;
  struct ht_piece *parent, *next;

  const char *variable;  // For whoever is reading the story, as are the next.
  unsigned char *replayed;
  bool is_rolled;
} ht_piece;

// A value in a blob that has no parts, or a text.
typedef struct ht_field {
  const char *path;  // Such as ".extent.width" or "[2]". It is empty for a whole blob.
  const char *name;  // The last name on the path, or else the piece's.
  ht_piece *piece;
  ht_type_id type;
  ht_type_kind kind;
  uint32_t place, size;
  ht_value before, after;
  uint32_t path_length;
  bool makes;  // The object of `after` is new.
  struct ht_field *next;

  const char *formula;  // For whoever is reading the story: its number in a loop.
} ht_field;

// Memory that a step reads or writes. The area is relative to the object.
typedef struct ht_touch {
  ht_object *object;
  ht_area area;
  bool writes;
  bool is_exact;                  // Otherwise the area is the whole object.
  const struct ht_touch *source;  // Of an exact copy.
  struct ht_touch *next;
} ht_touch;

struct ht_step {
  const ht_entry *entry;
  size_t index;
  ht_role role;      // Of a call.
  ht_piece *pieces;  // The first holds the arguments.
  ht_piece *answer;  // The text that it returned.
  ht_piece *job;     // Of its host function, in a story that takes jobs.
  ht_touch *touches;
  ht_value subject;  // Of a step that is no call.
  ht_object *stream;
  ht_object *graph;  // The graph, executable graph or capture that it is a part of.
  ht_object *open_capture;
  bool touches_unknown;  // It may write any memory.
  bool is_behind_gate;   // One is closed that only the host opens.
  bool follows_work;     // Which the host has not waited for.

  bool is_kept, is_writer;  // For whoever is reading the story.
};

enum { HT_BUCKETS = 1 << 14, HT_MAX_NOUNS = 40, HT_ZONES = 1 << 10 };

typedef struct ht_story ht_story;
struct ht_story {
  ht_step **steps;
  size_t count;
  bool forgets_steps;
  bool is_whole;    // It is a saved recording, which leaves out no release.
  bool takes_jobs;  // They replace the arguments of host functions.
  // These may add a step that makes an object for the address. Either may be null.
  void (*introduce_code)(ht_story *story, int kind, uint64_t address);
  void (*introduce_memory)(ht_story *story, uint64_t address, uint64_t size);

  ht_object *buckets[HT_BUCKETS], *newest_region, *newest_object, *newest_gate, *open_capture;
  // For a range of addresses: the newest region in it, among those up to `seen`.
  struct ht_zone {
    uint64_t number;
    ht_object *newest, *seen;
  } *zones;
  struct {
    const char *noun;
    size_t count;
  } nouns[HT_MAX_NOUNS];
  size_t object_count, closed_gates;
  bool has_work_in_flight;
  bool graph_writes_unknown;  // So that a launch may write any memory.
  const ht_entry *announced_touch;
};

#define HT_FOR_EACH_FIELD(field, step)                                               \
  for (ht_piece *its_piece = (step)->pieces; its_piece; its_piece = its_piece->next) \
    for (ht_field *field = its_piece->fields; field; field = field->next)

// Its calls are those of this process, so it can look up the code that they name.
ht_story *ht_live_story(void);

// Takes a call apart, and names its inputs. That adds no step for the call itself.
ht_step *ht_story_read(ht_story *story, const ht_entry *entry);
ht_step *ht_story_add(ht_story *story, const ht_entry *entry);

static inline bool ht_is_call(const ht_step *step) {
  return step->entry->kind == HT_ENTRY_CALL;
}

static inline bool ht_is_own_call(const ht_step *step) {
  return ht_is_call(step) && !step->entry->is_by_harness && !step->entry->is_begun;
}

static inline bool ht_calls(const ht_step *step, const char *parts) {
  return ht_is_call(step) && ht_name_has(step->entry->function, parts);
}

static inline bool ht_has_role(const ht_step *step, ht_role role) {
  return ht_is_call(step) && step->role == role;
}

static inline bool ht_is_host_write(const ht_step *step) {
  return step->entry->kind >= HT_ENTRY_NOISE && step->entry->kind <= HT_ENTRY_BYTES;
}

static inline const char *ht_function_of(const ht_step *step) {
  return HT_FUNCTION_NAMES[step->entry->function];
}

// An input whose path ends with one of these, or null. An earlier ending comes first.
ht_field *ht_input_named(const ht_step *step, const char *endings);
uint64_t ht_input_number(const ht_step *step, const char *endings, uint64_t otherwise);

// Null if the call is given none.
static inline ht_field *ht_host_function_of(const ht_step *step) {
  ht_field *function = ht_input_named(step, "callback|fn|destroy");
  return function && function->before.object ? function : NULL;
}

#endif  // HIPTEST_COMMON_JOURNAL_STORY_H_
