// What a table's oracles are written with, besides MPFR's own functions. Those that set r return
// zero only if it is exact, as MPFR's do.
#ifndef HIPTEST_DEVICELIB_ORACLES_H_
#define HIPTEST_DEVICELIB_ORACLES_H_

#include <math.h>

#include "hiptest/devicelib/operation.h"

// The operands are X, Y and Z for MPFR, x and y as doubles, and i, j and k as integers.
#define ORACLE(name, ...)                                                                       \
  static int name(mpfr_ptr r, const operand *in) {                                              \
    __attribute__((unused)) const mpfr_rnd_t mode = MPFR_RNDZ;                                  \
    __attribute__((unused)) mpfr_srcptr X = in[0].exact, Y = in[1].exact, Z = in[2].exact;      \
    __attribute__((unused)) const double x = in[0].real, y = in[1].real;                        \
    __attribute__((unused)) const wide i = in[0].integer, j = in[1].integer, k = in[2].integer; \
    return __VA_ARGS__;                                                                         \
  }

#define BOUND(name, ...)                                                                   \
  static double name(__attribute__((unused)) double x, __attribute__((unused)) double y) { \
    return __VA_ARGS__;                                                                    \
  }

// The order of jn and yn, from a row's second operand.
#define ORDER (2 + ((long)y & 7))

int whole(mpfr_ptr r, wide value);
wide count_ones(wide bits);
wide bit_length(wide bits);
wide reversed(wide bits, int width);
wide picked_bytes(wide bytes, wide selectors);
wide signed_24_bits(wide bits);
wide nth_set_bit(wide bits, int base, int offset);

long exponent_of(mpfr_srcptr x);
int reciprocal(mpfr_ptr r);
int clamp_to_unit(mpfr_ptr r, int inexact);
int quotient_modulo_8(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y);
int exact_rsqrt(mpfr_ptr r, mpfr_srcptr x);
int exact_logb(mpfr_ptr r, mpfr_srcptr x);
int exact_nextafter(mpfr_ptr r, const operand *in);
int exact_norm(mpfr_ptr r, const operand *in, int count);

// These are good to about 100 bits.
int exact_erfc(mpfr_ptr r, mpfr_srcptr x);
int exact_erfcx(mpfr_ptr r, mpfr_srcptr x);
int exact_erfinv(mpfr_ptr r, mpfr_srcptr x);
int exact_erfcinv(mpfr_ptr r, mpfr_srcptr x);
int exact_normcdf(mpfr_ptr r, mpfr_srcptr x);
int exact_normcdfinv(mpfr_ptr r, mpfr_srcptr x);
int exact_bessel_i(mpfr_ptr r, unsigned order, mpfr_srcptr x);

#endif  // HIPTEST_DEVICELIB_ORACLES_H_
