#include <string.h>

#include "hiptest/common/rtc.h"
#include "hiptest/support/reclaim.h"

// A program keeps a copy of its source, which this makes the larger part of it.
static char source[1 << 20];

static void *make_program(ht_test *t) {
  hiprtcProgram program = NULL;
  HT_RTC_OK(hiprtcCreateProgram(&program, source, "blank.cu", 0, NULL, NULL));
  return program;
}

static void destroy_program(ht_test *t, void *program) {
  HT_RTC_OK(hiprtcDestroyProgram(&(hiprtcProgram){program}));
}

// Destroying a program gives back most of its memory.
// Source: hiprtc.h, on hiprtcDestroyProgram. The amount is hiptest's own bound.
HT_SCENARIO(rtc_destroy_gives_back) {
  ht_subject(t, "hiprtcDestroyProgram");
  memset(source, ' ', sizeof source - 1);
  ht_expect_memory_comes_back(t, &(ht_object_kind){"program", make_program, destroy_program});
}
