// A random program of memory operations. Any subset of its steps is a valid program too, because
// allocations and events are not steps: running it adds those that the steps need.
#ifndef HIPTEST_SUPPORT_PROGRAM_PROGRAM_H_
#define HIPTEST_SUPPORT_PROGRAM_PROGRAM_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BUFFERS = 6, STREAMS = 4, MAX_STEPS = 200 };

typedef enum {
  STEP_FILL,
  STEP_COPY,
  STEP_STALL,  // Keeps a stream busy for a moment, so that work which jumps its queue shows.
  STEP_CHECK,
  STEP_FREE,  // The buffer's next use allocates it again.
} step_kind;

typedef struct {
  int buffer;
  size_t offset, pitch;
} region;

typedef struct {
  step_kind kind;
  region dst, src;
  size_t width, height;  // One row makes it a 1D call.
  uint32_t value;
  bool fills_words;
  bool is_sync;
  int stream;    // 0 is the null stream, 1 is blocking, and the rest are not.
  int launches;  // Above 0, it is captured into one graph with such steps next to it.
} step;

typedef struct {
  size_t sizes[BUFFERS];
  bool is_pinned[BUFFERS];
  step steps[MAX_STEPS];
  size_t count;
} program;

typedef struct {
  int streams;
  bool has_pinned_memory;
  bool has_graphs;
} program_style;

void program_generate(program *out, uint64_t seed, size_t steps, program_style style);

// Makes a failing program as small and plain as it can while `fails` still holds.
void program_shrink(program *failing, bool (*fails)(const program *candidate, void *context),
                    void *context);

#endif  // HIPTEST_SUPPORT_PROGRAM_PROGRAM_H_
