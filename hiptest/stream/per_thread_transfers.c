// The _spt forms of the fills and copies. Each does what its plain form does, on the calling
// thread's stream where that would use the null stream (HIP's manual on the per-thread stream).
#include "hiptest/stream/kit/relay.h"
#include "hiptest/support/kernels.h"

enum { WIDTH = 64, ROWS = 4, SLICES = 3, BYTE = 0x5a, OFFSET = 16, HOLD_A_LITTLE = 5 };

// Bytes go from `from` to `to`, and on the way through the array or the symbol if the call has one.
typedef struct {
  hipPitchedPtr to, from;
  hipExtent extent;
  hipArray_t array;
  const void *symbol;
  hipStream_t stream;
} transfer;

#define D2D hipMemcpyDeviceToDevice
#define TO x.to.ptr, x.to.pitch
#define FROM x.from.ptr, x.from.pitch
#define PLANE WIDTH, x.extent.height
#define BOX                                                           \
  &(hipMemcpy3DParms) {                                               \
    .dstPtr = x.to, .srcPtr = x.from, .extent = x.extent, .kind = D2D \
  }

// FORM(name, dimensions, route, call)
#define FORMS                                                                                    \
  FORM(fill, 1, FILL, hipMemset_spt(x.to.ptr, BYTE, WIDTH))                                      \
  FORM(fill_async, 1, FILL, hipMemsetAsync_spt(x.to.ptr, BYTE, WIDTH, x.stream))                 \
  FORM(fill_2d, 2, FILL, hipMemset2D_spt(TO, BYTE, PLANE))                                       \
  FORM(fill_2d_async, 2, FILL, hipMemset2DAsync_spt(TO, BYTE, PLANE, x.stream))                  \
  FORM(fill_3d, 3, FILL, hipMemset3D_spt(x.to, BYTE, x.extent))                                  \
  FORM(fill_3d_async, 3, FILL, hipMemset3DAsync_spt(x.to, BYTE, x.extent, x.stream))             \
  FORM(copy, 1, COPY, hipMemcpy_spt(x.to.ptr, x.from.ptr, WIDTH, D2D))                           \
  FORM(copy_async, 1, COPY, hipMemcpyAsync_spt(x.to.ptr, x.from.ptr, WIDTH, D2D, x.stream))      \
  FORM(copy_2d, 2, COPY, hipMemcpy2D_spt(TO, FROM, PLANE, D2D))                                  \
  FORM(copy_2d_async, 2, COPY, hipMemcpy2DAsync_spt(TO, FROM, PLANE, D2D, x.stream))             \
  FORM(copy_3d, 3, COPY, hipMemcpy3D_spt(BOX))                                                   \
  FORM(copy_3d_async, 3, COPY, hipMemcpy3DAsync_spt(BOX, x.stream))                              \
  FORM(to_symbol, 1, TO_SYMBOL, hipMemcpyToSymbol_spt(x.symbol, x.from.ptr, WIDTH, OFFSET, D2D)) \
  FORM(to_symbol_async, 1, TO_SYMBOL,                                                            \
       hipMemcpyToSymbolAsync_spt(x.symbol, x.from.ptr, WIDTH, OFFSET, D2D, x.stream))           \
  FORM(from_symbol, 1, FROM_SYMBOL,                                                              \
       hipMemcpyFromSymbol_spt(x.to.ptr, x.symbol, WIDTH, OFFSET, D2D))                          \
  FORM(from_symbol_async, 1, FROM_SYMBOL,                                                        \
       hipMemcpyFromSymbolAsync_spt(x.to.ptr, x.symbol, WIDTH, OFFSET, D2D, x.stream))           \
  FORM(to_array, 2, TO_ARRAY, hipMemcpy2DToArray_spt(x.array, OFFSET, 1, FROM, PLANE, D2D))      \
  FORM(to_array_async, 2, TO_ARRAY,                                                              \
       hipMemcpy2DToArrayAsync_spt(x.array, OFFSET, 1, FROM, PLANE, D2D, x.stream))              \
  FORM(from_array, 2, FROM_ARRAY, hipMemcpy2DFromArray_spt(TO, x.array, OFFSET, 1, PLANE, D2D))  \
  FORM(from_array_async, 2, FROM_ARRAY,                                                          \
       hipMemcpy2DFromArrayAsync_spt(TO, x.array, OFFSET, 1, PLANE, D2D, x.stream))              \
  FORM(from_array_row, 1, FROM_ARRAY,                                                            \
       hipMemcpyFromArray_spt(x.to.ptr, x.array, OFFSET, 1, WIDTH, D2D))

typedef struct {
  const char *name;
  int dimensions;
  enum { FILL, COPY, TO_SYMBOL, FROM_SYMBOL, TO_ARRAY, FROM_ARRAY } route;
  const char *text;
  hipError_t (*call)(transfer x);
} form;

