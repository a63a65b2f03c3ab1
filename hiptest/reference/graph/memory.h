// The memory that graphs allocate.
#ifndef HIPTEST_REFERENCE_GRAPH_MEMORY_H_
#define HIPTEST_REFERENCE_GRAPH_MEMORY_H_

#include "hiptest/reference/memory/allocation.h"

// Tells the device's counters that a graph's allocation was made, or freed.
void graph_memory_count(const allocation *memory, bool is_live);

// Whether an allocation of the graph's last launch is still there.
bool graph_memory_is_unfreed(hipGraph_t graph);

#endif  // HIPTEST_REFERENCE_GRAPH_MEMORY_H_
