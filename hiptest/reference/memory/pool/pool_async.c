// Allocating and freeing in stream order, and in a capture.
#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/memory.h"
#include "hiptest/reference/memory/pool/pool.h"
#include "hiptest/reference/stream/stream.h"

// An allocation that a graph makes keeps its address from launch to launch. So its storage lasts
// while a graph holds its node, or a launch has made it and nobody has freed it.
typedef struct graph_block {
  allocation *memory;
  bool is_live;
} graph_block;

static void set_live(graph_block *block, bool is_live) {
  if (block->is_live != is_live) graph_memory_count(block->memory, is_live);
  block->is_live = is_live;
}

bool graph_block_is_live(const allocation *memory) {
  return memory->graph_block->is_live;
}

void graph_block_free(allocation *memory) {
  set_live(memory->graph_block, false);
  memory->is_being_freed = false;
}

static void make_live(void *argument) {
  graph_block *block = argument;
  pthread_mutex_lock(&runtime_lock);
  fill_with_noise(block->memory->base, block->memory->size);
  set_live(block, true);
  pthread_mutex_unlock(&runtime_lock);
}

static void lose_last_node(void *payload) {
  graph_block *block = payload;
  const bool outlives_graph = block->is_live;
  set_live(block, false);
  block->memory->graph_block = NULL;
  if (!outlives_graph) allocation_destroy(block->memory);
}

hipError_t graph_block_create(int device, size_t size, void **pointer, operation *node) {
  allocation *memory;
  TRY(allocation_create((allocation){.size = size, .kind = MEMORY_DEVICE, .device = device},
                        &memory));
  *node = (operation){.kind = OPERATION_HOST_CALL, .host_call.function = make_live};
  graph_block *block = operation_attach(node, sizeof *block);
  operation_on_release(node, lose_last_node);
  *block = (graph_block){.memory = memory};
  node->host_call.argument = memory->graph_block = block;
  *pointer = memory->base;
  return hipSuccess;
}

static hipError_t allocate_async(void **pointer, size_t size, memory_pool *pool,
                                 hipStream_t handle) {
  if (!pointer) return hipErrorInvalidValue;
  *pointer = NULL;
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (!pool) pool = pool_current(queue->device);
  if (pool->is_imported) return hipErrorNotSupported;
  if (size == 0) return hipSuccess;
  if (!queue->capture) return pool_allocate(pool, size, pointer);
  operation node;
  TRY(graph_block_create(pool->device, size, pointer, &node));
  stream_submit(queue, node);
  return hipSuccess;
}

hipError_t hipMallocAsync(void **dev_ptr, size_t size, hipStream_t stream_handle) {
  return API_CALL(allocate_async(dev_ptr, size, NULL, stream_handle));
}

hipError_t hipMallocFromPoolAsync(void **dev_ptr, size_t size, hipMemPool_t mem_pool,
                                  hipStream_t stream_handle) {
  return API_CALL(handle_is(mem_pool, HANDLE_POOL)
                      ? allocate_async(dev_ptr, size, mem_pool, stream_handle)
                      : hipErrorInvalidValue);
}

static void release(void *pointer) {
  pthread_mutex_lock(&runtime_lock);
  allocation *memory = allocation_find(pointer, 1);
  if (memory) pool_release(memory);
  pthread_mutex_unlock(&runtime_lock);
}

hipError_t free_operation(void *pointer, bool in_graph, operation *work) {
  allocation *memory = allocation_to_free(pointer);
  if (!memory || memory->kind != MEMORY_DEVICE || !is_freeable(memory)) return hipErrorInvalidValue;
  if (in_graph && !memory->graph_block) return hipErrorInvalidValue;
  memory->is_being_freed = !memory->graph_block;
  *work = (operation){.kind = OPERATION_HOST_CALL, .host_call = {release, pointer}};
  return hipSuccess;
}

static hipError_t free_async(void *pointer, hipStream_t handle) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (!pointer) return hipSuccess;
  operation work;
  TRY(free_operation(pointer, queue->capture, &work));
  stream_submit(queue, work);
  return hipSuccess;
}

hipError_t hipFreeAsync(void *dev_ptr, hipStream_t stream_handle) {
  return API_CALL(free_async(dev_ptr, stream_handle));
}
