#include "hiptest/devicelib/oracles.h"

#define NUMBER(name) MPFR_DECL_INIT(name, ORACLE_PRECISION)

static const mpfr_rnd_t INWARD = MPFR_RNDZ;
enum { EXACT, INEXACT };

int whole(mpfr_ptr r, wide value) {
  return value < 0 ? mpfr_set_si(r, (long)value, INWARD)
                   : mpfr_set_ui(r, (unsigned long)value, INWARD);
}

wide count_ones(wide bits) {
  wide count = 0;
  for (; bits; bits /= 2) count += bits % 2;
  return count;
}

wide bit_length(wide bits) {
  wide length = 0;
  for (; bits; bits /= 2) length++;
  return length;
}

wide reversed(wide bits, int width) {
  wide result = 0;
  for (int i = 0; i < width; i++) result = 2 * result + (bits >> i & 1);
  return result;
}

wide picked_bytes(wide bytes, wide selectors) {
  wide result = 0;
  for (int i = 0; i < 4; i++) result |= (bytes >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}

wide signed_24_bits(wide bits) {
  return (bits & 0x7fffff) - (bits & 0x800000);
}

// The place of a set bit, counted from `base` on, upwards or downwards, or -1. With an offset of 0
// only the base counts (PTX, "fns").
wide nth_set_bit(wide bits, int base, int offset) {
  for (int place = 0; place < 64; place++) {
    const int low = place < base ? place : base, high = place < base ? base : place;
    const wide passed = count_ones((bits & (((wide)2 << high) - 1)) >> low);
    const bool is_wanted = offset == 0  ? place == base
                           : offset > 0 ? place >= base && passed == offset
                                        : place <= base && passed == -offset;
    if (is_wanted && (bits >> place & 1)) return place;
  }
  return -1;
}

long exponent_of(mpfr_srcptr x) {
  return mpfr_regular_p(x) ? mpfr_get_exp(x) : 0;
}

int reciprocal(mpfr_ptr r) {
  return mpfr_ui_div(r, 1, r, INWARD);
}

// A NaN becomes +0.
int clamp_to_unit(mpfr_ptr r, int inexact) {
  if (mpfr_nan_p(r) || mpfr_sgn(r) <= 0) return whole(r, 0);
  return mpfr_cmp_ui(r, 1) >= 0 ? whole(r, 1) : inexact;
}

// NaN, which no integer holds, where C leaves the quotient open.
int quotient_modulo_8(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y) {
  long quotient = 0;
  mpfr_remquo(r, &quotient, x, y, INWARD);
  return mpfr_nan_p(r) ? EXACT : whole(r, quotient & 7);
}

// MPFR's own gives +infinity for -0, unlike IEEE 754.
int exact_rsqrt(mpfr_ptr r, mpfr_srcptr x) {
  return mpfr_zero_p(x) ? mpfr_ui_div(r, 1, x, INWARD) : mpfr_rec_sqrt(r, x, INWARD);
}

int exact_logb(mpfr_ptr r, mpfr_srcptr x) {
  if (mpfr_zero_p(x)) return mpfr_set_d(r, -INFINITY, INWARD);
  return mpfr_regular_p(x) ? whole(r, exponent_of(x) - 1) : mpfr_abs(r, x, INWARD);
}

int exact_nextafter(mpfr_ptr r, const operand *in) {
  const double from = in[0].real;
  const double to = in[1].real;
  if (isunordered(from, to)) return mpfr_set_d(r, NAN, INWARD);
  if (from == to) return mpfr_set_d(r, to, INWARD);
  if (from == 0) return mpfr_set_d(r, copysign(real_value(in->kind, 1), to), INWARD);
  const uint64_t bits = (uint64_t)in->integer & mask_of(in->kind);
  return mpfr_set_d(r, real_value(in->kind, (to > from) == (from > 0) ? bits + 1 : bits - 1),
                    INWARD);
}

// hypot's rule that an infinity beats a NaN carries over.
int exact_norm(mpfr_ptr r, const operand *in, int count) {
  int inexact = mpfr_set(r, in[0].exact, INWARD);
  for (int i = 1; i < count; i++) inexact |= mpfr_hypot(r, r, in[i].exact, INWARD);
  return mpfr_number_p(r) ? inexact : EXACT;
}

static void set_root_pi(mpfr_ptr r) {
  mpfr_const_pi(r, INWARD);
  mpfr_sqrt(r, r, INWARD);
}

// From here on MPFR's erfc is slow, and the terms of the asymptotic series fall below 2^-100.
static bool is_far(mpfr_srcptr x) {
  return mpfr_number_p(x) && mpfr_cmp_ui(x, 9) > 0;
}

static bool is_negligible(mpfr_srcptr term, mpfr_srcptr sum) {
  return mpfr_zero_p(term) || exponent_of(term) < exponent_of(sum) - 105;
}

static int times_exp_of_square(mpfr_ptr r, mpfr_srcptr x, long sign) {
  NUMBER(factor);
  mpfr_sqr(factor, x, INWARD);
  mpfr_mul_si(factor, factor, sign, INWARD);
  const int inexact = mpfr_exp(factor, factor, INWARD);
  return inexact | mpfr_mul(r, r, factor, INWARD);
}

int exact_erfcx(mpfr_ptr r, mpfr_srcptr x) {
  if (!is_far(x)) {
    const int inexact = mpfr_erfc(r, x, INWARD);
    return mpfr_zero_p(r) ? inexact : inexact | times_exp_of_square(r, x, 1);
  }
  NUMBER(term);
  NUMBER(ratio);
  mpfr_sqr(ratio, x, INWARD);
  mpfr_mul_si(ratio, ratio, -2, INWARD);
  reciprocal(ratio);
  set_root_pi(term);
  mpfr_mul(term, term, x, INWARD);
  reciprocal(term);
  mpfr_set(r, term, INWARD);
  for (unsigned long odd = 1; !is_negligible(term, r); odd += 2) {
    mpfr_mul(term, term, ratio, INWARD);
    mpfr_mul_ui(term, term, odd, INWARD);
    mpfr_add(r, r, term, INWARD);
  }
  return INEXACT;
}

int exact_erfc(mpfr_ptr r, mpfr_srcptr x) {
  if (!is_far(x)) return mpfr_erfc(r, x, INWARD);
  exact_erfcx(r, x);
  times_exp_of_square(r, x, -1);
  return INEXACT;
}

// Solves erf(r) = y for a small y, or erfc(r) = y in the tail, by Newton's method. The host's
// library only supplies the first guess.
static int solve(mpfr_ptr r, mpfr_srcptr y, bool in_tail) {
  const long double target = mpfr_get_ld(y, MPFR_RNDN);
  long double guess = in_tail ? sqrtl(-logl(target)) : target;
  for (int i = 0; i < 8; i++) {
    const long double slope = M_2_SQRTPI * expl(-guess * guess);
    guess += (in_tail ? erfcl(guess) * logl(erfcl(guess) / target) : target - erfl(guess)) / slope;
  }
  mpfr_set_ld(r, guess, INWARD);
  NUMBER(step);
  NUMBER(root_pi);
  set_root_pi(root_pi);
  if (in_tail) {
    exact_erfc(step, r);
  } else {
    mpfr_erf(step, r, INWARD);
  }
  mpfr_sub(step, step, y, INWARD);
  times_exp_of_square(step, r, 1);
  mpfr_mul(step, step, root_pi, INWARD);
  mpfr_div_si(step, step, in_tail ? 2 : -2, INWARD);
  mpfr_add(r, r, step, INWARD);
  return INEXACT;
}

static int solve_tail(mpfr_ptr r, mpfr_srcptr y, bool is_negative) {
  if (mpfr_sgn(y) < 0) return mpfr_set_d(r, NAN, INWARD);
  const int inexact = mpfr_zero_p(y) ? mpfr_set_d(r, INFINITY, INWARD) : solve(r, y, true);
  mpfr_setsign(r, r, is_negative, INWARD);
  return inexact;
}

int exact_erfinv(mpfr_ptr r, mpfr_srcptr x) {
  if (mpfr_nan_p(x) || mpfr_zero_p(x)) return mpfr_set(r, x, INWARD);
  if (fabs(mpfr_get_d(x, INWARD)) <= 0.5) return solve(r, x, false);
  NUMBER(rest);
  mpfr_abs(rest, x, INWARD);
  mpfr_ui_sub(rest, 1, rest, INWARD);
  return solve_tail(r, rest, mpfr_signbit(x));
}

int exact_erfcinv(mpfr_ptr r, mpfr_srcptr x) {
  if (mpfr_get_d(x, INWARD) < 0.5) return solve_tail(r, x, false);
  NUMBER(rest);
  mpfr_ui_sub(rest, 1, x, INWARD);
  return exact_erfinv(r, rest);
}

static void set_minus_root_two(mpfr_ptr r) {
  mpfr_sqrt_ui(r, 2, INWARD);
  mpfr_neg(r, r, INWARD);
}

int exact_normcdf(mpfr_ptr r, mpfr_srcptr x) {
  NUMBER(scaled);
  set_minus_root_two(scaled);
  mpfr_div(scaled, x, scaled, INWARD);
  const int inexact = exact_erfc(r, scaled);
  return inexact | mpfr_div_2ui(r, r, 1, INWARD);
}

int exact_normcdfinv(mpfr_ptr r, mpfr_srcptr x) {
  NUMBER(factor);
  mpfr_mul_2ui(factor, x, 1, INWARD);
  const int inexact = exact_erfcinv(r, factor);
  set_minus_root_two(factor);
  return inexact | mpfr_mul(r, r, factor, INWARD);
}

// The power series, whose terms all have one sign. Order 0 or 1.
int exact_bessel_i(mpfr_ptr r, unsigned order, mpfr_srcptr x) {
  NUMBER(term);
  NUMBER(ratio);
  mpfr_div_2ui(ratio, x, 1, INWARD);
  if (mpfr_nan_p(x)) return mpfr_set(r, x, INWARD);
  if (mpfr_cmpabs_ui(x, 720) > 0) {
    mpfr_set_inf(r, order && mpfr_signbit(x) ? -1 : 1);
    return mpfr_inf_p(x) ? EXACT : INEXACT;
  }
  mpfr_pow_ui(term, ratio, order, INWARD);
  mpfr_sqr(ratio, ratio, INWARD);
  mpfr_set(r, term, INWARD);
  for (unsigned long k = 1; !is_negligible(term, r); k++) {
    mpfr_mul(term, term, ratio, INWARD);
    mpfr_div_ui(term, term, k * (k + order), INWARD);
    mpfr_add(r, r, term, INWARD);
  }
  return mpfr_zero_p(x) ? EXACT : INEXACT;
}
