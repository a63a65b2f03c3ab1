#include "hiptest/faults/kit/fault.h"

bool ht_fires_if(bool is_wrong) {
  if (is_wrong) ht_fault_fired();
  return is_wrong;
}

hipError_t ht_fires(hipError_t status) {
  ht_fault_fired();
  return status;
}

hipError_t ht_fires_on_success(bool was_altered, hipError_t status) {
  ht_fires_if(was_altered && status == hipSuccess);
  return status;
}

hipError_t ht_excuse(bool applies, hipError_t status) {
  if (!ht_fires_if(applies && status != hipSuccess)) return status;
  (void)hipGetLastError();
  return hipSuccess;
}

hipError_t ht_misreport(hipError_t status, hipError_t from, hipError_t instead) {
  return ht_fires_if(status == from) ? instead : status;
}

void ht_forget_own_error(hipError_t pending) {
  if (pending == hipSuccess) (void)hipGetLastError();
}
