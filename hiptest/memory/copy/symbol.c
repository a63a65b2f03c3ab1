// A symbol is a __device__ or __constant__ variable, which the host reaches by its name.
#include "hiptest/support/kernels.h"
#include "hiptest/support/mistakes.h"
#include "hiptest/support/sweep.h"

static size_t size_of(bool is_constant) {
  return is_constant ? HT_CONSTANT_SYMBOL_BYTES : HT_GLOBAL_SYMBOL_BYTES;
}

static ht_store *variable(ht_test *t, bool is_constant, int which) {
  const void *symbol = ht_variable(is_constant, which);
  void *address = NULL;
  HT_OK(hipGetSymbolAddress(&address, symbol));
  HT_BLAMING("hipGetSymbolAddress",
             HT_EXPECT(address, "hipGetSymbolAddress succeeded, and gave a null pointer"));
  ht_store *store =
      ht_store_of(t, ht_buffer_adopt(t, address, (ht_buffer_spec){.width = size_of(is_constant)}));
  store->symbol = symbol;
  store->is_constant = is_constant;
  return store;
}

static bool writes_symbol(ht_test *t) {
  return ht_axis_either(t, "call", "to_symbol", "from_symbol");
}

static void sweep(ht_test *t, const ht_form *form, bool is_constant, ht_memory memory) {
  ht_store *symbol = variable(t, is_constant, 0);
  symbol->decoy = variable(t, is_constant, 1);
  ht_store *other = ht_store_of(t, ht_buffer_1d(t, memory, HT_EXACT, size_of(is_constant)));
  ht_sweep_stores(t, form, "common", writes_symbol(t) ? symbol : other,
                  writes_symbol(t) ? other : symbol);
  HT_EXPECT_MODEL(symbol->decoy->buffer);
}

// A symbol copy is a 1D copy, at an offset from the variable's address.
// Source: HIP's header, on hipMemcpyToSymbol and hipMemcpyFromSymbol.
HT_SCENARIO(symbol_copy) {
  sweep(t, ht_copy_form(t, ht_axis(t, "call")), ht_axis_either(t, "space", "constant", "global"),
        ht_memory_axis(t, "memory"));
}

// With hipMemcpyDefault, a symbol copy finds its direction from the addresses.
// Source: HIP's header, on hipMemcpyKind.
HT_SCENARIO(symbol_default_direction) {
  ht_form form = *ht_copy_form(t, ht_axis(t, "call"));
  form.directions = HT_DEFAULT_DIRECTION;
  sweep(t, &form, false, HT_DEVICE);
  sweep(t, &form, true, HT_PINNED);
  if (ht_axis_is(t, "via", "sync") || ht_axis_is(t, "via", "created"))
    sweep(t, &form, false, HT_PAGEABLE);
}

// The second round would show a stale cache.

// A symbol's name, address and size are those of the variable that kernels see, to its last byte.
// Source: HIP's header, on hipGetSymbolAddress and hipGetSymbolSize.
HT_SCENARIO(symbol_identity) {
  ht_subject(t, "hipGetSymbolSize");
  const bool is_constant = ht_axis_either(t, "space", "constant", "global");
  ht_store *symbol = variable(t, is_constant, 0);
  size_t size = 0;
  HT_OK(hipGetSymbolSize(&size, symbol->symbol));
  HT_EXPECT_EQ(size, size_of(is_constant));
  ht_buffer *host = ht_buffer_1d(t, HT_PAGEABLE, HT_GUARDED, size);
  ht_buffer *seen = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, size);
  for (int round = 0; round < 2; round++) {
    ht_subcase(t, "round %d", round);
    ht_subject(t, "hipMemcpyToSymbol,hipGetSymbolAddress");
    HT_OK(hipMemcpyToSymbol(symbol->symbol, host->host, size, 0, hipMemcpyHostToDevice));
    HT_OK(ht_launch_read_variable(is_constant, seen->ptr, NULL));
    HT_OK(hipDeviceSynchronize());
    ht_model_copy(ht_whole(symbol->buffer), ht_whole(host));
    ht_model_copy(ht_whole(seen), ht_whole(host));
    HT_EXPECT_MODEL(symbol->buffer);
    HT_EXPECT_MODEL(seen);

    ht_renoise(host);
    HT_OK(hipMemcpyToSymbol(symbol->symbol, host->host, 1, size - 1, hipMemcpyHostToDevice));
    HT_OK(hipDeviceSynchronize());
    symbol->buffer->model[size - 1] = host->model[0];
    HT_EXPECT_MODEL(symbol->buffer);

    ht_renoise(host);
    ht_subject(t, "hipMemcpyFromSymbol");
    HT_OK(hipMemcpyFromSymbol(host->host, symbol->symbol, 1, size - 1, hipMemcpyDeviceToHost));
    host->model[0] = symbol->buffer->model[size - 1];
    HT_EXPECT_MODEL(host);
  }
}

// A symbol copy with an invalid argument is refused, writes nothing, and leaves the runtime
// working.
// Source: HIP's header. It seldom names the status, so hipErrorInvalidValue is accepted too.
HT_SCENARIO(symbol_invalid) {
  const hipPos origin = make_hipPos(0, 0, 0);
  const ht_side symbol = ht_side_at(variable(t, false, 0), origin);
  const ht_side host =
      ht_side_at(ht_store_of(t, ht_buffer_1d(t, HT_PAGEABLE, HT_GUARDED, 64)), origin);
  const ht_operation valid =
      ht_copy_of(writes_symbol(t) ? symbol : host, writes_symbol(t) ? host : symbol,
                 make_hipExtent(64, 1, 1), 0);
  ht_expect_mistake_refused(t, ht_copy_form(t, ht_axis(t, "call")), &valid);
}

// Neither null nor a host variable is a symbol.
// Source: parity with CUDA's cudaGetSymbolAddress and cudaGetSymbolSize.
HT_SCENARIO(symbol_unknown) {
  static const int HOST_VARIABLE = 1;
  const void *impostors[] = {NULL, &HOST_VARIABLE};
  for (size_t i = 0; i < HT_COUNT(impostors); i++) {
    void *address;
    size_t size;
    HT_STATUS(hipGetSymbolAddress(&address, impostors[i]), hipErrorInvalidSymbol,
              hipErrorInvalidValue);
    HT_STATUS(hipGetSymbolSize(&size, impostors[i]), hipErrorInvalidSymbol, hipErrorInvalidValue);
  }
  HT_EXPECT_MODEL(variable(t, false, 0)->buffer);
}
