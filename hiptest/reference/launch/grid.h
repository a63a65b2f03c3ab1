// Runs a kernel's blocks, on one host thread for each compute unit.
#ifndef HIPTEST_REFERENCE_LAUNCH_GRID_H_
#define HIPTEST_REFERENCE_LAUNCH_GRID_H_

#include "hiptest/reference/launch/block.h"

// The calling thread is the first compute unit, and keeps helper threads for the others.
void grid_run(const kernel_launch *launch);

// Frees what the calling thread has kept.
void grid_release_thread(void);

#endif  // HIPTEST_REFERENCE_LAUNCH_GRID_H_
