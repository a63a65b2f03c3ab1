// A user object's destructor runs once, when the last reference is gone. It may run on another
// thread, and no call waits for it (hipUserObjectCreate). CUDA's guide says what holds references.
#include <stdatomic.h>

#include "hiptest/graph/kit/board.h"

enum { COUNTERS = 64, MOMENTS = 500 };

typedef struct {
  hipUserObject_t handle;
  atomic_uint *destructions;
} object;

static void count_destruction(void *counter) {
  atomic_fetch_add((atomic_uint *)counter, 1);
}

// The counters are static, since after a failure a destructor may run when its scenario is over.
static object object_new(ht_test *t, unsigned references) {
  static atomic_uint counters[COUNTERS], made;
  object o = {NULL, &counters[made++ % COUNTERS]};
  *o.destructions = 0;
  HT_OK(hipUserObjectCreate(&o.handle, (void *)o.destructions, count_destruction, references,
                            hipUserObjectNoDestructorSync));
  HT_EXPECT(o.handle, "creating an object succeeded, and gave none");
  return o;
}

#define EXPECT_ALIVE(o) \
  (pause_a_moment(t),   \
   HT_EXPECT(*(o).destructions == 0, "the destructor ran while a reference was left"))

static void expect_destroyed(ht_test *t, object o) {
  for (int i = 0; i < MOMENTS && *o.destructions == 0; i++) {
    HT_OK(hipDeviceSynchronize());
    pause_a_moment(t);
  }
  HT_EXPECT(*o.destructions > 0, "the last reference is gone, and the destructor has not run");
  pause_a_moment(t);
  HT_EXPECT_EQ(*o.destructions, 1);
}

// A user object's destructor runs once, soon after its last reference is released, and not before.
// Source: HIP's header, on hipUserObjectCreate and hipUserObjectRelease.
HT_SCENARIO(user_object_counts) {
  const bool retains = ht_axis_either(t, "references", "retained", "initial");
  ht_subject(t, "%s,hipUserObjectRelease", retains ? "hipUserObjectRetain" : "hipUserObjectCreate");
  const object o = object_new(t, retains ? 1 : 4);
  if (retains) HT_OK(hipUserObjectRetain(o.handle, 3));
  HT_OK(hipUserObjectRelease(o.handle, 1));
  EXPECT_ALIVE(o);
  HT_OK(hipUserObjectRelease(o.handle, 2));
  EXPECT_ALIVE(o);
  ht_subject(t, "hipUserObjectRelease,%s", retains ? "hipUserObjectRetain" : "hipUserObjectCreate");
  HT_OK(hipUserObjectRelease(o.handle, 1));
  expect_destroyed(t, o);
}

// A graph makes references of its own to a user object, or takes over the caller's. They end when
// it releases them or is destroyed.
// Source: HIP's header, on hipGraphRetainUserObject.
HT_SCENARIO(user_object_in_graph) {
  ht_subject(t, "hipGraphRetainUserObject");
  const bool moves = ht_axis_either(t, "references", "moved", "new");
  const bool releases = ht_axis_either(t, "ended_by", "release", "destroy");
  const object o = object_new(t, 3);
  hipGraph_t graph = loose_graph(t);
  HT_OK(hipGraphRetainUserObject(graph, o.handle, 3, moves ? hipGraphUserObjectMove : 0));
  if (!moves) HT_OK(hipUserObjectRelease(o.handle, 3));
  EXPECT_ALIVE(o);
  ht_subject(t, "hipGraphReleaseUserObject,hipGraphRetainUserObject");
  HT_OK(hipGraphReleaseUserObject(graph, o.handle, 1));
  EXPECT_ALIVE(o);
  HT_OK(releases ? hipGraphReleaseUserObject(graph, o.handle, 2) : hipGraphDestroy(graph));
  ht_subject(t, "%s,hipGraphRetainUserObject", ht_last_scenario_call());
  expect_destroyed(t, o);
  if (releases) HT_OK(hipGraphDestroy(graph));
}

// A clone, a parent, an executable graph and a queued launch each keep a graph's user objects alive
// after the graph is gone.
// Source: parity with CUDA's programming guide, on user objects.
HT_SCENARIO(user_object_outlives_graph) {
  HT_AXIS_VALUES(t, "holder", "clone", "parent", "executable", "launch");
  board *b = board_new(t);
  const object o = object_new(t, 1);
  hipGraph_t graph = loose_graph(t), heir = NULL;
  add_append(t, graph, NULL, cell_at(b, 0), 1);
  HT_OK(hipGraphRetainUserObject(graph, o.handle, 1, hipGraphUserObjectMove));
  if (ht_axis_is(t, "holder", "clone")) HT_OK(hipGraphClone(&heir, graph));
  if (ht_axis_is(t, "holder", "parent")) add_child(t, heir = loose_graph(t), NULL, graph);
  hipGraphExec_t executable = heir ? NULL : loose_executable(t, graph);
  const char *holder = ht_last_scenario_call();
  ht_subject(t, "%s,hipGraphRetainUserObject", holder);
  HT_OK(hipGraphDestroy(graph));
  EXPECT_ALIVE(o);

  if (ht_axis_is(t, "holder", "launch")) {
    ht_subject(t, "hipGraphExecDestroy,hipGraphLaunch");
    ht_gate *gate = ht_gate_hold(t, b->stream, 20);  // Destroying may wait for the launch.
    HT_OK(hipGraphLaunch(executable, b->stream));
    HT_OK(hipGraphExecDestroy(executable));
    pause_a_moment(t);
    HT_EXPECT(*o.destructions == 0 || ht_gate_is_open(gate),
              "the destructor ran before the launch");
    HT_OK(hipStreamSynchronize(b->stream));
    EXPECT_CELLS(b, 1);
  } else {
    HT_OK(heir ? hipGraphDestroy(heir) : hipGraphExecDestroy(executable));
  }
  ht_subject(t, "%s,%s", heir ? "hipGraphDestroy" : "hipGraphExecDestroy", holder);
  expect_destroyed(t, o);
}