#define FORM(name, dimensions, route, call) \
  static hipError_t name(transfer x) {      \
    return call;                            \
  }
FORMS
#undef FORM
#define FORM(name, dimensions, route, call) {#name, dimensions, route, #call, name},
static const form ALL_FORMS[] = {FORMS};

static ht_buffer *buffer_for(ht_test *t, const form *f) {
  return ht_buffer_new(t, (ht_buffer_spec){.memory = HT_DEVICE,
                                           .width = WIDTH,
                                           .height = f->dimensions > 1 ? ROWS : 0,
                                           .depth = f->dimensions > 2 ? SLICES : 0});
}

static void free_array(void *array) {
  (void)hipFreeArray(array);
}

static transfer prepare(ht_test *t, const form *f, ht_buffer *to, ht_buffer *from) {
  transfer x = {.to = ht_box_pitched(ht_whole(to)),
                .from = ht_box_pitched(ht_whole(from)),
                .extent = ht_box_extent(ht_whole(to)),
                .symbol = ht_variable(false, 0)};
  // This loads the symbol, which may wait for the device.
  if (f->route == TO_SYMBOL || f->route == FROM_SYMBOL)
    HT_SETUP(hipGetSymbolAddress(&(void *){NULL}, x.symbol));
  if (f->route == TO_ARRAY || f->route == FROM_ARRAY) {
    const hipChannelFormatDesc bytes = {.x = 8, .f = hipChannelFormatKindUnsigned};
    HT_SETUP(hipMallocArray(&x.array, &bytes, OFFSET + WIDTH, 1 + ROWS, hipArrayDefault));
    ht_defer(t, free_array, x.array);
  }
  return x;
}

// Plain calls carry the bytes for the part of the way that the form does not.
static void carry(ht_test *t, const form *f, transfer x, hipStream_t stream) {
  if (f->route == FROM_SYMBOL)
    HT_SETUP(hipMemcpyToSymbolAsync(x.symbol, x.from.ptr, WIDTH, OFFSET, D2D, stream));
  if (f->route == FROM_ARRAY)
    HT_SETUP(hipMemcpy2DToArrayAsync(x.array, OFFSET, 1, FROM, PLANE, D2D, stream));
  HT_STATUS_OF(f->text, f->call(x), hipSuccess);
  if (f->route == TO_SYMBOL)
    HT_SETUP(hipMemcpyFromSymbolAsync(x.to.ptr, x.symbol, WIDTH, OFFSET, D2D, stream));
  if (f->route == TO_ARRAY)
    HT_SETUP(hipMemcpy2DFromArrayAsync(TO, x.array, OFFSET, 1, PLANE, D2D, stream));
}

// The _spt form of a fill or a copy does what its plain form does, on the thread's own stream in
// place of the null stream. It does not wait for another blocking stream.
// Source: HIP's manual on the per-thread stream.
HT_SCENARIO(per_thread_transfer) {
  ht_subject(t, "hip*_spt");
  const form *f = HT_AXIS_ROW(t, "call", ALL_FORMS);
  ht_buffer *to = buffer_for(t, f), *from = buffer_for(t, f);
  transfer x = prepare(t, f, to, from);
  const bool is_null = ht_axis_either(t, "stream", "null", "created");
  hipStream_t stream = stream_of(t, is_null ? "per_thread" : "created");
  x.stream = is_null ? NULL : stream;

  ht_gate *other = ht_gate_close(t, stream_of(t, "blocking_background"));
  ht_gate_hold(t, stream, HOLD_A_LITTLE);
  ht_scribble(t, from, stream);
  ht_scribble(t, to, stream);
  carry(t, f, x, stream);
  HT_OK(hipStreamSynchronize(stream));
  ht_gate_open(other);
  if (f->route == FILL) {
    ht_model_fill(ht_whole(to), BYTE);
  } else {
    ht_model_copy(ht_whole(to), ht_whole(from));
  }
  HT_EXPECT_MODEL(to);
}

// The _spt form of a fill or a copy refuses a null pointer, and leaves the other side alone.
// Source: HIP's header, on the plain forms, and what AMD's runtime does.
HT_SCENARIO(per_thread_transfer_refuses) {
  ht_subject(t, "hip*_spt");
  const form *f = HT_AXIS_ROW(t, "call", ALL_FORMS);
  ht_buffer *to = buffer_for(t, f), *from = buffer_for(t, f);
  transfer x = prepare(t, f, to, from);
  const bool reads_pointer = f->route == COPY || f->route == TO_SYMBOL || f->route == TO_ARRAY;
  (reads_pointer ? &x.from : &x.to)->ptr = NULL;
  ht_expect_refusal(HT_HERE, f->text, f->call(x));
  ht_scribble(t, from, hipStreamPerThread);
  HT_OK(hipStreamSynchronize(hipStreamPerThread));
  HT_EXPECT_MODEL(from);
  HT_EXPECT_MODEL(to);
}
