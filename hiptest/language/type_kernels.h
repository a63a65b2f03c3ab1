// Vector types, complex numbers and the caching loads. The first two run on both sides.
#ifndef HIPTEST_LANGUAGE_TYPE_KERNELS_H_
#define HIPTEST_LANGUAGE_TYPE_KERNELS_H_

#include <stdbool.h>
#include <stdint.h>

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// X(the name of the vectors, their element)
#define VECTOR_ELEMENTS(X)         \
  X(char, signed char)             \
  X(uchar, unsigned char)          \
  X(short, short)                  \
  X(ushort, unsigned short)        \
  X(int, int)                      \
  X(uint, unsigned)                \
  X(long, long)                    \
  X(ulong, unsigned long)          \
  X(longlong, long long)           \
  X(ulonglong, unsigned long long) \
  X(float, float)                  \
  X(double, double)

typedef struct {
  uint32_t size, alignment;
  uint8_t bytes[32];    // Of the vector that make_ gives.
  uint8_t members[32];  // Its x, y, z and w, one after another.
} vector_layout;

// `element` is a place in VECTOR_ELEMENTS. `elements` holds four, and `layouts` gets one for each
// length.
void describe_on_host(int element, const void *elements, vector_layout *layouts);
hipError_t launch_describe(int element, const void *elements, vector_layout *layouts);

typedef enum {
  VECTOR_ADD,
  VECTOR_SUBTRACT,
  VECTOR_MULTIPLY,
  VECTOR_DIVIDE,
  VECTOR_EQUAL,
  VECTOR_DIFFER,
  VECTOR_INCREMENT,
  VECTOR_DECREMENT,
  VECTOR_NEGATE,     // For signed elements.
  VECTOR_REMAINDER,  // From here on, for integers.
  VECTOR_AND,
  VECTOR_OR,
  VECTOR_XOR,
  VECTOR_SHIFT_LEFT,
  VECTOR_SHIFT_RIGHT,
  VECTOR_COMPLEMENT,
} vector_operator;

// Which operand is a scalar, namely its vector's first element. To ++ and --, ASSIGNING means
// prefix.
typedef enum { TWO_VECTORS, SCALAR_RIGHT, SCALAR_LEFT, ASSIGNING } operator_form;

// One vector of each length and of each size of element.
typedef enum { UCHAR4, SHORT3, INT2, LONGLONG1, FLOAT4, DOUBLE3 } operand_type;

typedef enum {
  COMPLEX_PARTS,
  COMPLEX_CONJ,
  COMPLEX_ADD,
  COMPLEX_SUB,
  COMPLEX_MUL,
  COMPLEX_FMA,
  COMPLEX_SQABS,
  COMPLEX_CONVERT,
  COMPLEX_DIV,
  COMPLEX_ABS,
} complex_function;

// A double holds every element exactly. A truth or a real number is the result's first element.
typedef struct {
  double elements[4];
} value_lanes;

typedef struct {
  bool is_complex, is_double;
  int operation;  // A complex_function or a vector_operator.
  operand_type type;
  operator_form form;
  value_lanes a, b, c;
} value_task;

// HIP 5's operators need clang, and CUDA's vectors have none.
bool has_vector_operators(void);

value_lanes compute_on_host(const value_task *task);
hipError_t launch_compute(const value_task *tasks, value_lanes *results, unsigned count);

typedef enum { LOAD_LDG, LOAD_LDCA, LOAD_LDCG, LOAD_LDCS } load_function;

// Each type that the load takes copies one slice. All take the first two, half and its pair.
enum { LOAD_SLICE_BYTES = 256, LOAD_HALF_SLICES = 2, LOAD_SLICES = 31 };
hipError_t launch_loads(load_function function, const uint8_t *source, uint8_t *destination);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_LANGUAGE_TYPE_KERNELS_H_
