#include "hiptest/language/small/small_float_model.h"

#include <math.h>

const small_traits SMALL_FORMATS[] = {
    [E4M3] = {"e4m3", 0x80, 3, 7, 0x7e, .lane_bits = 8},
    [E5M2] = {"e5m2", 0x80, 2, 15, 0x7b, .has_infinity = true, .lane_bits = 8},
    [E4M3_FNUZ] = {"e4m3_fnuz", 0x80, 3, 8, 0x7f, .has_one_zero = true, .lane_bits = 8},
    [E5M2_FNUZ] = {"e5m2_fnuz", 0x80, 2, 16, 0x7f, .has_one_zero = true, .lane_bits = 8},
    [E2M3] = {"e2m3", 0x20, 3, 1, 0x1f, .lane_bits = 8},
    [E3M2] = {"e3m2", 0x20, 2, 3, 0x1f, .lane_bits = 8},
    [E2M1] = {"e2m1", 0x08, 1, 1, 0x07, .lane_bits = 4},
};

static const struct {
  int width, fraction_bits, bias;
} WIDE_FORMATS[] = {
    [WIDE_FLOAT] = {32, 23, 127},
    [WIDE_DOUBLE] = {64, 52, 1023},
    [WIDE_HALF] = {16, 10, 15},
    [WIDE_BFLOAT16] = {16, 7, 127},
};

static double magnitude_of(uint64_t code, int fraction_bits, int bias) {
  const int field = (int)(code >> fraction_bits);
  const double fraction = ldexp((double)(code % (1ULL << fraction_bits)), -fraction_bits);
  return field ? ldexp(1 + fraction, field - bias) : ldexp(fraction, 1 - bias);
}

double small_magnitude(small_format format, unsigned code) {
  return magnitude_of(code, SMALL_FORMATS[format].fraction_bits, SMALL_FORMATS[format].bias);
}

double small_value(small_format format, unsigned code) {
  const small_traits *traits = &SMALL_FORMATS[format];
  const unsigned rest = code % traits->sign;
  const double sign = code & traits->sign ? -1 : 1;
  if (traits->has_infinity && rest == traits->largest + 1) return sign * INFINITY;
  if (rest > traits->largest || (traits->has_one_zero && code == traits->sign)) return NAN;
  return sign * small_magnitude(format, rest);
}

double small_nearest(small_format format, double value, bool saturates) {
  const small_traits *traits = &SMALL_FORMATS[format];
  if (isnan(value)) return NAN;
  unsigned code = 0;
  for (; code < traits->largest + !saturates; code++) {
    const double middle = (small_magnitude(format, code) + small_magnitude(format, code + 1)) / 2;
    if (fabs(value) < middle || (fabs(value) == middle && code % 2 == 0)) break;
  }
  if (code > traits->largest) return traits->has_infinity ? copysign(INFINITY, value) : NAN;
  return code == 0 && traits->has_one_zero ? 0 : copysign(small_magnitude(format, code), value);
}

int wide_highest(wide_format format) {
  return WIDE_FORMATS[format].bias;
}

int wide_lowest(wide_format format) {
  return 1 - WIDE_FORMATS[format].bias - WIDE_FORMATS[format].fraction_bits;
}

double wide_step(wide_format format, double value) {
  return fmax(exp2(logb(value) - WIDE_FORMATS[format].fraction_bits),
              ldexp(1, wide_lowest(format)));
}

static uint64_t wide_infinity(wide_format format) {
  return (2ULL * WIDE_FORMATS[format].bias + 1) << WIDE_FORMATS[format].fraction_bits;
}

uint64_t wide_bits(wide_format format, double value) {
  const int fraction_bits = WIDE_FORMATS[format].fraction_bits;
  const uint64_t sign = (uint64_t)(signbit(value) != 0) << (WIDE_FORMATS[format].width - 1);
  if (!isfinite(value))
    return sign | wide_infinity(format) | (isnan(value) ? 1ULL << (fraction_bits - 1) : 0);
  const double step = wide_step(format, value);
  return sign | (((uint64_t)(ilogb(step) - wide_lowest(format)) << fraction_bits) +
                 (uint64_t)(fabs(value) / step));
}

double wide_value(wide_format format, uint64_t bits) {
  const uint64_t sign = 1ULL << (WIDE_FORMATS[format].width - 1), rest = bits % sign;
  const double magnitude =
      rest > wide_infinity(format) ? NAN
      : rest == wide_infinity(format)
          ? INFINITY
          : magnitude_of(rest, WIDE_FORMATS[format].fraction_bits, WIDE_FORMATS[format].bias);
  return bits & sign ? -magnitude : magnitude;
}
