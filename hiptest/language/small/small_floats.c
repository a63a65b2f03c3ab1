// The functions are for the host and the device, so each scenario checks both.
#include <inttypes.h>
#include <math.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/language/small/small_float_model.h"

enum { MAX_SAMPLES = 6 * 1100 };

static const char *const WIDE_NAMES[] = {"float", "double", "half", "bfloat16"};
static const char *const FORMS[] = {"single", "pair", "class"};

// Each sample is an operand's bits, and the value that must come of it.
typedef struct {
  small_conversion how;
  size_t count;
  uint64_t bits[MAX_SAMPLES];
  double given[MAX_SAMPLES], due[MAX_SAMPLES];
} sample_list;

static sample_list *new_samples(ht_test *t, small_conversion how) {
  sample_list *samples = ht_alloc(t, 1, sizeof *samples);
  samples->how = how;
  return samples;
}

static size_t high_lane_of(const sample_list *samples, size_t index) {
  return (index * 37 + 11) % samples->count;
}

static small_operands operands_of(const sample_list *samples, size_t index) {
  const small_conversion how = samples->how;
  const uint64_t low = samples->bits[index];
  const uint64_t high = how.form == AS_PAIR ? samples->bits[high_lane_of(samples, index)] : 0;
  if (how.widens) return (small_operands){{low | high << SMALL_FORMATS[how.format].lane_bits}};
  return (small_operands){{low, high}};
}

static void expect_result(ht_test *t, const sample_list *samples, size_t index, uint64_t result,
                          const char *side) {
  const small_conversion how = samples->how;
  const unsigned lane_bits = !how.widens             ? SMALL_FORMATS[how.format].lane_bits
                             : how.wide == WIDE_HALF ? 16
                                                     : 32;
  for (unsigned lane = 0; lane <= (how.form == AS_PAIR); lane++) {
    const size_t i = lane ? high_lane_of(samples, index) : index;
    const uint64_t bits = result >> lane * lane_bits & ~(UINT64_MAX << lane_bits);
    const double actual = how.widens ? wide_value(how.wide, bits) : small_value(how.format, bits);
    const double due = samples->due[i];
    HT_EXPECT(isnan(due) ? isnan(actual) : actual == due && !signbit(actual) == !signbit(due),
              "on the %s, lane %u, from %.17g [0x%" PRIx64
              "]\n  expected %.17g\n  actual   %.17g [0x%" PRIx64 "]",
              side, lane, samples->given[i], samples->bits[i], due, actual, bits);
  }
}

// By HIP's names. On CUDA they start with __nv_.
static void name_conversion(ht_test *t, small_conversion how) {
  static const char *const WIDE_TYPES[] = {"float", "double", "halfraw", "bfloat16raw"};
  const char *width = how.format <= E5M2_FNUZ ? "fp8" : how.format == E2M1 ? "fp4" : "fp6";
  const char *wide = ht_format(t, "%s%s", WIDE_TYPES[how.wide], how.form == AS_PAIR ? "2" : "");
  const char *small = ht_format(t, "%s%s", width, how.form == AS_PAIR ? "x2" : "");
  if (how.form == AS_CLASS) {
    ht_subject(t, "__hip_%s_%s", width, SMALL_FORMATS[how.format].name);
  } else {
    ht_subject(t, "__hip_cvt_%s_to_%s", how.widens ? small : wide, how.widens ? wide : small);
  }
}

static void expect_conversions(ht_test *t, const sample_list *samples) {
  const small_conversion how = samples->how;
  const char *name = SMALL_FORMATS[how.format].name;
  name_conversion(t, how);
  ht_subcase(t, "%s, %s%s", WIDE_NAMES[how.wide], FORMS[how.form],
             how.saturates ? ", saturating" : "");
  if (convert_on_host(how, operands_of(samples, 0)) == SMALL_IS_MISSING)
    ht_skip(t, "this SDK has no %s", name);

  ht_buffer *input =
      ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, samples->count * sizeof(small_operands));
  ht_buffer *output = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, samples->count * sizeof(uint64_t));
  small_operands *operands = (small_operands *)input->model;
  for (size_t i = 0; i < samples->count; i++) operands[i] = operands_of(samples, i);
  ht_write_model(input);
  HT_OK(launch_conversion(how, input->ptr, output->ptr, samples->count));
  HT_OK(hipDeviceSynchronize());
  const uint64_t *results = ht_read_payload(output);
  const bool is_on_device = results[0] != SMALL_IS_MISSING;
  for (size_t i = 0; is_on_device && i < samples->count; i++)
    expect_result(t, samples, i, results[i], "device");
  for (size_t i = 0; i < samples->count; i++)
    expect_result(t, samples, i, convert_on_host(how, operands[i]), "host");
  if (!is_on_device && how.saturates == !how.widens)
    ht_note(t, "this architecture has %s on the host only", name);
}

static small_conversion chosen_conversion(ht_test *t) {
  return (small_conversion){.format = HT_AXIS_ROW(t, "format", SMALL_FORMATS) - SMALL_FORMATS,
                            .form = HT_AXIS_ROW(t, "form", FORMS) - FORMS};
}

