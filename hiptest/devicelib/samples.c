#include "hiptest/devicelib/samples.h"

#include <math.h>

#include "hiptest/common/core.h"

enum { MAX_EDGES = 128, FIRST_FEW_EDGES = 7 };

typedef struct {
  uint64_t bits[MAX_EDGES];
  size_t count;
} edge_list;

static uint64_t nearest(format kind, double value) {
  MPFR_DECL_INIT(exact, 53);
  mpfr_set_d(exact, value, MPFR_RNDN);
  uint64_t bits = 0;
  round_to_format(kind, exact, MPFR_RNDN, &bits);
  return bits;
}

static void add_both_signs(edge_list *edges, format kind, uint64_t bits) {
  edges->bits[edges->count++] = bits & mask_of(kind);
  edges->bits[edges->count++] =
      (is_floating(kind) ? bits ^ sign_bit_of(kind) : -bits) & mask_of(kind);
}

static void add_floating_edges(edge_list *edges, format kind, int arity) {
  const uint64_t infinity = infinity_of(kind);
  const uint64_t least_normal = 1ULL << FORMATS[kind].fraction_bits;
  const uint64_t one = nearest(kind, 1);
  const uint64_t patterns[] = {0,       infinity,         one,          infinity + least_normal / 2,
                               1,       least_normal - 1, least_normal, infinity - 1,
                               one - 1, one + 1};
  for (size_t i = 0; i < HT_COUNT(patterns); i++) add_both_signs(edges, kind, patterns[i]);
  static const double SMALL[] = {0.5, 1.5, 2, 2.5, 3, 4, 8, M_PI};
  for (size_t i = 0; i < HT_COUNT(SMALL); i++) add_both_signs(edges, kind, nearest(kind, SMALL[i]));

  // What a signalling NaN does to pow, fmax and their kin is open, so only comparisons get one.
  if (FORMATS[kind].width == 16) add_both_signs(edges, kind, infinity + least_normal / 4);
  if (arity > 1) return;
  static const double TURNING_POINTS[] = {
      0x1.fffffep-2,  0x1.fffffffffffffp-2,
      M_PI_2,  // Where rounding and reduction slip.
      88.72,          103.9,
      709.78,         745.1,
      1023.5,         1074,
      171.6,  // Where results leave the range.
      65504,          65519,
      65520,          0x1p-24,
      0x1p-25,        0x1.8p-24,  // Half's limits.
      0x1.b0ep-13,    0x1.b0fffep-13,
      0x1.b1p-13,  // Around a half, once cut wrongly.
      0x1.fffffep127, 0x1.ffffffp127,
      0x1p-149,       0x1p-150,  // Float's limits.
      0x1p23 + 1,     0x1p52 + 1,
      0x1p31 - 0.5,   0x1p31,
      0x1p32 - 1,     0x1p63,
      0x1.fffffep63,
  };
  for (size_t i = 0; i < HT_COUNT(TURNING_POINTS); i++) {
    add_both_signs(edges, kind, nearest(kind, TURNING_POINTS[i]));
  }
}

static edge_list edges_of(format kind, int arity) {
  edge_list edges = {0};
  if (is_floating(kind)) {
    add_floating_edges(&edges, kind, arity);
  } else {
    const uint64_t top = sign_bit_of(kind);
    const uint64_t values[] = {
        1,
        top - 1,
        32,
        0,
        top,
        2,
        31,
        33,
        123,
        789,
        149,
        1074,
        65519,
        65520,
        0x7fffff,
        0x800000,
        0x1000001,
        0xffffffff,
        (1ULL << 53) + 1,
        (1ULL << 60) + (1ULL << 36) + 1};  // The last is a tie only if it is rounded twice.
    for (size_t i = 0; i < HT_COUNT(values); i++) add_both_signs(&edges, kind, values[i]);
  }
  if (arity > 2) edges.count = FIRST_FEW_EDGES;
  return edges;
}

// Of any length, and often with a tail of zeros, which makes ties.
static uint64_t random_digits(ht_test *t, int width) {
  const int length = 1 + (int)(ht_random(t) % width);
  const uint64_t digits = (ht_random(t) | 1ULL << 63) >> (64 - length);
  return digits << ht_random(t) % (width - length + 1);
}

