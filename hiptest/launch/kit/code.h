// Images of code, and the modules and libraries that hold them until the scenario ends.
#ifndef HIPTEST_LAUNCH_KIT_CODE_H_
#define HIPTEST_LAUNCH_KIT_CODE_H_

#include "hiptest/common/hiptest.h"
#include "hiptest/launch/kit/counter.h"

typedef struct {
  const void *bytes;
  size_t size;
} image;

image kernels_code(void);
image counter_code(unsigned step);

// A copy that the scenario may change.
void *copy_of(ht_test *t, image code);

// The path of a file with these bytes.
const char *file_of(ht_test *t, image code);

// One of the two is set, as the loader decides.
typedef struct {
  hipModule_t module;
  hipLibrary_t library;
} loaded_code;

// The loader is "file", "data", "data_ex", "fat_binary", "library_data" or "library_file".
hipError_t try_load(ht_test *t, const char *loader, image code, loaded_code **result);
loaded_code *load(ht_test *t, const char *loader, image code);
void unload(ht_test *t, loaded_code *code);

hipError_t try_function(const loaded_code *code, const char *name, hipFunction_t *function);
hipFunction_t function_of(ht_test *t, const loaded_code *code, const char *name);

// Runs one thread of a kernel that takes an `unsigned *`, and returns what it stored.
unsigned stored_by(ht_test *t, hipFunction_t function);

#endif  // HIPTEST_LAUNCH_KIT_CODE_H_
