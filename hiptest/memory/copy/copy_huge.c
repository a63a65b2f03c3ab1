#include "hiptest/memory/support/huge.h"

// A copy is right when its size or its offsets reach past 4 GiB.
// Source: HIP's header, where sizes and offsets are size_t throughout.
HT_SCENARIO(copy_past_4_gib) {
  ht_reach_past_4_gib(t, ht_copy_form(t, ht_axis(t, "call")));
}
