#include "hiptest/devicelib/operation.h"

#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <string.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/common/sampling.h"
#include "hiptest/devicelib/program.h"

typedef struct {
  uint64_t bits;
  double bound;
  bool any_zero;
} expectation;

struct sample_set {
  const operation *row;
  size_t count;
  const operand_bits *operands;
  expectation *expected;
  ht_buffer *input, *output;
};

const operation *find_operation(ht_test *t, const operation_table *table, const char *name) {
  return &table->rows[ht_find_row(t, "operation", name, table->rows, sizeof(operation),
                                  table->count)];
}

static expectation ask_oracle(const operation *row, operand_bits operands) {
  mp_limb_t limbs[MAX_OPERANDS];
  mpfr_t exact[MAX_OPERANDS];
  operand in[MAX_OPERANDS] = {0};
  bool all_special = true;
  for (int i = 0; i < row->arity; i++) {
    const format kind = row->operands[i];
    const uint64_t bits = operands.bits[i];
    mpfr_custom_init_set(exact[i], MPFR_ZERO_KIND, 0, 64, &limbs[i]);
    in[i] = (operand){kind, exact[i], real_value(kind, bits), integer_value(kind, bits)};
    if (is_floating(kind)) {
      mpfr_set_d(exact[i], in[i].real, MPFR_RNDN);
      mpfr_setsign(exact[i], exact[i], signbit(in[i].real), MPFR_RNDN);
    } else {
      mpfr_set_ld(exact[i], (long double)in[i].integer, MPFR_RNDN);
    }
    all_special &= mpfr_zero_p(exact[i]) ? row->exact_at_zero : !mpfr_number_p(exact[i]);
  }

  // Oracles round toward zero. Making an inexact value odd lets it be rounded again, in any mode.
  MPFR_DECL_INIT(value, ORACLE_PRECISION);
  const bool is_inexact = row->oracle(value, in) != 0;
  if (is_inexact && mpfr_number_p(value) && mpfr_min_prec(value) < ORACLE_PRECISION) {
    (mpfr_signbit(value) ? mpfr_nextbelow : mpfr_nextabove)(value);
  }
  expectation expected = {
      .bound = row->bound(in[0].real, in[1].real),
      .any_zero = row->any_zero && (row->arity > 1 || in[0].real != 0),
  };
  if (!round_to_format(row->result, value, row->rounding, &expected.bits)) {
    expected.bound = UNSPECIFIED;
  } else if (is_floating(row->result) && !row->is_approximate && !is_inexact &&
             (all_special || !mpfr_regular_p(value))) {
    expected.bound = 0;
  }
  return expected;
}

typedef struct {
  sample_set *samples;
  atomic_size_t next;
} shared_samples;

enum { PORTION = 32, MAX_THREADS = 16 };

// Starting a thread costs about a tenth of this.
static const double LEAST_SECONDS_A_THREAD = 4e-4;

static bool judge_portion(shared_samples *shared) {
  sample_set *samples = shared->samples;
  const size_t first = atomic_fetch_add(&shared->next, PORTION);
  for (size_t i = first; i < first + PORTION && i < samples->count; i++)
    samples->expected[i] = ask_oracle(samples->row, samples->operands[i]);
  return first + PORTION < samples->count;
}

static void judge_the_rest(ht_test *t, size_t index, void *shared) {
  (void)t, (void)index;
  while (judge_portion(shared)) {
  }
  mpfr_free_cache();
}

static size_t threads_for(double seconds) {
  cpu_set_t cores;
  if (!mpfr_buildopt_tls_p() || sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return (size_t)fmin(seconds / LEAST_SECONDS_A_THREAD, fmin(CPU_COUNT(&cores), MAX_THREADS));
}

// The oracle is nearly all of a target's time, so the first samples show how many cores will pay.
static void judge_all(ht_test *t, sample_set *samples) {
  shared_samples shared = {.samples = samples};
  const double start = ht_now();
  bool has_more = true;
  while (has_more && ht_now() - start < LEAST_SECONDS_A_THREAD) has_more = judge_portion(&shared);
  const double share_left = has_more ? (double)samples->count / (double)shared.next - 1 : 0;
  const size_t threads = threads_for((ht_now() - start) * share_left);
  if (threads > 1) ht_threads(t, threads, judge_the_rest, &shared);
  judge_the_rest(t, 0, &shared);
}

sample_set *judge_samples(ht_test *t, const operation *row, const operand_bits *operands,
                          size_t count) {
  sample_set *samples = ht_alloc(t, 1, sizeof *samples);
  *samples = (sample_set){
      .row = row,
      .count = count,
      .operands = operands,
      .expected = ht_alloc(t, count, sizeof(expectation)),
      .input = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof(operand_bits)),
      .output = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof(uint64_t)),
  };
  judge_all(t, samples);
  return samples;
}