static uint64_t random_operand(ht_test *t, const operation *row, format kind, size_t style) {
  const uint64_t bits = ht_random(t) & mask_of(kind);
  const uint64_t nudge = ht_random(t) % 3 - 1;
  const bool is_negative = bits & sign_bit_of(kind);
  if (!is_floating(kind)) {
    if (style == 0) return bits;
    const uint64_t magnitude =
        style == 1 ? bits % 300 : random_digits(t, FORMATS[kind].width) + nudge;
    return (is_negative && FORMATS[kind].is_signed ? -magnitude : magnitude) & mask_of(kind);
  }
  if (style == 0) {
    const uint64_t quiet = 1ULL << (FORMATS[kind].fraction_bits - 1);
    return isnan(real_value(kind, bits)) ? bits | quiet : bits;
  }
  if (style == 1) {
    const double share = ldexp((double)ht_random(t), -64);
    return nearest(kind, row->busy[0] + share * (row->busy[1] - row->busy[0]));
  }
  const double digits = (double)random_digits(t, FORMATS[kind].fraction_bits + 1);
  const int exponent =
      ht_random(t) % 2 ? (int)(ht_random(t) % 96) - 30 : (int)(ht_random(t) % 16) - 4;
  const uint64_t magnitude = nearest(kind, ldexp(digits, exponent - ilogb(digits)));
  const bool can_move = magnitude != 0 && magnitude != infinity_of(kind);
  return (magnitude + (can_move ? nudge : 0)) | (bits & sign_bit_of(kind));
}

static bool is_of_class(const operation *row, operand_class wanted, operand_bits operands) {
  bool has_nan = false, has_special = false;
  for (int k = 0; k < row->arity; k++) {
    if (!is_floating(row->operands[k])) continue;
    const double value = real_value(row->operands[k], operands.bits[k]);
    has_nan |= isnan(value) != 0;
    has_special |= value == 0 || !isfinite(value);
  }
  if (wanted == NO_NAN) return !has_nan;
  return wanted == ANY_OPERANDS || has_special == (wanted == SOME_SPECIAL);
}

size_t keep_class(const operation *row, operand_class wanted, operand_bits *operands,
                  size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (is_of_class(row, wanted, operands[i])) operands[kept++] = operands[i];
  }
  return kept;
}

// x * y is a tie that z breaks, unless their sum is first rounded to a wider format.
static operand_bits broken_tie(format kind) {
  const uint64_t least_normal = 1ULL << FORMATS[kind].fraction_bits;
  return (operand_bits){
      {nearest(kind, 1) + 1, nearest(kind, 1.5), sign_bit_of(kind) | least_normal}};
}

static sample_set *judge_class(ht_test *t, const operation *row, operand_class wanted,
                               operand_bits *operands, size_t count) {
  sample_set *samples = judge_samples(t, row, operands, keep_class(row, wanted, operands, count));
  if (!has_a_right_answer(samples))
    HT_CANNOT_RUN("%s may give anything for each of these operands", row->form.call);
  return samples;
}

sample_set *choose_samples(ht_test *t, const operation *row, operand_class wanted,
                           size_t random_count) {
  if (row->arity == 1 && FORMATS[row->operands[0]].width == 16) {
    operand_bits *all = ht_alloc(t, 1 << 16, sizeof *all);
    for (size_t i = 0; i < 1 << 16; i++) all[i].bits[0] = i;
    return judge_class(t, row, wanted, all, 1 << 16);
  }
  edge_list edges[MAX_OPERANDS];
  size_t edge_count = 1;
  for (int k = 0; k < row->arity; k++) {
    edges[k] = edges_of(row->operands[k], row->arity);
    edge_count *= edges[k].count;
  }
  operand_bits *operands = ht_alloc(t, edge_count + random_count + 1, sizeof *operands);
  for (size_t i = 0; i < edge_count; i++) {
    size_t rest = i;
    for (int k = 0; k < row->arity; rest /= edges[k++].count) {
      operands[i].bits[k] = edges[k].bits[rest % edges[k].count];
    }
  }
  for (size_t i = 0; i < random_count; i++) {
    for (int k = 0; k < row->arity; k++) {
      const size_t style = i % 4 < 3 ? i % 4 : ht_random(t) % 3;
      operands[edge_count + i].bits[k] = random_operand(t, row, row->operands[k], style);
    }
  }
  size_t count = edge_count + random_count;
  if (row->arity == 3 && is_floating(row->result)) operands[count++] = broken_tie(row->result);
  return judge_class(t, row, wanted, operands, count);
}
