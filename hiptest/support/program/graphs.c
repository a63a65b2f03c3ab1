// Graphs that are built node by node, and the changes to them.
#include <string.h>

#include "hiptest/support/program/machine.h"

typedef enum { ADD, SET, SET_IN_EXECUTABLE } edit;

// Where an edit goes, and for a new node its dependencies.
typedef struct {
  edit how;
  int graph, node;
  hipGraphNode_t after[2];
  size_t after_count;
} site;

// Makes the one of a node's three functions that the edit needs.
#define EDIT(add, set, set_in_executable, format, text_arguments, ...)                           \
  (at->how == ADD   ? CALL(add(node, g->graph, after, at->after_count, __VA_ARGS__),             \
                           #add "(&n[%d][%d], g[%d], %s, %zu, " format ")", at->graph, at->node, \
                           at->graph, after ? "after" : "NULL", at->after_count, text_arguments) \
   : at->how == SET ? CALL(set(*node, __VA_ARGS__), #set "(n[%d][%d], " format ")", at->graph,   \
                           at->node, text_arguments)                                             \
                    : CALL(set_in_executable(g->executable, *node, __VA_ARGS__),                 \
                           #set_in_executable "(x[%d], n[%d][%d], " format ")", at->graph,       \
                           at->graph, at->node, text_arguments))

static void edit_node(machine *m, const site *at, const step *owner, const step *work) {
  built_graph *g = &m->world->graphs[at->graph];
  hipGraphNode_t *node = &g->nodes[at->node];
  const hipGraphNode_t *after = at->after_count ? at->after : NULL;
  if (work->kind == STEP_FILL) {
    const unsigned size = work->fills_words ? 4 : 1;
    const hipMemsetParams fill = {.dst = AT(work->dst),
                                  .value = work->value,
                                  .elementSize = size,
                                  .width = work->width / size,
                                  .height = 1};
    EDIT(hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams, hipGraphExecMemsetNodeSetParams,
         "fill_node(b[%d] + %zu, %uu, %u, %zu)",
         LIST(AT_TEXT(work->dst), work->value, size, work->width / size), &fill);
  } else if (work->kind == STEP_COPY) {
    EDIT(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D, hipGraphExecMemcpyNodeSetParams1D,
         "b[%d] + %zu, b[%d] + %zu, %zu, hipMemcpyDefault",
         LIST(AT_TEXT(work->dst), AT_TEXT(work->src), work->width), AT(work->dst), AT(work->src),
         work->width, hipMemcpyDefault);
  } else if (work->kind == STEP_KERNEL) {
    const int i = plan_job(m, owner, work);
    void *argument = &m->world->jobs[i];
    const hipKernelNodeParams launch = {.func = (void *)m->world->source->kernel,
                                        .gridDim = {JOB_BLOCKS, 1, 1},
                                        .blockDim = {JOB_THREADS, 1, 1},
                                        .kernelParams = &argument};
    EDIT(hipGraphAddKernelNode, hipGraphKernelNodeSetParams, hipGraphExecKernelNodeSetParams,
         "kernel_node(%d)", i, &launch);
  } else {
    const int i = plan_job(m, owner, work);
    const hipHostNodeParams call = {.fn = do_job_on_host, .userData = &m->world->jobs[i]};
    EDIT(hipGraphAddHostNode, hipGraphHostNodeSetParams, hipGraphExecHostNodeSetParams,
         "host_node(%d)", i, &call);
  }
}

static bool uses(const step *work, int buffer) {
  return work->dst.buffer == buffer || (step_has_source(work) && work->src.buffer == buffer);
}

// It lives until the program ends. graph_destroyed_in_flight checks the other way.
static void retire_executable(machine *m, built_graph *g) {
  if (g->executable) m->retired[m->retired_count++] = g->executable;
  g->executable = NULL;
}

static hipError_t forget_graph(built_graph *g) {
  hipGraph_t graph = g->graph;
  g->graph = NULL;
  g->count = 0;
  return hipGraphDestroy(graph);
}

static void drop_graph(machine *m, int i) {
  retire_executable(m, &m->world->graphs[i]);
  CALL(forget_graph(&m->world->graphs[i]), "hipGraphDestroy(g[%d])", i);
}

void drop_graphs_on(machine *m, int buffer) {
  for (int i = 0; i < GRAPHS; i++) {
    const built_graph *g = &m->world->graphs[i];
    bool is_used = false;
    for (int k = 0; k < g->count; k++) is_used |= uses(&g->work[k], buffer);
    if (is_used) drop_graph(m, i);
  }
}

// The first node stands in where no node uses the buffer, so that a graph has one root.
// graph_roots_wait checks the other way.
static int last_node_on(const built_graph *g, int buffer) {
  int k = g->count - 1;
  while (k > 0 && !uses(&g->work[k], buffer)) k--;
  return k;
}

static void depend_on(machine *m, site *at, int node) {
  write_line(m, "after[%zu] = n[%d][%d]", at->after_count, at->graph, node);
  at->after[at->after_count++] = m->world->graphs[at->graph].nodes[node];
}

