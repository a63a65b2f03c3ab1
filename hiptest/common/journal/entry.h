// One entry of the journal, as it is written while the scenario runs. It holds no pointer that
// anything follows, so another process can read it.
#ifndef HIPTEST_COMMON_JOURNAL_ENTRY_H_
#define HIPTEST_COMMON_JOURNAL_ENTRY_H_

#include "hiptest/common/journal/types.h"

typedef enum {
  HT_ENTRY_CALL,      // Blobs follow. `address` is what it acquired, and `number` what it released.
  HT_ENTRY_REGION,    // Memory that no call in the journal made. `number` says if the host reaches
                      // it.
  HT_ENTRY_NOISE,     // The host wrote ht_plain_noise with the seed `number`.
  HT_ENTRY_FILL,      // It wrote the byte `number`.
  HT_ENTRY_SEQUENCE,  // It wrote words of `number` bytes, as the ht_sequence that follows says.
  HT_ENTRY_BYTES,     // It wrote the bytes that follow.
  HT_ENTRY_READ,      // It read the bytes that follow, and has a copy at `number`.
  HT_ENTRY_TOUCH,  // The harness's next kernel writes the ht_area that follows, and reads a second.
  HT_ENTRY_GATE,   // The gate `address` closed on the stream `number`. If `size` is not 0, it is
                   // meant to open by itself after that many milliseconds.
  HT_ENTRY_OPEN,   // The host opened the gate `address`.
  HT_ENTRY_ASK,    // The host asked whether it is open, and the answer was `number`.
  HT_ENTRY_PAUSE,  // The host let `number` microseconds pass.
  HT_ENTRY_ROUNDS,  // Since the last such entry came `number` rounds that should keep nothing.
  HT_ENTRY_CODE,    // An ht_code follows, for the kernel, variable or function at `address`.
} ht_entry_kind;

typedef struct {
  uint64_t sequence;  // Counts from 1.
  uint64_t address, size, number;
  int64_t status;
  uint32_t length;  // Of the whole entry, a multiple of 8.
  uint32_t thread;  // Counts from 0 in each scenario.
  uint16_t kind, function, blob_count;
  bool has_returned, is_by_harness;
  bool gives_answer;  // A call whose result is no status.
  bool is_guessed;    // A region whose size is only that which a call used, or a read of a job's
                      // word that the check may have made.
  bool is_begun;      // A copy of a wait, from its start. Other threads went on meanwhile.
  bool may_refuse;    // The call succeeded, and its check would have let it fail.
} ht_entry;

// The most that an ordinary run keeps of one.
enum { HT_QUICK_ENTRY_SIZE = 768 };

static inline unsigned char *ht_payload(const ht_entry *entry) {
  return (unsigned char *)(entry + 1);
}

// A copy of host memory that a call's arguments lead to. The first holds the arguments themselves.
// Its bytes from before the call follow, and then, if the call may write it, those from after.
typedef struct {
  uint64_t address;
  uint32_t size;
  uint32_t count;  // Of an array's elements. It is 0 for a single value.
  uint32_t place;  // Of the pointer to it, in the blob `parent`.
  uint16_t parent;
  ht_type_id type;
  bool is_writable;
  bool is_late;  // The call gave the pointer to it. Without a parent, as its result.
  bool is_cut;   // There was no room for all of it.
  bool is_job;   // The deeds of a host function, which can take its argument's place. It is last.
  bool is_file;  // What the file at a path holds, which can take the path's place. It is last too.
} ht_blob;

static inline size_t ht_padded(size_t size) {
  return (size + 7) / 8 * 8;
}

static inline unsigned char *ht_blob_before(const ht_blob *blob) {
  return (unsigned char *)(blob + 1);
}

static inline unsigned char *ht_blob_after(const ht_blob *blob) {
  return ht_blob_before(blob) + (blob->is_writable ? ht_padded(blob->size) : 0);
}

static inline ht_blob *ht_next_blob(const ht_blob *blob) {
  return (ht_blob *)(ht_blob_after(blob) + ht_padded(blob->size));
}

typedef struct {
  uint64_t begin, width, height, depth, pitch, slice_pitch;
} ht_area;

// Word i is `first + i * step`.
typedef struct {
  uint64_t first, step;
} ht_sequence;

enum { HT_MAX_KERNEL_PARAMETERS = 64 };

typedef struct {
  enum { HT_CODE_KERNEL, HT_CODE_VARIABLE, HT_CODE_CALLBACK } kind;
  uint64_t offset;     // From the start of its library.
  uint64_t read_only;  // A bit for each parameter that points to what it cannot write.
  int max_threads;     // These two are 0 unless the reference has been told a kernel's limits.
  size_t shared_bytes;
  char library[1024];
  char name[1024], source[256];  // Empty where they are unknown.
} ht_code;

// What buffers hold in a recording, since a program can say this in one line.
#define HT_PLAIN_NOISE (i + seed) * (i + seed + 1) * 2654435761u >> 24
static inline unsigned char ht_plain_noise(unsigned seed, unsigned i) {
  return (unsigned char)(HT_PLAIN_NOISE);
}

#endif  // HIPTEST_COMMON_JOURNAL_ENTRY_H_