// Every code of an fp8, fp6 or fp4 format widens to exactly its value.
// Source: the CUDA Math API, since HIP names these functions without defining them.
HT_SCENARIO(small_widen) {
  sample_list *samples = new_samples(t, chosen_conversion(t));
  samples->how.widens = true;
  samples->how.wide = samples->how.form == AS_CLASS ? WIDE_FLOAT : WIDE_HALF;
  samples->count = 2 * SMALL_FORMATS[samples->how.format].sign;
  for (unsigned code = 0; code < samples->count; code++) {
    samples->bits[code] = code;
    samples->given[code] = samples->due[code] = small_value(samples->how.format, code);
  }
  expect_conversions(t, samples);
}

// Adds both signs, if the wide format has the value.
static void add(sample_list *samples, double magnitude) {
  const small_conversion how = samples->how;
  if (isfinite(magnitude) && fmod(magnitude, wide_step(how.wide, magnitude)) != 0) return;
  for (int sign = 1; sign >= -1; sign -= 2) {
    const size_t i = samples->count++;
    samples->given[i] = copysign(magnitude, sign);
    samples->bits[i] = wide_bits(how.wide, samples->given[i]);
    samples->due[i] = small_nearest(how.format, samples->given[i], how.saturates);
  }
}

static double middle_after(small_format format, unsigned code) {
  return (small_magnitude(format, code) + small_magnitude(format, code + 1)) / 2;
}

static void add_boundaries(sample_list *samples) {
  const small_conversion how = samples->how;
  for (unsigned code = 0; code < SMALL_FORMATS[how.format].largest; code++) {
    const double middle = middle_after(how.format, code), step = wide_step(how.wide, middle);
    add(samples, middle - step);
    add(samples, middle);
    add(samples, middle + step);
    add(samples, small_magnitude(how.format, code + 1));
  }
}

static void add_powers(sample_list *samples, int first, int last) {
  for (int exponent = first; exponent <= last; exponent++) {
    const double power = ldexp(1, exponent);
    add(samples, power);
    add(samples, 1.5 * power);
    add(samples, power + (power - wide_step(samples->how.wide, power)));
  }
}

static void add_tiny(sample_list *samples) {
  add(samples, 0);
  add_powers(samples, wide_lowest(samples->how.wide),
             ilogb(middle_after(samples->how.format, 0)) - 1);
}

// Above the largest number, and nearer to it than to where the next would be.
static void add_brink(sample_list *samples) {
  const small_conversion how = samples->how;
  const unsigned largest = SMALL_FORMATS[how.format].largest;
  const double top = small_magnitude(how.format, largest),
               middle = middle_after(how.format, largest);
  add(samples, top + wide_step(how.wide, top));
  add(samples, middle - wide_step(how.wide, middle));
  add(samples, middle);
}

static void add_beyond(sample_list *samples) {
  const small_conversion how = samples->how;
  const double middle = middle_after(how.format, SMALL_FORMATS[how.format].largest);
  add(samples, middle + wide_step(how.wide, middle));
  add_powers(samples, ilogb(middle) + 1, wide_highest(how.wide));
}

static void add_infinity(sample_list *samples) {
  add(samples, INFINITY);
}

static void add_nan(sample_list *samples) {
  add(samples, NAN);
}

// Only the functions of fp8 can do without saturation.
static void expect_narrowing(ht_test *t, small_conversion how, void (*add_samples)(sample_list *)) {
  const int modes = how.format <= E5M2_FNUZ && how.form != AS_CLASS ? 2 : 1;
  for (int mode = 0; mode < modes; mode++) {
    how.saturates = mode == 0;
    sample_list *samples = new_samples(t, how);
    add_samples(samples);
    expect_conversions(t, samples);
  }
}

// The samples are each number of the format, each midpoint, and the midpoint's two neighbours.

// A conversion to fp8, fp6 or fp4 rounds once, to nearest and ties to even.
// Source: the CUDA Math API, since HIP names these functions without defining them.
HT_SCENARIO(small_round) {
  small_conversion how = chosen_conversion(t);
  how.wide = HT_AXIS_ROW(t, "from", WIDE_NAMES) - WIDE_NAMES;
  expect_narrowing(t, how, add_boundaries);
}

// In a conversion to fp8, fp6 or fp4, a tiny value becomes zero with its sign. One that rounds to
// more than the largest number saturates if asked to, and otherwise becomes an infinity, or a NaN
// where the format has none.
// Source: the CUDA Math API, since HIP names these functions without defining them.
HT_SCENARIO(small_limits) {
  static const struct {
    const char *name;
    void (*add_samples)(sample_list *);
  } RANGES[] = {{"tiny", add_tiny},
                {"brink", add_brink},
                {"beyond", add_beyond},
                {"infinity", add_infinity},
                {"nan", add_nan}};
  small_conversion how = chosen_conversion(t);
  for (how.wide = WIDE_FLOAT; how.wide <= WIDE_BFLOAT16; how.wide++)
    expect_narrowing(t, how, HT_AXIS_ROW(t, "range", RANGES)->add_samples);
}
