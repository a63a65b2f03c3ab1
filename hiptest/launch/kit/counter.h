// The module of counter.hip. It is built with a STEP of 1 and of 2, and has these names:
//   counter                 An unsigned that starts at STEP.
//   only_in_STEP            The same, under a name that the other build lacks.
//   letters                 LETTERS, in constant memory.
//   zeros                   ZERO_BYTES with no initializer.
//   advance(unsigned *out)  Adds STEP to the counter, and stores that.
//   peek(unsigned *out)     Stores the sum of only_in_STEP, and a byte of `letters` and of `zeros`.
#ifndef HIPTEST_LAUNCH_KIT_COUNTER_H_
#define HIPTEST_LAUNCH_KIT_COUNTER_H_

#define LETTERS "a module's constant"

enum { ZERO_BYTES = 4 << 20, COUNTER_KERNELS = 2 };

#endif  // HIPTEST_LAUNCH_KIT_COUNTER_H_
