// A bad argument to a module, library or link function is refused, and loaded code goes on working.
// Each status is in HIP's header, or is one that CUDA or AMD's runtime gives.
#include "hiptest/launch/kit/results.h"
#include "hiptest/memory/allocation/refusal.h"

#define BAD_HANDLE hipErrorInvalidHandle, INVALID
#define MISSING "/proc/self/no such file"

static void expect_code_works(ht_test *t, bool was_tried, const loaded_code *code) {
  finish_refusal(t, was_tried);
  HT_EXPECT_EQ(stored_by(t, function_of(t, code, "advance")), 2);
}

// A module function refuses a null argument or a missing file, and loaded code goes on working.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(module_refuses) {
  const image good = counter_code(1);
  const loaded_code *code = load(t, "data", good);
  hipModule_t module = NULL;
  hipFunction_t function = NULL;
  hipDeviceptr_t address = 0;
  size_t size = 0;
  bool was_tried = false;

  REFUSAL(load_missing, hipModuleLoad(&module, MISSING), hipErrorFileNotFound)
  REFUSAL(load_null, hipModuleLoad(NULL, file_of(t, good)), INVALID)
  REFUSAL(data_null, hipModuleLoadData(NULL, good.bytes), INVALID)
  REFUSAL(data_of_null, hipModuleLoadData(&module, NULL), INVALID)
  REFUSAL(data_ex_of_null, hipModuleLoadDataEx(&module, NULL, 0, NULL, NULL), INVALID)
  REFUSAL(fat_binary_of_null, hipModuleLoadFatBinary(&module, NULL), INVALID)
  REFUSAL(unload_null, hipModuleUnload(NULL), BAD_HANDLE)
  REFUSAL(function_null, hipModuleGetFunction(NULL, code->module, "advance"), INVALID)
  REFUSAL(function_nameless, hipModuleGetFunction(&function, code->module, NULL), INVALID)
  REFUSAL(function_of_null, hipModuleGetFunction(&function, NULL, "advance"), BAD_HANDLE)
  REFUSAL(global_nameless, hipModuleGetGlobal(&address, &size, code->module, NULL), INVALID)
  REFUSAL(global_of_null, hipModuleGetGlobal(&address, &size, NULL, "counter"), BAD_HANDLE)
  REFUSAL(count_of_null, hipModuleGetFunctionCount(&(unsigned){0}, NULL), BAD_HANDLE)

  expect_code_works(t, was_tried, code);
}

// A library function refuses a null argument or a missing file, and loaded code goes on working.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(library_refuses) {
  const loaded_code *code = load(t, "library_data", counter_code(1));
  hipLibrary_t library = NULL;
  hipKernel_t kernel = (hipKernel_t)function_of(t, code, "peek");
  bool was_tried = false;

  REFUSAL(data_of_null, hipLibraryLoadData(&library, NULL, NULL, NULL, 0, NULL, NULL, 0), INVALID)
  REFUSAL(load_missing, hipLibraryLoadFromFile(&library, MISSING, NULL, NULL, 0, NULL, NULL, 0),
          hipErrorFileNotFound, INVALID)
  REFUSAL(unload_null, hipLibraryUnload(NULL), BAD_HANDLE)
  REFUSAL(kernel_nameless, hipLibraryGetKernel(&kernel, code->library, NULL), INVALID)
  REFUSAL(kernel_of_null, hipLibraryGetKernel(&kernel, NULL, "peek"), BAD_HANDLE)
  REFUSAL(count_of_null, hipLibraryGetKernelCount(&(unsigned){0}, NULL), BAD_HANDLE)
  REFUSAL(list_of_null, hipLibraryEnumerateKernels(&kernel, 1, NULL), BAD_HANDLE)
  REFUSAL(name_null, hipKernelGetName(NULL, kernel), INVALID)
  REFUSAL(library_of_null, hipKernelGetLibrary(&library, NULL), BAD_HANDLE)

  expect_code_works(t, was_tried, code);
}

// A link function refuses a null link or result, and loaded code goes on working.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(link_refuses) {
  const image good = counter_code(1);
  const hipJitInputType type = hipJitInputFatBinary;
  bool was_tried = false;

  REFUSAL(create_null, hipLinkCreate(0, NULL, NULL, NULL), INVALID)
  REFUSAL(data_to_null, hipLinkAddData(NULL, type, copy_of(t, good), good.size, "", 0, NULL, NULL),
          BAD_HANDLE)
  REFUSAL(file_to_null, hipLinkAddFile(NULL, type, file_of(t, good), 0, NULL, NULL), BAD_HANDLE)
  REFUSAL(complete_null, hipLinkComplete(NULL, &(void *){NULL}, &(size_t){0}), BAD_HANDLE)
  REFUSAL(destroy_null, hipLinkDestroy(NULL), BAD_HANDLE)

  expect_code_works(t, was_tried, load(t, "data", good));
}
