// Atomics are overloaded for a few types alone, so C++ makes any other call an error.
#include "hiptest/atomics/oracle/operations.h"
#include "hiptest/common/rtc.h"

typedef struct {
  const char *name;
  const char *address;
  const char *value;
} argument_types;

static const argument_types VALID = {"valid", "T *", "T"};
static const argument_types WRONG[] = {
    {"pointer_value", "T *", "T *"},       {"class_value", "T *", "Box"},
    {"pointer_address", "T **", "T"},      {"char_address", "char *", "T"},
    {"short_address", "short *", "T"},     {"long_address", "long *", "T"},
    {"llong_address", "long long *", "T"}, {"class_address", "Box *", "T"},
};

enum { CALL_LINE = 4 };

static hiprtcProgram exchange_of(ht_test *t, const value_type *type, const argument_types *call) {
  return ht_rtc_program(t, ht_format(t,
                                     "typedef %s T;\n"
                                     "struct Box { T value; };\n"
                                     "extern \"C\" __global__ void call(%s address, %s value) {\n"
                                     "  atomicExch(address, value);\n"
                                     "}\n",
                                     type->spelling, call->address, call->value));
}

// A call of atomicExch with a type that it does not take fails to compile, with an error on the
// call's line.
// Source: C++ overload resolution, and the types in HIP's "Atomic functions".
HT_SCENARIO(atomic_exch_rejects) {
  const value_type *type = HT_AXIS_ROW(t, "type", TYPES);
  const char *log = HT_DOES_NOT_COMPILE(exchange_of(t, type, HT_AXIS_ROW(t, "call", WRONG)), NULL);
  HT_EXPECT_ERROR_ON_LINE(log, CALL_LINE);

  // A compiler that refuses everything would have passed so far. NVRTC exchanges no double.
  ht_subcase(t, "the valid twin");
  const bool lacks_type = HT_RTC_IS_NVRTC && type->id == TYPE_DOUBLE;
  HT_COMPILES(exchange_of(t, lacks_type ? &TYPES[TYPE_FLOAT] : type, &VALID), NULL);
}

// Each of these gets a line of one program. `long long *` is valid for some operations.
static const argument_types WRONG_FOR_ALL[] = {
    {"pointer_value", "T *", "T *"},   {"class_value", "T *", "Box"},
    {"pointer_address", "T **", "T"},  {"char_address", "char *", "T"},
    {"short_address", "short *", "T"}, {"long_address", "long *", "T"},
    {"class_address", "Box *", "T"},   {"const_address", "const T *", "T"},
    {"void_address", "void *", "T"},   {"value_as_address", "T", "T"},
};

enum { FIRST_CALL_LINE = 3 };

static hiprtcProgram calls_of(ht_test *t, const operation *chosen, const argument_types *calls,
                              size_t count) {
  const char *source = "typedef unsigned T;\nstruct Box { T value; };\n";
  for (const argument_types *call = calls; call < calls + count; call++) {
    source = ht_format(t, "%s__global__ void %s(%s address, %s value) { %s(address, %svalue); }\n",
                       source, call->name, call->address, call->value, chosen->function,
                       chosen->id == OP_CAS ? "T(), " : "");
  }
  return ht_rtc_program(t, source);
}

// A call of any atomic function with a type that it does not take fails to compile, with an error
// on the call's line.
// Source: C++ overload resolution, and the types in HIP's "Atomic functions".
HT_SCENARIO(atomic_rejects) {
  const operation *chosen = HT_AXIS_ROW(t, "operation", OPERATIONS);
  const char *log =
      HT_DOES_NOT_COMPILE(calls_of(t, chosen, WRONG_FOR_ALL, HT_COUNT(WRONG_FOR_ALL)), NULL);
  for (int i = 0; i < (int)HT_COUNT(WRONG_FOR_ALL); i++) {
    ht_subcase(t, "%s", WRONG_FOR_ALL[i].name);
    HT_EXPECT_ERROR_ON_LINE(log, FIRST_CALL_LINE + i);
  }
  ht_subcase(t, "the valid twin");
  HT_COMPILES(calls_of(t, chosen, &VALID, 1), NULL);
}
