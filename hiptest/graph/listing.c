// What a graph says of its nodes and edges (hip_runtime_api.h). No order is promised.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/graph/kit/board.h"

// Three roots meet in a hub, which three leaves follow.
enum { ARMS = 3, HUB = ARMS, ALL = 2 * ARMS + 1, SLOTS = ALL + 3 };

typedef struct {
  hipGraph_t graph;
  hipGraphNode_t nodes[ALL];
} star;

static star star_new(ht_test *t) {
  star s = {.graph = new_graph(t)};
  for (size_t i = 0; i < ARMS; i++) s.nodes[i] = add_empty(t, s.graph, NULL);
  HT_OK(hipGraphAddEmptyNode(&s.nodes[HUB], s.graph, s.nodes, ARMS));
  for (size_t i = HUB + 1; i < ALL; i++) s.nodes[i] = add_empty(t, s.graph, s.nodes[HUB]);
  return s;
}

// Edges are listed by the end that is not the hub.
static const struct query {
  const char *name, *function;
  size_t count;
  unsigned members;  // A bit for each node.
} QUERIES[] = {{"nodes", "hipGraphGetNodes", ALL, 0x7f},
               {"roots", "hipGraphGetRootNodes", ARMS, 0x07},
               {"dependencies", "hipGraphNodeGetDependencies", ARMS, 0x07},
               {"dependents", "hipGraphNodeGetDependentNodes", ARMS, 0x70},
               {"edges", "hipGraphGetEdges", ALL - 1, 0x77}};

static void ask(ht_test *t, hipGraph_t graph, hipGraphNode_t node, hipGraphNode_t *list,
                hipGraphNode_t *ends, size_t *count) {
  if (ht_axis_is(t, "query", "nodes")) HT_OK(hipGraphGetNodes(graph, list, count));
  if (ht_axis_is(t, "query", "roots")) HT_OK(hipGraphGetRootNodes(graph, list, count));
  if (ht_axis_is(t, "query", "edges")) HT_OK(hipGraphGetEdges(graph, list, ends, count));
  if (ht_axis_is(t, "query", "dependencies")) HT_OK(hipGraphNodeGetDependencies(node, list, count));
  if (ht_axis_is(t, "query", "dependents")) HT_OK(hipGraphNodeGetDependentNodes(node, list, count));
}

// The bit of a node, or of an edge that points the right way. It is 0 for anything else.
static unsigned bit_of(const star *s, hipGraphNode_t node, const hipGraphNode_t *end) {
  hipGraphNode_t hub = s->nodes[HUB];
  for (unsigned i = 0; i < ALL; i++) {
    const bool is_edge =
        end && (i < HUB ? node == s->nodes[i] && *end == hub : node == hub && *end == s->nodes[i]);
    if (end ? is_edge : node == s->nodes[i]) return 1U << i;
  }
  return 0;
}

// A list of nodes or edges fills no more than the room that it is given, sets spare slots to null,
// and says how many it has filled. With no array it counts.
// Source: HIP's header, on hipGraphGetNodes, hipGraphGetEdges and the other lists.
HT_SCENARIO(graph_lists) {
  const struct query *query = HT_AXIS_ROW(t, "query", QUERIES);
  ht_subject(t, "%s", query->function);
  HT_AXIS_VALUES(t, "room", "too_little", "enough", "too_much");
  const bool has_ends = ht_axis_is(t, "query", "edges");
  const star s = star_new(t);
  size_t count = 1;
  ask(t, s.graph, s.nodes[HUB], NULL, NULL, &count);
  HT_EXPECT_EQ(count, query->count);

  const size_t room =
      count - ht_axis_is(t, "room", "too_little") + 2 * (size_t)ht_axis_is(t, "room", "too_much");
  hipGraphNode_t list[SLOTS], ends[SLOTS], unwritten = (hipGraphNode_t)&count;
  for (size_t i = 0; i < SLOTS; i++) list[i] = ends[i] = unwritten;
  count = room;
  ask(t, s.graph, s.nodes[HUB], list, ends, &count);
  HT_EXPECT_EQ(count, room < query->count ? room : query->count);
  unsigned unseen = query->members;
  for (size_t i = 0; i < SLOTS; i++) {
    ht_subcase(t, "slot %zu", i);
    if (i < count) {
      const unsigned bit = bit_of(&s, list[i], has_ends ? &ends[i] : NULL);
      HT_EXPECT(unseen & bit, "the entry is wrong, or listed twice");
      unseen &= ~bit;
    } else {
      HT_EXPECT_HOLDS(list[i], i < room ? NULL : unwritten);
      if (has_ends) HT_EXPECT_HOLDS(ends[i], i < room ? NULL : unwritten);
    }
  }
}

// An empty graph has no nodes, roots or edges, and a lone node has no neighbours.
// Source: HIP's header, on hipGraphGetNodes, hipGraphGetEdges and the other lists.
HT_SCENARIO(graph_lists_nothing) {
  ht_subject(t, "%s", HT_AXIS_ROW(t, "query", QUERIES)->function);
  hipGraph_t empty = new_graph(t);
  hipGraphNode_t lone = add_empty(t, new_graph(t), NULL), list = lone, end = lone;
  size_t count = 1;
  ask(t, empty, lone, NULL, NULL, &count);
  HT_EXPECT_EQ(count, 0);
  count = 1;
  ask(t, empty, lone, &list, &end, &count);
  HT_EXPECT_EQ(count, 0);
  HT_EXPECT_EQ(list, NULL);
}

static void remove_file(void *path) {
  (void)unlink(path);
}

static size_t occurrences(const char *text, const char *word) {
  size_t count = 0;
  for (; (text = strstr(text, word)); text++) count++;
  return count;
}

// A printed graph is one directed graph in the DOT language, with an arrow for each edge, however
// often it is written. Its names and labels are the runtime's own.
// Source: HIP's header, on hipGraphDebugDotPrint.
HT_SCENARIO(graph_prints_dot) {
  ht_subject(t, "hipGraphDebugDotPrint");
  enum { MOST = 1 << 16 };
  const unsigned flags =
      ht_axis_either(t, "detail", "verbose", "plain") ? hipGraphDebugDotFlagsVerbose : 0;
  const star s = star_new(t);
  const char *folder = getenv("TEST_TMPDIR");
  char *path = ht_format(t, "%s/hiptest-dot-XXXXXX", folder ? folder : P_tmpdir);
  const int made = mkstemp(path);
  if (made < 0) HT_CANNOT_RUN("cannot create %s", path);
  close(made);
  ht_defer(t, remove_file, path);

  for (int i = 0; i < 2; i++) HT_OK(hipGraphDebugDotPrint(s.graph, path, flags));
  char *text = ht_alloc(t, MOST + 1, 1);
  FILE *file = fopen(path, "re");
  HT_EXPECT(file, "the file is gone");
  const size_t size = fread(text, 1, MOST, file);
  fclose(file);
  HT_EXPECT(size > 0, "the file is empty");
  HT_EXPECT_EQ(occurrences(text, "digraph"), 1);
  HT_EXPECT_EQ(occurrences(text, "->"), ALL - 1);
  HT_EXPECT_EQ(occurrences(text, "{"), occurrences(text, "}"));
}
