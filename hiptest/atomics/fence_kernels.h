#ifndef HIPTEST_ATOMICS_FENCE_KERNELS_H_
#define HIPTEST_ATOMICS_FENCE_KERNELS_H_

#include "hiptest/atomics/oracle/cells_view.h"
#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MESSAGES = 256 };

typedef enum { NEVER_CAME, WAS_THERE, CAME_LATER, WAS_STALE, OUTCOME_COUNT } outcome;

// What a writer and a reader share. It starts as zeros, and message i is i + 1.
typedef struct {
  unsigned is_awaited[MESSAGES];
  unsigned data[MESSAGES];
  unsigned flag[MESSAGES];
  unsigned outcome[MESSAGES];
} mailbox;

// Where the two are, and so which fence they use.
typedef enum { IN_BLOCK, IN_DEVICE, IN_SYSTEM, TO_HOST, FROM_HOST } fence_scope;

typedef struct {
  unsigned writer;  // For each message.
  unsigned reader;  // For all of them.
} poll_limits;

// `cells` holds the mailboxes. Data and flags move by atomics, or by stores and loads.
hipError_t launch_messages(cells_view cells, unsigned mailboxes, fence_scope scope, bool by_atomics,
                           poll_limits limits, hipStream_t stream);

// The host's side of TO_HOST or FROM_HOST.
void pass_messages_on_host(mailbox *box, fence_scope scope, poll_limits limits);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_ATOMICS_FENCE_KERNELS_H_
