// The kernels that the launch scenarios run. They are built twice, into the program and as a
// module. None computes an address from its place in the grid, so a wrong grid cannot leave an
// allocation.
#ifndef HIPTEST_LAUNCH_KIT_KERNELS_H_
#define HIPTEST_LAUNCH_KIT_KERNELS_H_

#include "hiptest/common/api/types.h"
#include "hiptest/common/noise.h"

enum { STATIC_SHARED_BYTES = 4096, BOUNDED_THREADS = 128, BALLAST_WORDS = 64 };

// X(name, the threads of its __launch_bounds__ or 0, its static shared memory)
#define LAUNCH_KERNELS(X)              \
  X(append_digit, 0, 0)                \
  X(echo_large, 0, 0)                  \
  X(echo_many, 0, 0)                   \
  X(echo_overaligned, 0, 0)            \
  X(echo_scalars, 0, 0)                \
  X(echo_structs, 0, 0)                \
  X(meet, 0, 0)                        \
  X(meet_with_ballast, 0, 0)           \
  X(raise_flag, 0, 0)                  \
  X(take_flag, 0, 0)                   \
  X(tally_bounded, BOUNDED_THREADS, 0) \
  X(tally_places, 0, 0)                \
  X(use_shared, 0, STATIC_SHARED_BYTES)

// Each block adds its place, and so does each thread of the first block.
typedef struct {
  unsigned long long blocks, block_places, threads, thread_places;
  unsigned grid[3], block[3];
} tally;

HT_PORTABLE unsigned long long place_noise(unsigned x, unsigned y, unsigned z) {
  return ht_noise(ht_noise(z, y), x);
}

// A barrier for all blocks. One that has waited for `patience` cycles gives up, and so do the rest.
typedef struct {
  unsigned long long patience;
  unsigned arrived, met, gave_up;
  unsigned ballast[BALLAST_WORDS];
} meeting;

typedef struct {
  const char *name;
  const void *address;
  size_t parameter_count;
  const size_t *sizes, *alignments;
  void (*launch_with_chevrons)(dim3 grid, dim3 block, size_t shared, hipStream_t stream,
                               void **arguments);
} program_kernel;

#define COUNT_ONE(...) +1
enum { KERNEL_COUNT = 0 LAUNCH_KERNELS(COUNT_ONE) };

#ifdef __cplusplus
extern "C" {
#endif

// There are KERNEL_COUNT.
const program_kernel *program_kernels(void);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_LAUNCH_KIT_KERNELS_H_
