// hiprtc gives back a wrong log, code, name or fact.
#include <stdlib.h>
#include <string.h>

#include "hiptest/faults/kit/fault.h"

enum { PAGE = 4096 };

static hiprtcResult fired(hiprtcResult status) {
  ht_fault_fired();
  return status;
}

static size_t log_size(hiprtcProgram program) {
  size_t size = 0;
  (void)hiprtcGetProgramLogSize(program, &size);
  return size;
}

static size_t code_size(hiprtcProgram program) {
  size_t size = 0;
  (void)hiprtcGetCodeSize(program, &size);
  return size;
}

// Ends a log that is longer than `least` at offset `end`. Scenarios leave room for a zero after it.
static hiprtcResult end_log(hiprtcProgram program, char *log, size_t least, size_t end) {
  const hiprtcResult status = hiprtcGetProgramLog(program, log);
  if (status != HIPRTC_SUCCESS || log_size(program) <= least) return status;
  log[end] = '\0';
  return fired(status);
}

static hiprtcResult empty_log(hiprtcProgram program, char *log) {
  return end_log(program, log, 1, 0);
}

HT_CATCH_ALL(log_is_empty, "The log comes back empty.") {
  ht_hooks.on_hiprtcGetProgramLog = empty_log;
}

static hiprtcResult short_log(hiprtcProgram program, char *log) {
  return end_log(program, log, PAGE + 1, PAGE);
}

HT_FAULT(log_is_cut_at_a_page, "A log ends after 4 KiB.") {
  ht_hooks.on_hiprtcGetProgramLog = short_log;
}

static hiprtcResult long_log(hiprtcProgram program, char *log) {
  return end_log(program, log, 0, log_size(program));
}

HT_FAULT(log_overruns_its_size, "A zero is written after the log's last byte.") {
  ht_hooks.on_hiprtcGetProgramLog = long_log;
}

static hiprtcResult refuse_log_size(hiprtcProgram program, size_t *size) {
  if (log_size(program) > 1) return fired(HIPRTC_ERROR_INVALID_PROGRAM);
  return hiprtcGetProgramLogSize(program, size);
}

HT_FAULT(log_size_query_fails, "The log's size is refused just when there is a log.") {
  ht_hooks.on_hiprtcGetProgramLogSize = refuse_log_size;
}

static hiprtcResult short_code(hiprtcProgram program, char *code) {
  const size_t size = code_size(program);
  char *whole = malloc(size + 1);
  if (!whole) return HIPRTC_ERROR_OUT_OF_MEMORY;
  const hiprtcResult status = hiprtcGetCode(program, whole);
  if (status == HIPRTC_SUCCESS && size) memcpy(code, whole, size - 1);
  free(whole);
  return fired(status);
}

HT_FAULT(code_lacks_its_end, "The code's last byte is not written.") {
  ht_hooks.on_hiprtcGetCode = short_code;
}

static hiprtcResult long_code(hiprtcProgram program, char *code) {
  code[code_size(program)] = '\0';
  return fired(hiprtcGetCode(program, code));
}

HT_FAULT(code_overruns_its_size, "A zero is written after the code's last byte.") {
  ht_hooks.on_hiprtcGetCode = long_code;
}

// The first program that was asked answers for all. Scenarios keep their programs until they end.
static hiprtcProgram first_asked;

static void forget_first(void) {
  first_asked = NULL;
}

static hiprtcProgram stand_in(hiprtcProgram program) {
  if (!first_asked) first_asked = program;
  if (first_asked != program) ht_fault_fired();
  return first_asked;
}

static hiprtcResult first_code_size(hiprtcProgram program, size_t *size) {
  return hiprtcGetCodeSize(stand_in(program), size);
}

static hiprtcResult first_code(hiprtcProgram program, char *code) {
  return hiprtcGetCode(stand_in(program), code);
}

HT_FAULT(cache_ignores_options, "A later program gets the first one's code.") {
  ht_armed_fault.before = forget_first;
  ht_hooks.on_hiprtcGetCodeSize = first_code_size;
  ht_hooks.on_hiprtcGetCode = first_code;
}

static hiprtcResult first_log_size(hiprtcProgram program, size_t *size) {
  return hiprtcGetProgramLogSize(stand_in(program), size);
}

static hiprtcResult first_log(hiprtcProgram program, char *log) {
  return hiprtcGetProgramLog(stand_in(program), log);
}

HT_FAULT(programs_share_one_log, "A later program gets the first one's log.") {
  ht_armed_fault.before = forget_first;
  ht_hooks.on_hiprtcGetProgramLogSize = first_log_size;
  ht_hooks.on_hiprtcGetProgramLog = first_log;
}

static hiprtcResult lower_once(hiprtcProgram program, const char *expression, const char **name) {
  const hiprtcResult status = hiprtcGetLoweredName(program, expression, name);
  if (status == HIPRTC_SUCCESS && stand_in(program) != program) *name = "";
  return status;
}

HT_FAULT(cached_lowered_name_is_empty, "Only the first compile has lowered names.") {
  ht_armed_fault.before = forget_first;
  ht_hooks.on_hiprtcGetLoweredName = lower_once;
}

static hiprtcResult keep_name(hiprtcProgram program, const char *expression, const char **name) {
  const hiprtcResult status = hiprtcGetLoweredName(program, expression, name);
  if (status != HIPRTC_SUCCESS || strcmp(*name, expression) == 0) return status;
  *name = expression;
  return fired(status);
}

HT_FAULT(lowered_name_is_not_mangled, "An expression is lowered to itself.") {
  ht_hooks.on_hiprtcGetLoweredName = keep_name;
}

static hiprtcResult lower_any(hiprtcProgram program, const char *expression, const char **name) {
  if (hiprtcGetLoweredName(program, expression, name) == HIPRTC_SUCCESS) return HIPRTC_SUCCESS;
  *name = "";
  return fired(HIPRTC_SUCCESS);
}

HT_FAULT(any_name_is_lowered, "A name that is not known is lowered to nothing, with success.") {
  ht_hooks.on_hiprtcGetLoweredName = lower_any;
}

static hiprtcResult add_any(hiprtcProgram program, const char *expression) {
  return expression ? hiprtcAddNameExpression(program, expression) : fired(HIPRTC_SUCCESS);
}

HT_FAULT(null_expression_is_accepted, "Adding a null name expression succeeds.") {
  ht_hooks.on_hiprtcAddNameExpression = add_any;
}

static hiprtcResult zero_version(int *major, int *minor) {
  *major = *minor = 0;
  return fired(HIPRTC_SUCCESS);
}

HT_FAULT(version_is_zero, "hiprtc reports version 0.0.") {
  ht_hooks.on_hiprtcVersion = zero_version;
}

static const char *earlier_text(hiprtcResult status) {
  if (status != HIPRTC_SUCCESS) ht_fault_fired();
  return hiprtcGetErrorString(status == HIPRTC_SUCCESS ? status : status - 1);
}

HT_FAULT(error_string_is_off_by_one, "An error gets the text of the one before.") {
  ht_hooks.on_hiprtcGetErrorString = earlier_text;
}
