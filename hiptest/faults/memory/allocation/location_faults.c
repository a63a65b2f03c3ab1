// Faults of the advice that takes a location, and of empty requests.
#include "hiptest/faults/kit/call.h"

HT_SKIPPED_CALL(located_advice_cannot_be_withdrawn,
                "hipMemAdvise_v2 ignores hipMemAdviseUnsetAccessedBy.", hipMemAdvise_v2,
                ptr &&advice == hipMemAdviseUnsetAccessedBy, hipSuccess)
HT_SKIPPED_CALL(empty_pinned_allocation_keeps_pointer,
                "hipHostMalloc of no bytes leaves the caller's pointer as it was.", hipHostMalloc,
                ptr &&size == 0, hipSuccess)
HT_SKIPPED_CALL(null_pinned_free_is_refused, "hipHostFree refuses a null pointer.", hipHostFree,
                !ptr, hipErrorInvalidValue)
