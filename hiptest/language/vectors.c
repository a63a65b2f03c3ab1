#include "hiptest/common/hiptest.h"
#include "hiptest/language/values.h"

#define ELEMENT_ROW(name, type) {#name, sizeof(type)},
static const struct {
  const char *name;
  size_t size;
} ELEMENTS[] = {VECTOR_ELEMENTS(ELEMENT_ROW)};

// A vector is its elements in order, with no padding, and is the same on the host and the device.
// One of 2 or 4 elements is aligned to its size, or to 16 if that is less.
// Source: HIP's "Vector types", and CUDA's table of their alignments.
HT_SCENARIO(vector_types) {
  const int element = (int)(HT_AXIS_ROW(t, "element", ELEMENTS) - ELEMENTS);
  const size_t size = ELEMENTS[element].size;
  ht_buffer *elements = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 4 * size);
  ht_buffer *output = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 4 * sizeof(vector_layout));
  HT_OK(launch_describe(element, elements->ptr, output->ptr));
  HT_OK(hipDeviceSynchronize());
  const vector_layout *on_device = ht_read_payload(output);
  vector_layout on_host[4];
  describe_on_host(element, elements->model, on_host);

  for (size_t length = 1; length <= 4; length++) {
    ht_subcase(t, "%s%zu", ELEMENTS[element].name, length);
    const vector_layout *layout = &on_device[length - 1];
    const size_t natural = length == 3 ? size : length * size;
    HT_EXPECT_EQ(layout->size, length * size);
    HT_EXPECT(layout->alignment == natural || (natural > 16 && layout->alignment == 16),
              "it is aligned to %u", layout->alignment);
    HT_EXPECT_BYTES(layout->bytes, elements->model, length * size);
    HT_EXPECT_BYTES(layout->members, elements->model, length * size);
    HT_EXPECT_BYTES(&on_host[length - 1], layout, sizeof *layout);
  }
}

// In the order of vector_operator, operator_form and operand_type.
static const char *const OPERATORS[] = {"add",    "subtract",   "multiply",    "divide",
                                        "equal",  "differ",     "increment",   "decrement",
                                        "negate", "remainder",  "and",         "or",
                                        "xor",    "shift_left", "shift_right", "complement"};
static const char *const SIGNS[] = {"+", "-", "*", "/", "==", "!=", "++", "--",
                                    "-", "%", "&", "|", "^",  "<<", ">>", "~"};
_Static_assert(HT_COUNT(SIGNS) == HT_COUNT(OPERATORS), "each operator has a sign");
static const char *const FORMS[] = {"two vectors", "a scalar on the right", "a scalar on the left",
                                    "assigning"};
static const struct {
  const char *name;
  size_t length;
} TYPES[] = {{"uchar4", 4},    {"short3", 3}, {"int2", 2},
             {"longlong1", 1}, {"float4", 4}, {"double3", 3}};

static int64_t whole_result(const value_task *task, int64_t a, int64_t b) {
  const int64_t results[] = {
      [VECTOR_ADD] = a + b,
      [VECTOR_SUBTRACT] = a - b,
      [VECTOR_MULTIPLY] = a * b,
      [VECTOR_DIVIDE] = a / b,
      [VECTOR_INCREMENT] = 2 * a + 1 + (task->form == ASSIGNING),
      [VECTOR_DECREMENT] = 2 * a - 1 - (task->form == ASSIGNING),
      [VECTOR_NEGATE] = -a,
      [VECTOR_REMAINDER] = a % b,
      [VECTOR_AND] = a & b,
      [VECTOR_OR] = a | b,
      [VECTOR_XOR] = a ^ b,
      [VECTOR_SHIFT_LEFT] = a * (1 << b),
      [VECTOR_SHIFT_RIGHT] = a >> b,
      [VECTOR_COMPLEMENT] = ~a,
  };
  return task->type == UCHAR4 ? (uint8_t)results[task->operation] : results[task->operation];
}

static bool compares(const value_task *task) {
  return task->operation == VECTOR_EQUAL || task->operation == VECTOR_DIFFER;
}

static value_lanes result_of(const value_task *task) {
  value_lanes result = {0};
  bool are_equal = true;
  for (size_t i = 0; i < TYPES[task->type].length; i++) {
    const double a = task->a.elements[task->form == SCALAR_LEFT ? 0 : i];
    const double b = task->b.elements[task->form == SCALAR_RIGHT ? 0 : i];
    are_equal &= a == b;
    result.elements[i] = task->operation != VECTOR_DIVIDE || task->type < FLOAT4
                             ? (double)whole_result(task, (int64_t)a, (int64_t)b)
                         : task->type == FLOAT4 ? (float)a / (float)b
                                                : a / b;
  }
  return compares(task) ? (value_lanes){{are_equal == (task->operation == VECTOR_EQUAL)}} : result;
}

// Compared vectors are equal, or differ in the element `odd` alone.
static void choose_operands(ht_test *t, value_task *task, size_t odd) {
  const bool may_be_negative = task->type != UCHAR4 && task->operation != VECTOR_SHIFT_LEFT;
  for (size_t i = 0; i < TYPES[task->type].length; i++) {
    task->a.elements[i] = compares(task) ? 5 : random_whole(t, may_be_negative ? -200 : 0, 200);
    task->b.elements[i] = compares(task) ? 5 : random_whole(t, 1, 7);
    if (compares(task) && i == odd)
      (task->form == SCALAR_RIGHT ? &task->a : &task->b)->elements[i]++;
  }
}

static bool exists(const value_task *task) {
  const vector_operator operation = task->operation;
  const bool is_unary = operation == VECTOR_COMPLEMENT ||
                        (operation >= VECTOR_INCREMENT && operation <= VECTOR_NEGATE);
  if (is_unary && (task->form == SCALAR_LEFT || task->form == SCALAR_RIGHT)) return false;
  // AMD's header declares this one in a way that no call can match.
  if (operation == VECTOR_SHIFT_LEFT && task->form == SCALAR_LEFT) return false;
  return operation == VECTOR_NEGATE ? task->type != UCHAR4
                                    : operation < VECTOR_REMAINDER || task->type < FLOAT4;
}

// An operator on vectors works on each element by itself, as it would on scalars. A scalar operand
// stands for a vector of its copies.
// Source: HIP's hip_vector_types.h.
HT_SCENARIO(vector_operators) {
  enum { EACH = 5, MOST = HT_COUNT(TYPES) * HT_COUNT(FORMS) * EACH };
  const int operation = (int)(HT_AXIS_ROW(t, "operator", OPERATORS) - OPERATORS);
  ht_subject(t, "operator%s", SIGNS[operation]);
  if (!has_vector_operators()) ht_skip(t, "this SDK has no operators on vectors for this compiler");
  value_sample *samples = ht_alloc(t, MOST, sizeof *samples);
  size_t count = 0;
  for (size_t i = 0; i < MOST; i++) {
    value_task task = {.operation = operation,
                       .type = i / EACH / HT_COUNT(FORMS),
                       .form = i / EACH % HT_COUNT(FORMS)};
    if (!exists(&task)) continue;
    choose_operands(t, &task, i % EACH);
    samples[count++] =
        (value_sample){task, result_of(&task), 0,
                       ht_format(t, "%s, %s,", TYPES[task.type].name, FORMS[task.form])};
  }
  expect_values(t, samples, count);
}