bool has_a_right_answer(const sample_set *samples) {
  for (size_t i = 0; i < samples->count; i++) {
    if (samples->expected[i].bound != UNSPECIFIED) return true;
  }
  return false;
}

static const char *describe(ht_test *t, format kind, uint64_t bits) {
  const int digits = FORMATS[kind].width / 4;
  if (!is_floating(kind)) {
    return ht_format(t, "%.0Lf [0x%0*" PRIx64 "]", (long double)integer_value(kind, bits), digits,
                     bits);
  }
  return ht_format(t, "%.*g [0x%0*" PRIx64 "]", kind == F64 ? 17 : 9, real_value(kind, bits),
                   digits, bits);
}

const char *describe_operands(ht_test *t, const operation *row, operand_bits operands) {
  const char *text = "";
  for (int i = 0; i < row->arity; i++) {
    text = ht_format(t, "%s%s%c = %s", text, i ? ", " : "", "xyzw"[i],
                     describe(t, row->operands[i], operands.bits[i]));
  }
  return text;
}

// Says what is wrong with a result, or null. `ulps` is its error, where the bound is in ULP.
static const char *flaw_of(format kind, expectation expected, uint64_t bits, double *ulps) {
  *ulps = 0;
  if (bits == expected.bits || expected.bound == UNSPECIFIED) return NULL;
  const double actual = real_value(kind, bits);
  const double due = real_value(kind, expected.bits);
  if (isnan(actual) || isnan(due)) return isnan(actual) && isnan(due) ? NULL : "only one is NaN";
  if (expected.bound < 0) {
    return fabs(actual - due) <= -expected.bound ? NULL : "past the absolute bound";
  }
  *ulps = ulps_between(kind, bits, expected.bits);
  if (*ulps > expected.bound) return "past the bound";
  return *ulps == 0 && expected.bound == 0 && !expected.any_zero ? "wrong sign of zero" : NULL;
}

// The sample in the high lane, when the low one has `index`. Lanes that are unrelated, that share
// all but one operand, and that are equal give every pair of truths.
typedef enum { UNRELATED, NEIGHBOURS, EQUAL } pairing;

static size_t partner_of(size_t index, size_t count, pairing lanes) {
  return (lanes == UNRELATED ? index * 1000003 + 12345 : index + (lanes == NEIGHBOURS)) % count;
}

static const uint64_t *run_form(ht_test *t, const sample_set *samples, const operation_form *form,
                                pairing lanes, form_launcher *launch) {
  operand_bits *input = (operand_bits *)samples->input->model;
  memcpy(input, samples->operands, samples->count * sizeof *input);
  for (size_t i = 0; form->shape != SCALAR && i < samples->count; i++) {
    const operand_bits *high = &samples->operands[partner_of(i, samples->count, lanes)];
    for (int k = 0; k < samples->row->arity; k++) {
      input[i].bits[k] |= high->bits[k] << FORMATS[samples->row->operands[k]].width;
    }
  }
  ht_write_model(samples->input);
  ht_renoise(samples->output);
  HT_OK(launch(form->number, samples->input->ptr, samples->output->ptr, samples->count));
  HT_OK(hipDeviceSynchronize());
  return ht_read_payload(samples->output);
}

static operand_bits input_of(const sample_set *samples, size_t index) {
  return ((const operand_bits *)samples->input->model)[index];
}

