#include "hiptest/endurance/kit/trip.h"
#include "hiptest/endurance/large_symbol.h"

// Copies to and from a device variable are right at every size, up to 64 MiB.
// Source: HIP's header, which sets no limit on the size.
HT_SCENARIO(symbol_ladder) {
  size_t size = 0;
  void *address = NULL;
  HT_OK(hipGetSymbolSize(&size, large_symbol()));
  HT_OK(hipGetSymbolAddress(&address, large_symbol()));
  HT_EXPECT(address && size == LARGE_SYMBOL_BYTES, "the variable is at %p, and has %zu bytes",
            address, size);
  canvas *symbol = canvas_over(t, HT_DEVICE, address, size);
  symbol->store->symbol = large_symbol();
  canvas *other = canvas_new(t, ht_memory_named(t, ht_axis(t, "memory")), size);
  const reach up_to = reach_by_effort(t, (reach){128 * KIB, 2 * MIB, 64 * MIB});
  hipStream_t stream = ht_stream(t, "created");
  for (way how = CALLED; how <= (ht_is_on_host(other->store) ? QUEUED : NODE); how *= 2) {
    climb_with(t, &(trip){symbol, other, ht_copy_form(t, "to_symbol"), how, stream}, up_to, 0);
    climb_with(t, &(trip){other, symbol, ht_copy_form(t, "from_symbol"), how, stream}, up_to, 0);
  }
}
