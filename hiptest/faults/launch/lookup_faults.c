// Faults of loading code, and of finding what is in it.
#include "hiptest/faults/kit/call.h"

HT_SKIPPED_CALL(global_lookup_needs_size, "hipModuleGetGlobal refuses a null pointer for the size.",
                hipModuleGetGlobal, address && !size, hipErrorInvalidValue)
HT_SKIPPED_CALL(global_size_needs_address,
                "hipModuleGetGlobal writes no size when the address is not wanted.",
                hipModuleGetGlobal, !address && size, hipSuccess)
HT_WRONG_STATUS(missing_global_has_plain_error,
                "A global that is not there gives hipErrorInvalidValue.", hipModuleGetGlobal,
                status == hipErrorNotFound, hipErrorInvalidValue)
HT_SKIPPED_CALL(loader_refuses_every_option, "hipModuleLoadDataEx refuses any option.",
                hipModuleLoadDataEx, count != 0, hipErrorInvalidValue)

HT_WRONG_CALL(kernel_list_misses_last, "hipLibraryEnumerateKernels leaves its last place unfilled.",
              hipLibraryEnumerateKernels, room > 1, room--)

HT_INSTEAD(kernel_names_share_a_buffer, "hipKernelGetName overwrites the name that it gave before.",
           hipKernelGetName) {
  static char shared[256];
  const hipError_t status = HT_PASS_ON(hipKernelGetName);
  if (status != hipSuccess) return status;
  ht_fires_if(ht_count_use(shared) > 0 && strcmp(shared, *name) != 0);
  snprintf(shared, sizeof shared, "%s", *name);
  *name = shared;
  return status;
}

HT_HOOK(note_newest_library, hipLibraryLoadData) {
  const hipError_t status = HT_PASS_ON(hipLibraryLoadData);
  if (status == hipSuccess) ht_note_on(NULL, (uintptr_t)*library);
  return status;
}

HT_HOOK(forget_newest_library, hipLibraryUnload) {
  ht_note_on(NULL, 0);
  return HT_PASS_ON(hipLibraryUnload);
}

HT_HOOK(give_newest_library, hipKernelGetLibrary) {
  const hipError_t status = HT_PASS_ON(hipKernelGetLibrary);
  hipLibrary_t newest = (hipLibrary_t)ht_noted_on(NULL);
  if (ht_fires_if(status == hipSuccess && newest && *library != newest)) *library = newest;
  return status;
}

HT_FAULT(kernel_belongs_to_newest_library,
         "hipKernelGetLibrary gives the library that was loaded last.") {
  ht_hooks.on_hipLibraryLoadData = note_newest_library;
  ht_hooks.on_hipLibraryUnload = forget_newest_library;
  ht_hooks.on_hipKernelGetLibrary = give_newest_library;
}

HT_SKIPPED_CALL(link_input_needs_a_name, "hipLinkAddData refuses an input that has no name.",
                hipLinkAddData, link &&code &&size && !name, hipErrorInvalidValue)
HT_WRONG_RESULT(linked_code_has_no_size, "hipLinkComplete gives a size of 0.", hipLinkComplete,
                size != NULL, *size = 0)
