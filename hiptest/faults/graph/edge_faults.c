// Faults of the edges that one function makes, removes or reports.
#include "hiptest/faults/kit/call.h"

#define KEEPS_ONE_DEPENDENCY(name, function)                                               \
  HT_ONE_HOOK(name, #function " keeps only the first of its dependencies.", on_##function, \
              HT_PARAMETERS_##function) {                                                  \
    const bool is_cut = after_count > 1;                                                   \
    if (is_cut) after_count = 1;                                                           \
    return ht_fires_on_success(is_cut, ht_direct_##function HT_ARGUMENTS_##function);      \
  }

KEEPS_ONE_DEPENDENCY(host_node_keeps_one_dependency, hipGraphAddHostNode)
KEEPS_ONE_DEPENDENCY(child_node_keeps_one_dependency, hipGraphAddChildGraphNode)
KEEPS_ONE_DEPENDENCY(generic_node_keeps_one_dependency, hipGraphAddNode)
KEEPS_ONE_DEPENDENCY(driver_fill_node_keeps_one_dependency, hipDrvGraphAddMemsetNode)

HT_WRONG_CALL(record_node_has_no_dependency, "hipGraphAddEventRecordNode ignores its dependencies.",
              hipGraphAddEventRecordNode, after &&after_count, after_count = 0)
HT_WRONG_CALL(node_has_at_most_eight_dependencies, "An empty node keeps eight of its dependencies.",
              hipGraphAddEmptyNode, after_count > 8, after_count = 8)
HT_WRONG_STATUS(edge_to_itself_is_accepted, "An edge from a node to itself is reported as added.",
                hipGraphAddDependencies, from &&to &&count == 1 && *from == *to, hipSuccess)
HT_SKIPPED_CALL(adding_no_edges_is_refused, "hipGraphAddDependencies refuses a count of 0.",
                hipGraphAddDependencies, graph &&count == 0, hipErrorInvalidValue)

HT_WRONG_RESULT(dependency_count_exceeds_room,
                "hipGraphNodeGetDependencies counts all dependencies, though fewer had room.",
                hipGraphNodeGetDependencies, nodes != NULL,
                hipGraphNodeGetDependencies(node, NULL, count))

static bool first_edge(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to) {
  size_t count = 1;
  return hipGraphGetEdges(graph, from, to, &count) == hipSuccess && count == 1;
}

HT_INSTEAD(clone_loses_an_edge, "A clone lacks one edge of its original.", hipGraphClone) {
  const hipError_t status = HT_PASS_ON(hipGraphClone);
  hipGraphNode_t from, to;
  if (status != hipSuccess || !first_edge(*clone, &from, &to)) return status;
  return ht_fires(hipGraphRemoveDependencies(*clone, &from, &to, 1));
}

HT_SKIPPED_CALL(unknown_node_is_found_in_clone,
                "hipGraphNodeFindInClone gives the original of a node that the clone lacks.",
                hipGraphNodeFindInClone,
                node &&original &&clone &&hipGraphNodeFindInClone(node, original, clone) !=
                    hipSuccess,
                (*node = original, (void)hipGetLastError(), hipSuccess))
HT_WRONG_RESULT(wait_node_reads_as_record_node, "hipGraphNodeGetType calls a wait a record.",
                hipGraphNodeGetType, *type == hipGraphNodeTypeWaitEvent,
                *type = hipGraphNodeTypeEventRecord)
