// Stacks that one host thread switches between.
#ifndef HIPTEST_REFERENCE_LAUNCH_FIBER_H_
#define HIPTEST_REFERENCE_LAUNCH_FIBER_H_

#include <stddef.h>

typedef struct fiber fiber;
typedef struct fiber_set fiber_set;

// A stack costs memory only once it is used.
fiber_set *fiber_set_create(size_t count);
void fiber_set_destroy(fiber_set *set);

// These return when the fiber suspends itself or its body ends. After that it can be started again.
void fiber_start(fiber_set *set, size_t index, void (*body)(fiber *self));
void fiber_resume(fiber *suspended);

void fiber_suspend(fiber *self);

#endif  // HIPTEST_REFERENCE_LAUNCH_FIBER_H_