void add_node(machine *m, const step *it) {
  world *w = m->world;
  built_graph *g = &w->graphs[it->graph];
  if (g->count == MAX_NODES) drop_graph(m, it->graph);
  retire_executable(m, g);
  if (!g->graph) CALL(hipGraphCreate(&g->graph, 0), "hipGraphCreate(&g[%d], 0)", it->graph);
  for (int i = 0; i < BUFFERS; i++) {
    if (uses(it, i) && !w->b[i]) allocate(m, i, it->stream);
  }
  site at = {.how = ADD, .graph = it->graph, .node = g->count};
  if (g->count) {
    const int first = last_node_on(g, it->dst.buffer);
    const int second = step_has_source(it) ? last_node_on(g, it->src.buffer) : first;
    depend_on(m, &at, first);
    if (second != first) depend_on(m, &at, second);
  }
  edit_node(m, &at, it, it);
  if (!has_failed(m)) g->work[g->count++] = *it;
}

static void instantiate(machine *m, built_graph *g, int i) {
  CALL(hipGraphInstantiate(&g->executable, g->graph, NULL, NULL, 0),
       "hipGraphInstantiate(&x[%d], g[%d], NULL, NULL, 0)", i, i);
  memcpy(g->executable_work, g->work, sizeof g->work);
  memset(g->is_disabled, 0, sizeof g->is_disabled);
}

static void launch(machine *m, const built_graph *g, const step *it) {
  for (int k = 0; k < g->count; k++) acquire(m, &g->work[k], it->stream);
  CALL(hipGraphLaunch(g->executable, m->world->s[it->stream]), "hipGraphLaunch(x[%d], s[%d])",
       it->graph, it->stream);
  for (int k = 0; k < g->count; k++) {
    if (!g->is_disabled[k]) apply_to_model(m, &g->executable_work[k]);
  }
}

// Only CUDA promises that a change to a host node spares the launches that are queued.
static void wait_if_host_node(machine *m, const step *work) {
  if (work->kind == STEP_HOST_FUNCTION) wait_for_buffer(m, work->dst.buffer);
}

static void change(machine *m, built_graph *g, const step *it, edit how) {
  const site at = {.how = how, .graph = it->graph, .node = (int)(it->value % g->count)};
  step *work = how == SET ? &g->work[at.node] : &g->executable_work[at.node];
  *work = program_vary_node(m->world->source, *work, it->value);
  if (how == SET_IN_EXECUTABLE) wait_if_host_node(m, work);
  edit_node(m, &at, it, work);
}

// From the graph or from a clone of it. Disabled nodes stay so (CUDA's programming guide).
static void update(machine *m, built_graph *g, const step *it) {
  const int i = it->graph;
  for (int k = 0; k < g->count; k++) wait_if_host_node(m, &g->work[k]);
  hipGraphNode_t bad_node = NULL;
  hipGraphExecUpdateResult result;
  if (it->value % 2) {
    hipGraph_t clone = NULL;
    CALL(hipGraphClone(&clone, g->graph), "hipGraphClone(&graph, g[%d])", i);
    CALL(hipGraphExecUpdate(g->executable, clone, &bad_node, &result),
         "hipGraphExecUpdate(x[%d], graph, after, &result)", i);
    if (clone) RELEASE(hipGraphDestroy(clone), "OK(hipGraphDestroy(graph))");
  } else {
    CALL(hipGraphExecUpdate(g->executable, g->graph, &bad_node, &result),
         "hipGraphExecUpdate(x[%d], g[%d], after, &result)", i, i);
  }
  memcpy(g->executable_work, g->work, sizeof g->work);
}

// A host node cannot be disabled. CUDA loses the order around a disabled fill, which
// //hiptest/graph checks.
static void toggle(machine *m, built_graph *g, const step *it) {
  const int k = (int)(it->value % g->count);
  if (g->work[k].kind != STEP_KERNEL && g->work[k].kind != STEP_COPY) return;
  CALL(hipGraphNodeSetEnabled(g->executable, g->nodes[k], g->is_disabled[k]),
       "hipGraphNodeSetEnabled(x[%d], n[%d][%d], %d)", it->graph, it->graph, k, g->is_disabled[k]);
  g->is_disabled[k] ^= true;
}

void run_graph_step(machine *m, const step *it) {
  built_graph *g = &m->world->graphs[it->graph];
  if (!g->count) return;
  if (!g->executable && it->kind != STEP_CHANGE_GRAPH) instantiate(m, g, it->graph);
  if (it->kind == STEP_LAUNCH) launch(m, g, it);
  if (it->kind == STEP_CHANGE_GRAPH) change(m, g, it, SET);
  if (it->kind == STEP_CHANGE_EXECUTABLE) change(m, g, it, SET_IN_EXECUTABLE);
  if (it->kind == STEP_UPDATE) update(m, g, it);
  if (it->kind == STEP_TOGGLE) toggle(m, g, it);
}
