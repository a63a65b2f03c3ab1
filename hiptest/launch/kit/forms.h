// Every function that launches a kernel on one device, behind one call.
#ifndef HIPTEST_LAUNCH_KIT_FORMS_H_
#define HIPTEST_LAUNCH_KIT_FORMS_H_

#include "hiptest/launch/kit/code.h"
#include "hiptest/launch/kit/kernels.h"

#define ONE ((dim3){1, 1, 1})
#define ALONG_X(count) ((dim3){(unsigned)(count), 1, 1})
#define ARGUMENTS(...) ((void *[]){__VA_ARGS__})

// What the runtimes give for a launch that asks for too much, or for nothing.
#define BAD_SHAPE                                                                   \
  hipErrorInvalidConfiguration, hipErrorInvalidValue, hipErrorLaunchOutOfResources, \
      hipErrorCooperativeLaunchTooLarge

// The same for a null kernel.
#define NO_KERNEL \
  hipErrorInvalidDeviceFunction, hipErrorInvalidHandle, hipErrorInvalidValue, hipErrorInvalidSymbol

typedef struct launch_form launch_form;

// A kernel, and the way to launch it.
typedef struct {
  const launch_form *form;
  program_kernel kernel;
  const loaded_code *code;  // These two are set if the form launches from a module.
  hipFunction_t function;
} launcher;

typedef struct {
  dim3 grid, block;
  void **arguments;
  size_t shared;
  hipStream_t stream;
} launch;

struct launch_form {
  const char *name;
  const char *function;
  hipError_t (*call)(ht_test *t, const launcher *by, launch it);
  bool uses_module;
  bool is_packed;
  enum { PLAIN, COOPERATIVE, SAYS_NOT_COOPERATIVE } kind;
};

// forms.c lists the forms, and kernels.h the kernels.
launcher launcher_of(ht_test *t, const char *form, const char *kernel);

// By the form that the axis "call" names, whose function becomes the subject.
launcher tested_launcher(ht_test *t, const char *kernel);

// Another kernel by the same form, and from the same module.
launcher sibling_of(ht_test *t, const launcher *by, const char *kernel);

// Packed arguments are overwritten as soon as the call has returned.
hipError_t try_launch(ht_test *t, const launcher *by, launch it);

#define EXPECT_LAUNCH(by, it, ...) \
  HT_STATUS_OF((by)->form->function, try_launch(t, by, it), __VA_ARGS__)
#define LAUNCH(by, ...) EXPECT_LAUNCH(by, ((launch){__VA_ARGS__}), hipSuccess)

#endif  // HIPTEST_LAUNCH_KIT_FORMS_H_
