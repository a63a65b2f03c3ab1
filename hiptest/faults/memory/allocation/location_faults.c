// Faults of the advice and the prefetch that take a location, and of empty requests.
#include "hiptest/faults/kit/call.h"

HT_WRONG_CALL(advised_host_is_a_device, "hipMemAdvise_v2 takes the host for device 0.",
              hipMemAdvise_v2, location.type == HT_LOCATION_HOST,
              (location.type = hipMemLocationTypeDevice, location.id = 0))
HT_SKIPPED_CALL(located_advice_cannot_be_withdrawn,
                "hipMemAdvise_v2 ignores hipMemAdviseUnsetAccessedBy.", hipMemAdvise_v2,
                ptr &&advice == hipMemAdviseUnsetAccessedBy, hipSuccess)
HT_WRONG_CALL(located_prefetch_takes_any_flags, "hipMemPrefetchAsync_v2 ignores its flags.",
              hipMemPrefetchAsync_v2, flags != 0, flags = 0)
HT_SKIPPED_CALL(empty_pinned_allocation_keeps_pointer,
                "hipHostMalloc of no bytes leaves the caller's pointer as it was.", hipHostMalloc,
                ptr &&size == 0, hipSuccess)
HT_SKIPPED_CALL(null_pinned_free_is_refused, "hipHostFree refuses a null pointer.", hipHostFree,
                !ptr, hipErrorInvalidValue)
