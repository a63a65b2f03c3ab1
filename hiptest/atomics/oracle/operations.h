// The read-modify-write operations, and what each must do to a cell.
#ifndef HIPTEST_ATOMICS_ORACLE_OPERATIONS_H_
#define HIPTEST_ATOMICS_ORACLE_OPERATIONS_H_

#include "hiptest/atomics/oracle/types.h"

typedef enum {
  OP_ADD,
  OP_SUB,
  OP_INC,
  OP_DEC,
  OP_MIN,
  OP_MAX,
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_EXCH,
  OP_CAS,
  OP_COUNT
} operation_id;

typedef struct {
  const char *name;  // On the axis "operation".
  const char *function;
  operation_id id;
} operation;

extern const operation OPERATIONS[OP_COUNT];

// atomicAdd, atomicAdd_system, safeAtomicAdd, unsafeAtomicAdd and __hip_atomic_fetch_add.
typedef enum { FORM_PLAIN, FORM_SYSTEM, FORM_SAFE, FORM_UNSAFE, FORM_BUILTIN } call_form;

typedef struct {
  operation_id operation;
  type_id type;
  call_form form;
} atomic_call;

// One call's arguments and result, as bits.
typedef struct {
  uint64_t operand;
  uint64_t compare;  // For compare-and-swap alone.
  uint64_t returned;
} atomic_step;

// The value that the step leaves in a cell that held `old`.
uint64_t value_after(atomic_call call, uint64_t old, const atomic_step *step);

// Whether `actual` is that value, or another that is permitted where NaNs, zeros of both signs or
// denormals take part.
bool may_leave(atomic_call call, uint64_t old, const atomic_step *step, uint64_t actual);

// The bits of a number in a floating-point type.
uint64_t bits_of_number(type_id type, double number);

#endif  // HIPTEST_ATOMICS_ORACLE_OPERATIONS_H_
