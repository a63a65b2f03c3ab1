// A module's variables (hipModuleGetGlobal).
#include <string.h>

#include "hiptest/launch/kit/results.h"

static void *global_of(ht_test *t, const loaded_code *code, const char *name, size_t due) {
  hipDeviceptr_t address = 0;
  size_t size = 0;
  HT_OK(hipModuleGetGlobal(&address, &size, code->module, name));
  HT_EXPECT_EQ(size, due);
  HT_EXPECT(address, "the variable %s has no address", name);
  return (void *)address;
}

static unsigned value_of(ht_test *t, const loaded_code *code, const char *name) {
  unsigned value = 0;
  HT_OK(hipMemcpy(&value, global_of(t, code, name, sizeof value), sizeof value,
                  hipMemcpyDeviceToHost));
  return value;
}

// A module's variable has its size and its initial value, and the host and the kernels see the same
// one.
// Source: HIP's header, on hipModuleGetGlobal.
HT_SCENARIO(module_globals) {
  ht_subject(t, "hipModuleGetGlobal,hipModuleLoadData");
  const loaded_code *code = load(t, "data", counter_code(2));
  char text[sizeof LETTERS] = "", tail[64];
  memset(tail, 1, sizeof tail);
  char *letters = global_of(t, code, "letters", sizeof text);
  char *end = (char *)global_of(t, code, "zeros", ZERO_BYTES) + ZERO_BYTES;
  HT_OK(hipMemcpy(text, letters, sizeof text, hipMemcpyDeviceToHost));
  HT_OK(hipMemcpy(tail, end - sizeof tail, sizeof tail, hipMemcpyDeviceToHost));
  HT_EXPECT_BYTES(text, LETTERS, sizeof text);
  HT_EXPECT_BYTES(tail, (char[sizeof tail]){0}, sizeof tail);
  HT_EXPECT_EQ(value_of(t, code, "counter"), 2);

  HT_OK(hipMemcpy(global_of(t, code, "counter", sizeof(unsigned)), &(unsigned){40},
                  sizeof(unsigned), hipMemcpyHostToDevice));
  HT_OK(hipMemcpy(letters, &(char){10}, 1, hipMemcpyHostToDevice));
  HT_OK(hipMemcpy(end - 1, &(char){100}, 1, hipMemcpyHostToDevice));
  HT_EXPECT_EQ(stored_by(t, function_of(t, code, "peek")), 112);
  HT_EXPECT_EQ(stored_by(t, function_of(t, code, "advance")), 42);
  HT_EXPECT_EQ(value_of(t, code, "counter"), 42);
}

// Either result of hipModuleGetGlobal may be left out.
// Source: parity with CUDA's cuModuleGetGlobal.
HT_SCENARIO(module_global_in_part) {
  ht_subject(t, "hipModuleGetGlobal");
  const loaded_code *code = load(t, "data", counter_code(1));
  const void *whole = global_of(t, code, "letters", sizeof LETTERS);
  hipDeviceptr_t address = 0;
  size_t size = 12345;
  if (ht_axis_either(t, "result", "address", "size")) {
    HT_OK(hipModuleGetGlobal(&address, NULL, code->module, "letters"));
    HT_EXPECT_EQ(address, whole);
  } else {
    HT_OK(hipModuleGetGlobal(NULL, &size, code->module, "letters"));
    HT_EXPECT_EQ(size, sizeof LETTERS);
  }
}

// Two modules take turns, so a handle's address is soon used again.

// Nothing of an unloaded module shows in a later one, neither its names nor its values.
// Source: HIP's header, on hipModuleUnload.
HT_SCENARIO(module_reloads) {
  static const char *const OWN[] = {"only_in_1", "only_in_2"};
  for (unsigned round = 0; round < ht_budget_from(t, 4, 20, 200); round++) {
    ht_subcase(t, "round %u", round);
    const unsigned step = 1 + round % 2;
    ht_subject(t, "hipModuleUnload,hipModuleGetGlobal,hipModuleLoadData");
    loaded_code *code = load(t, "data", counter_code(step));
    HT_EXPECT_EQ(value_of(t, code, "counter"), step);
    HT_EXPECT_EQ(value_of(t, code, OWN[step - 1]), step);
    HT_STATUS(hipModuleGetGlobal(&(hipDeviceptr_t){0}, &(size_t){0}, code->module, OWN[2 - step]),
              hipErrorNotFound);
    ht_subject(t, "hipModuleUnload,hipModuleGetFunction");
    HT_EXPECT_EQ(stored_by(t, function_of(t, code, "advance")), 2 * step);
    unload(t, code);
  }
}
