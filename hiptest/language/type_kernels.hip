#include "hiptest/language/type_headers.h"

#include <string.h>

#include "hiptest/language/type_kernels.h"

namespace {

template <typename Vector, typename... Members>
__host__ __device__ vector_layout layout_of(const Vector &vector, const Members &...members) {
  vector_layout layout = {sizeof(Vector), alignof(Vector), {}, {}};
  memcpy(layout.bytes, static_cast<const void *>(&vector), sizeof vector);
  size_t offset = 0;
  ((memcpy(layout.members + offset, &members, sizeof members), offset += sizeof members), ...);
  return layout;
}

__host__ __device__ void describe(int element, const void *elements, vector_layout *layouts){
#define DESCRIBE(name, Element)                                   \
  if (element-- == 0) {                                           \
    const Element *e = static_cast<const Element *>(elements);    \
    const name##1 one = make_##name##1(e[0]);                     \
    const name##2 two = make_##name##2(e[0], e[1]);               \
    const name##3 three = make_##name##3(e[0], e[1], e[2]);       \
    const name##4 four = make_##name##4(e[0], e[1], e[2], e[3]);  \
    layouts[0] = layout_of(one, one.x);                           \
    layouts[1] = layout_of(two, two.x, two.y);                    \
    layouts[2] = layout_of(three, three.x, three.y, three.z);     \
    layouts[3] = layout_of(four, four.x, four.y, four.z, four.w); \
  }
    VECTOR_ELEMENTS(DESCRIBE)}

__global__ void describe_on_device(int element, const void *elements, vector_layout *layouts) {
  describe(element, elements, layouts);
}

#if HAS_VECTOR_OPERATORS
template <typename Element, typename Vector>
__host__ __device__ Vector vector_of(const value_lanes &lanes) {
  Element elements[sizeof(Vector) / sizeof(Element)];
  for (size_t i = 0; i < sizeof(Vector) / sizeof(Element); i++)
    elements[i] = static_cast<Element>(lanes.elements[i]);
  Vector vector;
  memcpy(static_cast<void *>(&vector), elements, sizeof vector);
  return vector;
}

template <typename Element, typename Vector>
__host__ __device__ value_lanes lanes_of(const Vector &vector) {
  Element elements[sizeof(Vector) / sizeof(Element)];
  memcpy(elements, static_cast<const void *>(&vector), sizeof vector);
  value_lanes lanes = {};
  for (size_t i = 0; i < sizeof(Vector) / sizeof(Element); i++)
    lanes.elements[i] = static_cast<double>(elements[i]);
  return lanes;
}

#define IN_FORM(sign) \
  (form == SCALAR_RIGHT ? a sign b_scalar : form == SCALAR_LEFT ? a_scalar sign b : a sign b)
#define BINARY(name, sign) \
  if (operation == (name)) return form == ASSIGNING ? (a sign## = b) : IN_FORM(sign)

template <typename Element, typename Vector>
__host__ __device__ Vector operate(int operation, operator_form form, Vector a, Vector b) {
  const Element a_scalar = a.x, b_scalar = b.x;
  BINARY(VECTOR_ADD, +);
  BINARY(VECTOR_SUBTRACT, -);
  BINARY(VECTOR_MULTIPLY, *);
  BINARY(VECTOR_DIVIDE, /);
  if (operation == VECTOR_EQUAL) return vector_of<Element, Vector>({{IN_FORM(==) ? 1.0 : 0.0}});
  if (operation == VECTOR_DIFFER) return vector_of<Element, Vector>({{IN_FORM(!=) ? 1.0 : 0.0}});
  if (operation == VECTOR_INCREMENT || operation == VECTOR_DECREMENT) {
    // The sum shows both what the expression gives and what it leaves.
    const bool rises = operation == VECTOR_INCREMENT;
    const Vector given = form == ASSIGNING ? (rises ? ++a : --a) : (rises ? a++ : a--);
    return given + a;
  }
  if constexpr (std::is_signed_v<Element>) {
    if (operation == VECTOR_NEGATE) return -a;
  }
  if constexpr (std::is_integral_v<Element>) {
    BINARY(VECTOR_REMAINDER, %);
    BINARY(VECTOR_AND, &);
    BINARY(VECTOR_OR, |);
    BINARY(VECTOR_XOR, ^);
    if (operation == VECTOR_SHIFT_LEFT) {
      return form == ASSIGNING ? (a <<= b) : form == SCALAR_RIGHT ? a << b_scalar : a << b;
    }
    BINARY(VECTOR_SHIFT_RIGHT, >>);
    return ~a;
  }
  return a;
}

template <typename Element, typename Vector>
__host__ __device__ value_lanes operate_as(const value_task &task) {
  return lanes_of<Element>(operate<Element>(task.operation, task.form,
                                            vector_of<Element, Vector>(task.a),
                                            vector_of<Element, Vector>(task.b)));
}

__host__ __device__ value_lanes compute_vector(const value_task &task) {
  return task.type == UCHAR4      ? operate_as<unsigned char, uchar4>(task)
         : task.type == SHORT3    ? operate_as<short, short3>(task)
         : task.type == INT2      ? operate_as<int, int2>(task)
         : task.type == LONGLONG1 ? operate_as<long long, longlong1>(task)
         : task.type == FLOAT4    ? operate_as<float, float4>(task)
                                  : operate_as<double, double3>(task);
}
#else
__host__ __device__ value_lanes compute_vector(const value_task &) {
  return {};
}
#endif

// After a case label, nvcc 12.9 does not zero what an initializer leaves out.
__host__ __device__ value_lanes two_lanes(double real, double imaginary) {
  return {{real, imaginary}};
}

// gcc 12's vectorizer drops a narrowing to float that a widening follows.
template <typename Complex>
__host__ __device__ value_lanes parts_of(Complex number) {
  const volatile auto real = number.x, imaginary = number.y;
  return two_lanes(real, imaginary);
}

#define COMPLEX_FUNCTIONS(Type, Real, f, convert)                          \
  __host__ __device__ value_lanes compute_##Real(const value_task &task) { \
    const auto make = [](const value_lanes &parts) {                       \
      return make_##Type(static_cast<Real>(parts.elements[0]),             \
                         static_cast<Real>(parts.elements[1]));            \
    };                                                                     \
    const Type p = make(task.a), q = make(task.b);                         \
    switch (task.operation) {                                              \
      case COMPLEX_PARTS:                                                  \
        return two_lanes(hipCreal##f(p), hipCimag##f(p));                  \
      case COMPLEX_CONJ:                                                   \
        return parts_of(hipConj##f(p));                                    \
      case COMPLEX_ADD:                                                    \
        return parts_of(hipCadd##f(p, q));                                 \
      case COMPLEX_SUB:                                                    \
        return parts_of(hipCsub##f(p, q));                                 \
      case COMPLEX_MUL:                                                    \
        return parts_of(hipCmul##f(p, q));                                 \
      case COMPLEX_FMA:                                                    \
        return parts_of(hipCfma##f(p, q, make(task.c)));                   \
      case COMPLEX_SQABS:                                                  \
        return two_lanes(hipCsqabs##f(p), 0);                              \
      case COMPLEX_CONVERT:                                                \
        return parts_of(convert(p));                                       \
      case COMPLEX_DIV:                                                    \
        return parts_of(hipCdiv##f(p, q));                                 \
      default:                                                             \
        return two_lanes(hipCabs##f(p), 0);                                \
    }                                                                      \
  }

COMPLEX_FUNCTIONS(hipFloatComplex, float, f, hipComplexFloatToDouble)
COMPLEX_FUNCTIONS(hipDoubleComplex, double, , hipComplexDoubleToFloat)

__host__ __device__ value_lanes compute(const value_task &task) {
  return !task.is_complex ? compute_vector(task)
         : task.is_double ? compute_double(task)
                          : compute_float(task);
}

__global__ void compute_all(const value_task *tasks, value_lanes *results, unsigned count) {
  for (unsigned i = threadIdx.x; i < count; i += blockDim.x) results[i] = compute(tasks[i]);
}

// Copies a slice with each type in turn.
template <typename... Types, typename Load>
__device__ void copy_slices(const uint8_t *source, uint8_t *destination, Load load) {
  size_t offset = 0;
  const auto copy = [&](auto *type) {
    using T = std::remove_pointer_t<decltype(type)>;
    if (threadIdx.x < LOAD_SLICE_BYTES / sizeof(T)) {
      reinterpret_cast<T *>(destination + offset)[threadIdx.x] =
          load(reinterpret_cast<const T *>(source + offset) + threadIdx.x);
    }
    offset += LOAD_SLICE_BYTES;
  };
  (copy(static_cast<Types *>(nullptr)), ...);
}

// ROCm 5.2's overloads for half are in this namespace, and would hide the others.
using ::__ldg;

#define LOAD(function) source, destination, [](const auto *address) { return function(address); }

__global__ void load_all(load_function function, const uint8_t *source, uint8_t *destination) {
  if (function == LOAD_LDCA) copy_slices<__half, __half2>(LOAD(__ldca));
  if (function == LOAD_LDCG) copy_slices<__half, __half2>(LOAD(__ldcg));
  if (function == LOAD_LDCS) copy_slices<__half, __half2>(LOAD(__ldcs));
  if (function == LOAD_LDG) {
    copy_slices<__half, __half2, char, signed char, unsigned char, short, unsigned short, int,
                unsigned, long, unsigned long, long long, unsigned long long, float, double, char2,
                char4, uchar2, uchar4, short2, short4, ushort2, int2, int4, uint2, uint4, longlong2,
                ulonglong2, float2, float4, double2>(LOAD(__ldg));
  }
}

}  // namespace

void describe_on_host(int element, const void *elements, vector_layout *layouts) {
  describe(element, elements, layouts);
}

hipError_t launch_describe(int element, const void *elements, vector_layout *layouts) {
  return ht_launch<describe_on_device>(1, 1, nullptr, element, elements, layouts);
}

bool has_vector_operators() {
  return HAS_VECTOR_OPERATORS;
}

value_lanes compute_on_host(const value_task *task) {
  return compute(*task);
}

hipError_t launch_compute(const value_task *tasks, value_lanes *results, unsigned count) {
  return ht_launch<compute_all>(1, 64, nullptr, tasks, results, count);
}

hipError_t launch_loads(load_function function, const uint8_t *source, uint8_t *destination) {
  return ht_launch<load_all>(1, unsigned{LOAD_SLICE_BYTES}, nullptr, function, source, destination);
}
