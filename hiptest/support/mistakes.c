#include "hiptest/support/mistakes.h"

// A store with no address, and no symbol.
static void lose(ht_test *t, ht_side *side) {
  ht_buffer *nowhere = ht_alloc(t, 1, sizeof *nowhere);
  nowhere->memory = side->store->buffer->memory;
  side->store = ht_store_of(t, nowhere);
}

static ht_side *special_side(ht_operation *op) {
  return op->dst.store->array || op->dst.store->symbol ? &op->dst : &op->src;
}

typedef enum {
  NULL_DESTINATION,
  NULL_SOURCE,
  NARROW_DESTINATION,
  NARROW_SOURCE,
  SHORT_SLICE,
  UNKNOWN_DIRECTION,
  WRONG_DIRECTION,
  NO_SYMBOL,
  PAST_WIDTH,
  PAST_HEIGHT,
  PAST_DEPTH,
  WRAPPING_OFFSET
} mistake_kind;

// HIP's header lists each function's statuses without saying which fits what. So a mistake gets
// hipErrorInvalidValue, or the more exact status if there is one.
typedef struct {
  const char *name;
  mistake_kind kind;
  hipError_t exact_status;
} mistake;

static const mistake MISTAKES[] = {
    {"null_destination", NULL_DESTINATION, hipErrorInvalidDevicePointer},
    {"null_source", NULL_SOURCE, hipErrorInvalidDevicePointer},
    {"narrow_destination", NARROW_DESTINATION, hipErrorInvalidPitchValue},
    {"narrow_source", NARROW_SOURCE, hipErrorInvalidPitchValue},
    {"short_slice", SHORT_SLICE, hipErrorInvalidPitchValue},
    {"unknown_direction", UNKNOWN_DIRECTION, hipErrorInvalidMemcpyDirection},
    {"wrong_direction", WRONG_DIRECTION, hipErrorInvalidMemcpyDirection},
    {"no_symbol", NO_SYMBOL, hipErrorInvalidSymbol},
    {"past_width", PAST_WIDTH, hipErrorInvalidValue},
    {"past_height", PAST_HEIGHT, hipErrorInvalidValue},
    {"past_depth", PAST_DEPTH, hipErrorInvalidValue},
    {"wrapping_offset", WRAPPING_OFFSET, hipErrorInvalidValue},
};

static ht_operation spoil(ht_test *t, ht_operation op, mistake_kind kind) {
  ht_side *special = special_side(&op);  // The array or the symbol, whose bounds a runtime knows.
  switch (kind) {
    case NULL_DESTINATION:
      lose(t, &op.dst);
      break;
    case NULL_SOURCE:
      lose(t, &op.src);
      break;
    case NARROW_DESTINATION:
      op.dst.pitch = op.extent.width - (op.element_size ? op.element_size : 1);
      break;
    case NARROW_SOURCE:
      op.src.pitch = op.extent.width - 1;
      break;
    case SHORT_SLICE:
      op.dst.slice_rows = op.extent.height - 1;
      break;
    case UNKNOWN_DIRECTION:
      op.direction = (hipMemcpyKind)7;
      break;
    case WRONG_DIRECTION:
      op.direction = special == &op.dst ? hipMemcpyDeviceToHost : hipMemcpyHostToDevice;
      break;
    case NO_SYMBOL:
      lose(t, special);
      break;
    case PAST_WIDTH:
      special->position.x =
          special->store->buffer->width - op.extent.width + special->store->element_size;
      break;
    case PAST_HEIGHT:
      special->position.y = special->store->buffer->height - op.extent.height + 1;
      break;
    case PAST_DEPTH:
      special->position.z = special->store->buffer->depth - op.extent.depth + 1;
      break;
    case WRAPPING_OFFSET:
      special->position.x = SIZE_MAX - op.extent.width / 2;
      break;
  }
  return op;
}

void ht_expect_mistake_refused(ht_test *t, const ht_form *form, const ht_operation *valid) {
  const mistake *chosen = HT_AXIS_ROW(t, "mistake", MISTAKES);
  const ht_operation spoiled = spoil(t, *valid, chosen->kind);
  const ht_target targets[] = {{.verb = HT_CALL},
                               {.verb = HT_QUEUE, .stream = ht_stream(t, "created")}};
  for (size_t i = 0; i < HT_COUNT(targets); i++) {
    const hipError_t status = form->issue(&spoiled, targets[i]);
    ht_subject(t, "%s", ht_last_scenario_call());
    HT_STATUS_OF(ht_last_scenario_call(), status, hipErrorInvalidValue, chosen->exact_status);
    HT_OK(hipDeviceSynchronize());
    ht_buffer *destination = ht_store_fetch(t, valid->dst.store);
    HT_EXPECT_MODEL(destination);
  }
  ht_submit(ht_route_new(t, "sync"), form, valid, 1);
}
