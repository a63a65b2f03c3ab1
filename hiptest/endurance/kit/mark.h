// The mark that each of many steps leaves in a cell of its own, on the host or in a kernel.
#ifndef HIPTEST_ENDURANCE_KIT_MARK_H_
#define HIPTEST_ENDURANCE_KIT_MARK_H_

#include "hiptest/common/noise.h"

// It adds, so that a step that runs twice shows. One that overtakes the step before it leaves
// nothing.
HT_PORTABLE void leave_mark(unsigned *cell, const unsigned *before, unsigned mark) {
  if (!before || *before) *cell += mark;
}

#endif  // HIPTEST_ENDURANCE_KIT_MARK_H_
