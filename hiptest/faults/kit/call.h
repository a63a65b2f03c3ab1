// A whole fault of one function in one row. Its expressions see the function's parameters, by the
// names that they have in the lists of hiptest/common/api.
#ifndef HIPTEST_FAULTS_KIT_CALL_H_
#define HIPTEST_FAULTS_KIT_CALL_H_

#include <stdio.h>
#include <string.h>

#include "hiptest/common/api/signatures.h"
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/notes.h"

// A function's name is a macro for its route, so each macro here pastes it and never passes it on.

// Starts the definition of a hook, and makes the call that it stands in for.
#define HT_HOOK(hook, function) static hipError_t hook HT_PARAMETERS_##function
#define HT_PASS_ON(function) ht_direct_##function HT_ARGUMENTS_##function

#define HT_ONE_HOOK(name, description, member, parameters) \
  static hipError_t name parameters;                       \
  HT_FAULT(name, description) {                            \
    ht_hooks.member = name;                                \
  }                                                        \
  static hipError_t name parameters

// The body that follows stands in for the function, and must fire by itself.
#define HT_INSTEAD(name, description, function) \
  HT_ONE_HOOK(name, description, on_##function, HT_PARAMETERS_##function)

// Where `when` holds, `change` alters the arguments.
#define HT_WRONG_CALL(name, description, function, when, change)            \
  HT_ONE_HOOK(name, description, on_##function, HT_PARAMETERS_##function) { \
    if (when) (ht_fault_fired(), (change));                                 \
    return ht_direct_##function HT_ARGUMENTS_##function;                    \
  }

// The same for a structure that `pointer` gives. `when` reads and `change` alters its copy,
// `given`.
#define HT_WRONG_FIELD(name, description, function, pointer, when, change)  \
  HT_ONE_HOOK(name, description, on_##function, HT_PARAMETERS_##function) { \
    if (!pointer) return ht_direct_##function HT_ARGUMENTS_##function;      \
    __typeof__((void)0, *pointer) given = *pointer;                         \
    if (!(when)) return ht_direct_##function HT_ARGUMENTS_##function;       \
    (change);                                                               \
    pointer = &given;                                                       \
    return ht_fires(ht_direct_##function HT_ARGUMENTS_##function);          \
  }

// Where the call succeeds and `when` then holds, `change` alters what it gave or did.
#define HT_WRONG_RESULT(name, description, function, when, change)          \
  HT_ONE_HOOK(name, description, on_##function, HT_PARAMETERS_##function) { \
    const hipError_t status = ht_direct_##function HT_ARGUMENTS_##function; \
    if (status == hipSuccess && (when)) (ht_fault_fired(), (void)(change)); \
    return status;                                                          \
  }

// Makes the call, and returns `instead` where `when` holds, which can read `status`.
#define HT_WRONG_STATUS(name, description, function, when, instead)               \
  HT_ONE_HOOK(name, description, on_##function, HT_PARAMETERS_##function) {       \
    const hipError_t status = ht_direct_##function HT_ARGUMENTS_##function;       \
    if (!(when)) return status;                                                   \
    if (status == (instead)) return status;                                       \
    return (instead) == hipSuccess ? ht_excuse(true, status) : ht_fires(instead); \
  }

// Where `when` holds, the call is not made, and `instead` gives its status.
#define HT_SKIPPED_CALL(name, description, function, when, instead)                   \
  HT_ONE_HOOK(name, description, on_##function, HT_PARAMETERS_##function) {           \
    return (when) ? ht_fires(instead) : ht_direct_##function HT_ARGUMENTS_##function; \
  }

#endif  // HIPTEST_FAULTS_KIT_CALL_H_
