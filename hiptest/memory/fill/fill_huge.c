#include "hiptest/memory/support/huge.h"

// A fill is right when its size or its offsets reach past 4 GiB.
// Source: HIP's header, where sizes and offsets are size_t throughout.
HT_SCENARIO(fill_past_4_gib) {
  ht_reach_past_4_gib(t, ht_fill_form(t, ht_axis(t, "call")));
}
