// Built once for each way of switching.
#include "hiptest/reference/launch/fiber.h"

#include "hiptest/common/shim/unit.h"

enum { FIBERS = 3 };

static fiber *started[FIBERS];
static int start_count;
static long history;

static void take_two_turns(fiber *self) {
  int number = ++start_count;
  started[number - 1] = self;
  history = history * 10 + number;
  fiber_suspend(self);
  history = history * 10 + number;
}

UNIT_TEST(fibers_keep_their_locals_and_can_start_again) {
  fiber_set *set = fiber_set_create(FIBERS);
  for (int round = 0; round < 2; round++) {
    start_count = 0;
    history = 0;
    for (int i = 0; i < FIBERS; i++) fiber_start(set, i, take_two_turns);
    for (int i = FIBERS - 1; i >= 0; i--) fiber_resume(started[i]);
    ASSERT_EQ(history, 123321);
  }
  fiber_set_destroy(set);
}