static void expect_both_lanes(ht_test *t, const sample_set *samples, pairing lanes,
                              const uint64_t *results) {
  for (size_t low = 0; low < samples->count; low++) {
    const size_t high = partner_of(low, samples->count, lanes);
    const bool due = samples->expected[low].bits && samples->expected[high].bits;
    HT_EXPECT(results[low] == due,
              "gave %" PRIu64 " for %s in the low lane and %s in the high one%s", results[low],
              describe_operands(t, samples->row, samples->operands[low]),
              describe_operands(t, samples->row, samples->operands[high]),
              program_for(t, samples->row,
                          (wrong_result){input_of(samples, low), 0, results[low], due, true}));
  }
}

static void expect_lanes(ht_test *t, const sample_set *samples, int lane_count, pairing lanes,
                         const uint64_t *results, worst_error *worst) {
  const format kind = samples->row->result;
  const char *first_failure = NULL;
  size_t failures = 0;
  for (size_t i = 0; i < samples->count; i++) {
    for (int lane = 0; lane < lane_count; lane++) {
      const size_t index = lane ? partner_of(i, samples->count, lanes) : i;
      const expectation expected = samples->expected[index];
      const uint64_t bits = results[i] >> lane * FORMATS[kind].width & mask_of(kind);
      double ulps;
      const char *flaw = flaw_of(kind, expected, bits, &ulps);
      if (ulps > worst->ulps) *worst = (worst_error){ulps, samples->operands[index]};
      if (!flaw || failures++) continue;
      const bool is_exact =
          expected.bound == 0 && !expected.any_zero && !isnan(real_value(kind, expected.bits));
      const wrong_result wrong = {input_of(samples, i), lane, bits, expected.bits, is_exact};
      first_failure = ht_format(
          t, "%s%s\n  expected %s\n  actual   %s\n  %s: the error is %.0f ULP, and the bound %g%s",
          lane_count == 1 ? ""
          : lane          ? "high lane, "
                          : "low lane, ",
          describe_operands(t, samples->row, samples->operands[index]),
          describe(t, kind, expected.bits), describe(t, kind, bits), flaw, ulps,
          fabs(expected.bound), program_for(t, samples->row, wrong));
    }
  }

  // Naming GMP also makes it a direct dependency, which the loader seeks beside the family.
  HT_EXPECT(!failures, "%zu of %zu results are wrong by MPFR %s on GMP %s. The first is at %s",
            failures, samples->count * lane_count, mpfr_get_version(), gmp_version, first_failure);
}

// A call is an expression: a function or an operator, perhaps inside one of the table's wrappers.
static void name_function(ht_test *t, const char *call) {
  static const char *const WRAPPERS[] = {"OUTPUT(", "decltype(", "one_if(", "make_float2("};
  static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  for (const char *word = call; *word; word += strspn(word, LETTERS) + 1) {
    const size_t length = strspn(word, LETTERS);
    if (!word[length]) break;
    bool is_function = length > 0 && word[length] == '(';
    for (size_t i = 0; i < HT_COUNT(WRAPPERS); i++)
      is_function &= strncmp(word, WRAPPERS[i], length + 1) != 0;
    if (!is_function) continue;
    ht_subject(t, "%.*s", (int)length, word);
    return;
  }
  static const char SIGNS[] = "+-*/<>=!";
  const char *sign = call + strcspn(call, SIGNS);
  ht_subject(t, "operator%.*s", (int)strspn(sign, SIGNS), sign);
}

worst_error expect_samples(ht_test *t, const sample_set *samples, form_launcher *launch) {
  const operation_form *form = &samples->row->form;
  name_function(t, form->call);
  worst_error worst = {0, samples->operands[0]};
  const pairing last = form->shape == SCALAR || samples->row->arity == 1 ? UNRELATED : EQUAL;
  for (pairing lanes = UNRELATED; lanes <= last; lanes++) {
    ht_subcase(t, "%s%s", form->call, form->shape == SCALAR ? "" : " on pairs");
    const uint64_t *results = run_form(t, samples, form, lanes, launch);
    if (form->shape == BOTH_LANES) {
      expect_both_lanes(t, samples, lanes, results);
    } else {
      expect_lanes(t, samples, form->shape == SCALAR ? 1 : 2, lanes, results, &worst);
    }
  }
  return worst;
}
