// A fill or a copy, described apart from the function that makes it and the way it is submitted.
#ifndef HIPTEST_SUPPORT_OPERATION_H_
#define HIPTEST_SUPPORT_OPERATION_H_

#include "hiptest/common/hiptest.h"

// What an operation reads or writes: linear memory, a symbol or an array.
typedef struct ht_store {
  ht_buffer *buffer;  // For an array, a packed image of it on the host.
  const void *symbol;
  hipArray_t array;
  size_t element_size;     // Of an array.
  int device;              // For a peer copy. It starts as the scenario's first.
  bool is_constant;        // No kernel may write it.
  bool has_unused_noise;   // So the next ht_store_renoise has nothing to do.
  struct ht_store *decoy;  // Another like it, which a graph is first pointed at.
} ht_store;

ht_store *ht_store_of(ht_test *t, ht_buffer *buffer);
bool ht_is_on_host(const ht_store *store);
bool ht_is_pageable(const ht_store *store);
void ht_store_renoise(ht_test *t, ht_store *store);

// Brings an array's image up to date, so that every store is checked through its buffer.
ht_buffer *ht_store_fetch(ht_test *t, ht_store *store);

typedef struct {
  ht_store *store;
  size_t offset;  // Of the pointer that the call is given.
  size_t pitch, slice_rows;
  hipPos position;  // Of the box, from that pointer. Its x is in bytes.
} ht_side;

// A position in a buffer's or an array's own layout.
ht_side ht_side_at(ht_store *store, hipPos position);

// Distances from the store's start to the box's first byte, and past its last.
size_t ht_side_begin(ht_side side);
size_t ht_side_end(ht_side side, hipExtent extent);

typedef struct {
  ht_side dst, src;  // A fill's source has no store.
  hipExtent extent;  // Its width is in bytes.
  uint32_t value;
  size_t element_size;  // Of the value.
  hipMemcpyKind direction;
} ht_operation;

// A copy whose direction is stated, or is hipMemcpyDefault for every second `index` or so.
ht_operation ht_copy_of(ht_side dst, ht_side src, hipExtent extent, size_t index);

void ht_model_operation(const ht_operation *op);
void ht_name_subcase(ht_test *t, const ht_operation *op);

// Where an operation is to go.
typedef struct {
  enum { HT_CALL, HT_QUEUE, HT_ADD_NODE, HT_SET_NODE, HT_SET_EXECUTABLE } verb;
  hipStream_t stream;
  hipGraph_t graph;
  const hipGraphNode_t *after;
  size_t after_count;
  hipGraphNode_t *node;  // A new node's handle goes here.
  hipGraphExec_t executable;
} ht_target;

// Calls the one of a node's three functions that the target asks for.
#define HT_PUT_NODE(to, add, set, set_executable, ...)                         \
  ((to).verb == HT_ADD_NODE                                                    \
       ? add((to).node, (to).graph, (to).after, (to).after_count, __VA_ARGS__) \
   : (to).verb == HT_SET_NODE ? set(*(to).node, __VA_ARGS__)                   \
                              : set_executable((to).executable, *(to).node, __VA_ARGS__))

// Calls a function, or its Async form.
#define HT_CALL_OR_QUEUE(to, function, async, ...) \
  ((to).verb == HT_CALL ? function(__VA_ARGS__) : async(__VA_ARGS__, (to).stream))

// More could fill a launch queue behind a gate.
enum { HT_MAX_BATCH = 64 };

// A HIP function, with its Async or graph node variants.
typedef struct {
  const char *name;
  hipError_t (*issue)(const ht_operation *op, ht_target to);
  // For a function that takes a list, which is then given a whole batch in one call.
  hipError_t (*issue_list)(const ht_operation *ops, size_t count, hipStream_t stream);
  int dimensions;
  size_t element_size;  // Of a fill's value. 0 for a copy.
  bool waits_for_its_stream;
  bool needs_allocator_pitch;  // Within the device, it may refuse any other.
  bool pitch_counts_elements;  // Those of the array on the other side.

  // A runtime can get these wrong alone. Where a form leaves one out, a family of its own changes a
  // copy of the form.
  bool releases_pageable;  // The Async form has finished with pageable memory when it returns.
  enum { HT_BOTH_DIRECTIONS, HT_STATED_DIRECTION, HT_DEFAULT_DIRECTION } directions;  // In a sweep.
} ht_form;

const ht_form *ht_fill_form(ht_test *t, const char *name);
const ht_form *ht_copy_form(ht_test *t, const char *name);

#endif  // HIPTEST_SUPPORT_OPERATION_H_
