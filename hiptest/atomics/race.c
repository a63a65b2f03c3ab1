#include "hiptest/atomics/race.h"

#include "hiptest/atomics/oracle/serial.h"
#include "hiptest/common/noise.h"

void require_call(ht_test *t, atomic_call call) {
  if (sdk_has(call)) return;
  ht_skip(t, "HIP %d.%d lacks this form of %s for %s", HIP_VERSION_MAJOR, HIP_VERSION_MINOR,
          OPERATIONS[call.operation].function, TYPES[call.type].spelling);
}

static void name_call(ht_test *t, atomic_call call) {
  const operation *row = &OPERATIONS[call.operation];
  if (call.form == FORM_BUILTIN) {
    ht_subject(t, "__hip_atomic_fetch_%s", row->name);
  } else if (call.form == FORM_SAFE || call.form == FORM_UNSAFE) {
    ht_subject(t, "%ssafeA%s", call.form == FORM_UNSAFE ? "un" : "", row->function + 1);
  } else {
    ht_subject(t, "%s%s", row->function, call.form == FORM_SYSTEM ? "_system" : "");
  }
}

// Whole numbers, so that a sum is exact in any order. A double's reach into both of its halves.
static uint64_t exact_addend(type_id type, uint64_t noise) {
  const double size = (double)(1 + (noise >> (type == TYPE_FLOAT ? 58 : 32)));
  return bits_of_number(type, noise & 1 ? -size : size);
}

static uint64_t normal_number(type_id type, uint64_t noise) {
  return bits_of_number(type, (double)(int64_t)(noise | 1));
}

// One of four values that share halves, so that a swap often succeeds and often nearly does.
static uint64_t one_of_four(size_t size, uint64_t theme, uint64_t noise) {
  const uint64_t low_half = all_bits(size) >> 4 * size;
  return theme ^ (noise & 1 ? low_half : 0) ^ (noise & 2 ? ~low_half : 0);
}

static uint64_t counter_limit(uint64_t theme) {
  return 2 + theme % 1000;
}

// `theme` is the same for all of a race's values.
static uint64_t draw_value(atomic_call call, uint64_t theme, uint64_t noise) {
  const value_type *type = &TYPES[call.type];
  switch (call.operation) {
    case OP_ADD:
    case OP_SUB:
      return type->is_floating ? exact_addend(type->id, noise) : noise;
    case OP_INC:
    case OP_DEC:
      return noise % counter_limit(theme);
    case OP_CAS:
      return one_of_four(type->size, theme, noise);
    default:
      return type->is_floating ? normal_number(type->id, noise) : noise;
  }
}

// A whole random mask would settle every bit within a few steps.
static uint64_t draw_operand(atomic_call call, uint64_t theme, uint64_t noise) {
  const uint64_t one_bit = (uint64_t)1 << noise % (8 * TYPES[call.type].size);
  switch (call.operation) {
    case OP_INC:
    case OP_DEC:
      return counter_limit(theme);
    case OP_AND:
      return ~one_bit;
    case OP_OR:
      return one_bit;
    default:
      return draw_value(call, theme, noise);
  }
}

race race_new(ht_test *t, const cell_array *cells, atomic_call call, size_t step_count) {
  name_call(t, call);
  race self = {cells, call, .steps = ht_alloc(t, step_count, sizeof(atomic_step)), step_count};
  const uint64_t mask = all_bits(cells->type->size);
  const uint64_t theme = ht_random(t);
  for (size_t i = 0; i < cells->view.count; i++) {
    self.initial[i] = draw_value(call, theme, ht_random(t)) & mask;
  }
  for (size_t i = 0; i < step_count; i++) {
    self.steps[i] = (atomic_step){draw_operand(call, theme, ht_noise(theme, 3 * i)) & mask,
                                  draw_value(call, theme, ht_noise(theme, 3 * i + 1)) & mask,
                                  ht_noise(theme, 3 * i + 2)};
  }
  cells_write(cells, self.initial);
  return self;
}

ht_buffer *steps_upload(ht_test *t, const atomic_step *steps, size_t count) {
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof *steps);
  memcpy(buffer->model, steps, buffer->width);
  ht_write_model(buffer);
  return buffer;
}

void steps_download(ht_buffer *buffer, atomic_step *steps) {
  const atomic_step *done = ht_read_payload(buffer);
  for (size_t i = 0; i < buffer->width / sizeof *steps; i++) steps[i].returned = done[i].returned;
}

void run_steps(ht_test *t, cells_view cells, grid_shape grid, atomic_call call,
               atomic_step *steps) {
  name_call(t, call);
  ht_buffer *buffer = steps_upload(t, steps, threads_in(grid));
  HT_OK(launch_update(cells, grid, call, buffer->ptr, true, NULL));
  HT_OK(hipStreamSynchronize(NULL));
  steps_download(buffer, steps);
}

void expect_serial_order(ht_test *t, const race *finished) {
  uint64_t final[MAX_WARP_SIZE];
  cells_read(t, finished->cells, final);
  const update_history history = {finished->call,       finished->steps,
                                  finished->step_count, finished->cells->view.count,
                                  finished->initial,    final};
  char problem[256];
  HT_EXPECT(fits_serial_order(&history, problem, sizeof problem), "%s", problem);
}
