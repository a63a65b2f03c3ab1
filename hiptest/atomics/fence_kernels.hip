#include "hiptest/common/kernel.h"

#include <sched.h>

#include "hiptest/atomics/cells_device.h"
#include "hiptest/atomics/fence_kernels.h"

namespace {

// Each side's accesses. Only `fence` orders them on a GPU.
struct Host {
  unsigned poll(unsigned *flag) const {
    sched_yield();
    return __atomic_load_n(flag, __ATOMIC_ACQUIRE);
  }
  void raise(unsigned *flag) const {
    __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
  }
  unsigned read(const unsigned *data) const {
    return *data;
  }
  void write(unsigned *data, unsigned value) const {
    *data = value;
  }
  void fence() const {}
};

struct Device {
  fence_scope scope;
  bool by_atomics;

#ifdef __HIP_REFERENCE__
  // A volatile access is a race to the host's compiler, and never lets the block run.
  unsigned load(unsigned *flag) const {
    __threadfence_block();
    return Host().poll(flag);
  }
  void store(unsigned *flag) const {
    Host().raise(flag);
  }
#else
  __device__ unsigned load(volatile unsigned *flag) const {
    return *flag;
  }
  __device__ void store(volatile unsigned *flag) const {
    *flag = 1;
  }
#endif

  __device__ unsigned poll(unsigned *flag) const {
    return by_atomics ? atomicAdd(flag, 0U) : load(flag);
  }
  __device__ void raise(unsigned *flag) const {
    by_atomics ? (void)atomicExch(flag, 1U) : store(flag);
  }
  __device__ unsigned read(unsigned *data) const {
    return by_atomics ? atomicAdd(data, 0U) : *data;
  }
  __device__ void write(unsigned *data, unsigned value) const {
    by_atomics ? (void)atomicExch(data, value) : (void)(*data = value);
  }
  __device__ void fence() const {
    scope == IN_BLOCK    ? __threadfence_block()
    : scope == IN_DEVICE ? __threadfence()
                         : __threadfence_system();
  }
};

// nvcc wants to be told that a side's functions exist only where that side runs.
#ifdef __HIP_PLATFORM_NVIDIA__
#define EITHER_SIDE                                         \
  _Pragma("nv_exec_check_disable") template <typename Side> \
  __host__ __device__
#else
#define EITHER_SIDE        \
  template <typename Side> \
  __host__ __device__
#endif

EITHER_SIDE void write_messages(Side side, mailbox *box, unsigned poll_limit) {
  for (unsigned i = 0; i < MESSAGES; i++) {
    for (unsigned polls = 0; polls < poll_limit && !side.poll(&box->is_awaited[i]);) polls++;
    side.write(&box->data[i], i + 1);
    side.fence();
    side.raise(&box->flag[i]);
  }
}

// Neighbouring messages share a cache line, so the reader holds an old copy of most of them.
EITHER_SIDE void read_messages(Side side, mailbox *box, unsigned poll_limit) {
  unsigned polls = 0;
  for (unsigned i = 0; i < MESSAGES; i++) {
    side.raise(&box->is_awaited[i]);
    const unsigned polls_before = polls;
    bool came = side.poll(&box->flag[i]);
    for (; !came && polls < poll_limit; polls++) came = side.poll(&box->flag[i]);
    side.fence();
    box->outcome[i] = !came                               ? NEVER_CAME
                      : side.read(&box->data[i]) != i + 1 ? WAS_STALE
                      : polls == polls_before             ? WAS_THERE
                                                          : CAME_LATER;
  }
}

// The two sides are never in one warp, whose lanes need not make progress apart.
__global__ void pass_messages(cells_view cells, unsigned mailboxes, Device side,
                              poll_limits limits) {
  work_on_cell<mailbox, true>(cells, 0, [=](mailbox *boxes) {
    if (threadIdx.x % MAX_WARP_SIZE) return;
    const bool reads = side.scope == FROM_HOST || threadIdx.x > 0 || blockIdx.x >= mailboxes;
    mailbox *box = &boxes[blockIdx.x % mailboxes];
    reads ? read_messages(side, box, limits.reader) : write_messages(side, box, limits.writer);
  });
}

}  // namespace

hipError_t launch_messages(cells_view cells, unsigned mailboxes, fence_scope scope, bool by_atomics,
                           poll_limits limits, hipStream_t stream) {
  const unsigned blocks = scope == IN_DEVICE || scope == IN_SYSTEM ? 2 * mailboxes : mailboxes;
  const unsigned threads = scope == IN_BLOCK ? 2 * MAX_WARP_SIZE : 1;
  return ht_launch<pass_messages>(blocks, threads, stream, cells, mailboxes,
                                  Device{scope, by_atomics}, limits);
}

void pass_messages_on_host(mailbox *box, fence_scope scope, poll_limits limits) {
  scope == TO_HOST ? read_messages(Host(), box, limits.reader)
                   : write_messages(Host(), box, limits.writer);
}
