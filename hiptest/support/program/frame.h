#ifndef HIPTEST_SUPPORT_PROGRAM_FRAME_H_
#define HIPTEST_SUPPORT_PROGRAM_FRAME_H_

#include "hiptest/support/program/execute.h"

// The transcript as a standalone program. It is HIP if it has a kernel, and else C and C++ at once.
const char *frame_transcript(ht_test *t, const transcript *made);

#endif  // HIPTEST_SUPPORT_PROGRAM_FRAME_H_
