// The linker gathers its inputs in one archive. No input can use another's symbols.
#include <stdlib.h>
#include <string.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/launch/image.h"

#if HAS_LINKER
typedef struct ihipLinkState_t {
  handle_kind handle;
  archive_header *archive;
  size_t size;
} linker;

static hipError_t create(hipLinkState_t *result, bool has_its_options) {
  if (!result || !has_its_options) return hipErrorInvalidValue;
  linker *state = new_zeroed(sizeof *state);
  state->size = sizeof *state->archive;
  state->archive = new_zeroed(state->size);
  *state->archive = (archive_header){ARCHIVE_MAGIC, 0};
  handle_open(&state->handle, HANDLE_LINK);
  *result = state;
  return hipSuccess;
}

hipError_t hipLinkCreate(unsigned numOptions, hipJitOption *options, void **values,
                         hipLinkState_t *state) {
  return API_CALL(create(state, numOptions == 0 || (options && values)));
}

static hipError_t add(linker *state, hipJitInputType type, const void *code, size_t room) {
  if (!handle_is(state, HANDLE_LINK)) return hipErrorInvalidHandle;
  if (!code || type != hipJitInputFatBinary) return hipErrorInvalidValue;
  const size_t size = library_size(code, room);
  if (!size) return hipErrorInvalidImage;
  state->archive = must_have(realloc(state->archive, state->size + size));
  memcpy((char *)state->archive + state->size, code, size);
  state->size += size;
  state->archive->count++;
  return hipSuccess;
}

hipError_t hipLinkAddData(hipLinkState_t state, hipJitInputType type, void *data, size_t size,
                          const char *name, unsigned numOptions, hipJitOption *options,
                          void **values) {
  (void)name, (void)numOptions, (void)options, (void)values;
  return API_CALL(add(state, type, data, size));
}

static hipError_t add_file(linker *state, hipJitInputType type, const char *path) {
  void *code;
  size_t size;
  TRY(read_file(path, &code, &size));
  const hipError_t status = add(state, type, code, size);
  free(code);
  return status;
}

hipError_t hipLinkAddFile(hipLinkState_t state, hipJitInputType type, const char *path,
                          unsigned numOptions, hipJitOption *options, void **values) {
  (void)numOptions, (void)options, (void)values;
  return API_CALL(add_file(state, type, path));
}

static hipError_t complete(linker *state, void **code, size_t *size) {
  if (!handle_is(state, HANDLE_LINK)) return hipErrorInvalidHandle;
  if (!code) return hipErrorInvalidValue;
  *code = state->archive;
  if (size) *size = state->size;
  return hipSuccess;
}

hipError_t hipLinkComplete(hipLinkState_t state, void **hipBinOut, size_t *size) {
  return API_CALL(complete(state, hipBinOut, size));
}

static hipError_t destroy(linker *state) {
  if (!handle_is(state, HANDLE_LINK)) return hipErrorInvalidHandle;
  handle_close(&state->handle);
  free(state->archive);
  free(state);
  return hipSuccess;
}

hipError_t hipLinkDestroy(hipLinkState_t state) {
  return API_CALL(destroy(state));
}
#endif
