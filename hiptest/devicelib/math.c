#include <stdlib.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/devicelib/samples.h"

enum { CONFIRMED_FINDINGS = 64, USUAL_INPUTS_PER_THREAD = 4 };

static int worse_first(const void *left, const void *right) {
  const float a = ((const sweep_finding *)left)->excess;
  const float b = ((const sweep_finding *)right)->excess;
  return (a < b) - (a > b);
}

// The device compares the function with its double twin. That only finds suspects: MPFR judges.
static worst_error sweep(ht_test *t, const operation *row, const operation *twin,
                         uint64_t *visited) {
  const size_t units = ht_attribute(t, hipDeviceAttributeMultiprocessorCount);
  const size_t blocks = ht_budget_from(t, 1, units / 4 + 1, units * 8);
  const size_t threads = blocks * SWEEP_BLOCK_THREADS;
  const size_t inputs =
      ht_budget_from(t, threads, threads * units * USUAL_INPUTS_PER_THREAD, UINT32_MAX);
  const uint32_t step = (UINT32_MAX / inputs) | 1;
  const sweep_plan plan = {row->form.number, twin->form.number, !is_floating(row->result),
                           ht_random(t) % step, step};
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, threads * sizeof(sweep_finding));
  ht_variant(t, "sweep");
  HT_OK(launch_sweep(plan, buffer->ptr, blocks));
  HT_OK(hipDeviceSynchronize());

  sweep_finding *findings = ht_read_payload(buffer);
  for (size_t i = 0; i < threads; i++) *visited += findings[i].visited;
  HT_EXPECT_EQ(*visited, (uint64_t)(UINT32_MAX - plan.first) / step + 1);

  qsort(findings, threads, sizeof *findings, worse_first);
  size_t count = CONFIRMED_FINDINGS;
  while (count < threads && count < 64 * CONFIRMED_FINDINGS && findings[count].excess > 0) count++;
  operand_bits *suspects = ht_alloc(t, count, sizeof *suspects);
  for (size_t i = 0; i < count; i++) suspects[i].bits[0] = findings[i].input;
  count = keep_class(row, NO_SPECIAL, suspects, count);
  if (count == 0) return (worst_error){0};
  return expect_samples(t, judge_samples(t, row, suspects, count), launch_math);
}

static const operation *chosen_row(ht_test *t, const char *type) {
  return find_operation(t, &math_table,
                        ht_format(t, "%s_%s", type, ht_axis_to_parse(t, "function")));
}

static const sample_set *samples_for(ht_test *t, const operation *row, operand_class wanted) {
  return choose_samples(t, row, wanted, ht_budget_from(t, 256, 1500, 6000));
}

// A math function gives the prescribed result when an operand is a zero, an infinity or a NaN.
// Source: C17, annex F, and the CUDA Math API for the functions that C lacks.
HT_SCENARIO(math_special) {
  expect_samples(t, samples_for(t, chosen_row(t, ht_axis_to_parse(t, "type")), SOME_SPECIAL),
                 launch_math);
}

// The bounds are in math.bzl.

// For finite operands other than zero, a math function stays within its vendor's bound of the
// correctly rounded result.
// Source: CUDA's programming guide, "Mathematical Functions", or on AMD its device library's
// OCML.md. Where neither has a bound, it is hiptest's own.
HT_SCENARIO(math) {
  const operation *row = chosen_row(t, ht_axis_to_parse(t, "type"));
  const sample_set *samples = samples_for(t, row, NO_SPECIAL);
  worst_error worst = expect_samples(t, samples, launch_math);

  uint64_t visited = 0;
  if (row->arity == 1 && row->operands[0] == F32) {
    const worst_error swept = sweep(t, row, chosen_row(t, "double"), &visited);
    if (swept.ulps > worst.ulps) worst = swept;
  }
  ht_note(t, "worst error %.0f ULP, at %s%s", worst.ulps, describe_operands(t, row, worst.operands),
          visited ? ht_format(t, ", with %llu inputs swept", (unsigned long long)visited) : "");
}

// Arithmetic rounds once, in the direction that its name gives.
// Source: the CUDA Math API, and IEEE 754.
HT_SCENARIO(directed) {
  const char *type = ht_axis_to_parse(t, "type"), *function = ht_axis_to_parse(t, "function");
  const char *name = ht_format(t, "%s_%s_%s", type, function, ht_axis_to_parse(t, "mode"));
  const operation *row = find_operation(t, &math_table, name);
  if (!has_math(row->form.number)) ht_skip(t, "the SDK has no %s", row->form.call);
  expect_samples(t, samples_for(t, row, ANY_OPERANDS), launch_math);
}
