#include "hiptest/common/kernel.h"

#include <utility>

#include "hiptest/launch/kit/kernels.h"

template <size_t size, size_t alignment = 1>
struct alignas(alignment) Bytes {
  unsigned char bytes[size];
};

struct __attribute__((packed)) Packed {
  char tag;
  int number;
  short count;
};

namespace {

__device__ unsigned flag;

template <typename T>
__device__ void put(unsigned char *&out, const T &value) {
  for (size_t i = 0; i < sizeof value; i++)
    *out++ = reinterpret_cast<const unsigned char *>(&value)[i];
}

template <typename... T>
__device__ void echo(unsigned char *out, const T &...values) {
  (put(out, values), ...);
}

__device__ void add_to_tally(tally *sums) {
  const bool is_first_block = (blockIdx.x | blockIdx.y | blockIdx.z) == 0;
  if (is_first_block) {
    atomicAdd(&sums->threads, 1ULL);
    atomicAdd(&sums->thread_places, place_noise(threadIdx.x, threadIdx.y, threadIdx.z));
  }
  if (threadIdx.x + 1 < blockDim.x || threadIdx.y + 1 < blockDim.y || threadIdx.z + 1 < blockDim.z)
    return;
  atomicAdd(&sums->blocks, 1ULL);
  atomicAdd(&sums->block_places, place_noise(blockIdx.x, blockIdx.y, blockIdx.z));
  if (!is_first_block) return;
  sums->grid[0] = gridDim.x, sums->grid[1] = gridDim.y, sums->grid[2] = gridDim.z;
  sums->block[0] = blockDim.x, sums->block[1] = blockDim.y, sums->block[2] = blockDim.z;
}

// The block's other threads wait too, so that it keeps all that it occupies. Each turn counts, even
// if the clock stands still or wraps.
__device__ void wait_for_all_blocks(meeting *place) {
  if (threadIdx.x == 0) {
    atomicAdd(&place->arrived, 1U);
    unsigned long long waited = 0;
    long long before = clock64();
    while (atomicAdd(&place->arrived, 0U) < gridDim.x && !atomicAdd(&place->gave_up, 0U)) {
      const long long now = clock64();
      waited += now > before ? now - before : 1;
      before = now;
      if (waited > place->patience) atomicExch(&place->gave_up, 1U);
    }
    if (!atomicAdd(&place->gave_up, 0U)) atomicAdd(&place->met, 1U);
  }
  __syncthreads();
}

__device__ unsigned char mark(unsigned index) {
  return static_cast<unsigned char>(index + index / 251 + blockIdx.x);
}

}  // namespace

extern "C" {

__global__ void append_digit(unsigned *number, unsigned digit) {
  *number = *number * 10 + digit;
}

// The arguments fill the 4 KiB that every device takes.
__global__ void echo_large(unsigned char *out, Bytes<4096 - sizeof(void *)> a) {
  echo(out, a);
}

#define EIGHT(F, p) F(p##0), F(p##1), F(p##2), F(p##3), F(p##4), F(p##5), F(p##6), F(p##7)
#define FORTY(F) EIGHT(F, a), EIGHT(F, b), EIGHT(F, c), EIGHT(F, d), EIGHT(F, e)
#define DECLARED(name) short name
#define NAMED(name) name

__global__ void echo_many(unsigned char *out, FORTY(DECLARED)) {
  echo(out, FORTY(NAMED));
}

__global__ void echo_overaligned(unsigned char *out, char a, Bytes<32, 32> b, char c,
                                 Bytes<64, 64> d, char e) {
  echo(out, a, b, c, d, e);
}

__global__ void echo_scalars(unsigned char *out, char a, short b, char c, int d, char e,
                             long long f, char g, float h, char i, double j, char k) {
  echo(out, a, b, c, d, e, f, g, h, i, j, k);
}

__global__ void echo_structs(unsigned char *out, Bytes<3> a, Bytes<6, 2> b, Bytes<5> c,
                             Bytes<12, 4> d, Bytes<1> e, Packed f, Bytes<9> g, Bytes<24, 8> h,
                             Bytes<17> i, Bytes<16, 16> j, Bytes<33> k) {
  echo(out, a, b, c, d, e, f, g, h, i, j, k);
}

__global__ void meet(meeting *place) {
  wait_for_all_blocks(place);
}

// Holds so many registers that they limit its occupancy. On AMD's GPUs those are the scalar ones.
__global__ void meet_with_ballast(meeting *place) {
#if defined(__HIP_PLATFORM_AMD__) && defined(__HIP_DEVICE_COMPILE__)
  asm volatile("" ::: "s90");
  wait_for_all_blocks(place);
#else
  volatile unsigned *words = place->ballast;
  unsigned held[BALLAST_WORDS];
  for (int i = 0; i < BALLAST_WORDS; i++) held[i] = words[i];
  wait_for_all_blocks(place);
  // The host leaves the ballast at zero, so nothing is stored.
  for (int i = 0; i < BALLAST_WORDS; i++) {
    if (held[i]) words[i] = held[i] + 1;
  }
#endif
}

__global__ void raise_flag() {
  flag++;
}

__global__ void take_flag(unsigned *out) {
  *out = flag;
  flag = 0;
}

__global__ void __launch_bounds__(BOUNDED_THREADS) tally_bounded(tally *sums) {
  add_to_tally(sums);
}

__global__ void tally_places(tally *sums) {
  add_to_tally(sums);
}

// Counts the bytes of both kinds of shared memory that keep what another thread wrote.
__global__ void use_shared(unsigned *kept, unsigned bytes) {
  __shared__ unsigned char fixed[STATIC_SHARED_BYTES];
  HIP_DYNAMIC_SHARED(unsigned char, sized)
  for (unsigned i = threadIdx.x; i < STATIC_SHARED_BYTES; i += blockDim.x) fixed[i] = ~mark(i);
  for (unsigned i = threadIdx.x; i < bytes; i += blockDim.x) sized[i] = mark(i);
  __syncthreads();
  const unsigned first = blockDim.x - 1 - threadIdx.x;
  unsigned count = 0;
  for (unsigned i = first; i < STATIC_SHARED_BYTES; i += blockDim.x)
    count += (fixed[i] ^ mark(i)) == 0xff;
  for (unsigned i = first; i < bytes; i += blockDim.x) count += sized[i] == mark(i);
  atomicAdd(kept, count);
}

}  // extern "C"

#ifdef __HIP_REFERENCE__
#define EXPORT(...) HIP_REFERENCE_KERNEL(__VA_ARGS__),
#ifdef HT_CODE_OBJECT
const hipReferenceExport hipReferenceExports[] = {LAUNCH_KERNELS(EXPORT){}};
#else
static const hipReferenceExport EXPORTS[] = {LAUNCH_KERNELS(EXPORT){}};
[[maybe_unused]] static const bool is_told = (hipReferenceAddKernels(EXPORTS), true);
#endif
#endif

#ifndef HT_CODE_OBJECT
namespace {

template <auto kernel, typename... P>
struct Signature {
  static constexpr size_t sizes[] = {sizeof(P)..., 0};
  static constexpr size_t alignments[] = {alignof(P)..., 0};

  template <size_t... I>
  static void unpack(dim3 grid, dim3 block, size_t shared, hipStream_t stream,
                     [[maybe_unused]] void **arguments, std::index_sequence<I...>) {
    hipLaunchKernelGGL(kernel, grid, block, shared, stream, *static_cast<P *>(arguments[I])...);
  }

  static void launch(dim3 grid, dim3 block, size_t shared, hipStream_t stream, void **arguments) {
    unpack(grid, block, shared, stream, arguments, std::index_sequence_for<P...>());
  }
};

template <auto kernel, typename... P>
program_kernel describe(const char *name, void (*)(P...)) {
  using Its = Signature<kernel, P...>;
  return {name,       ht_kernel_address<kernel>(), sizeof...(P), Its::sizes, Its::alignments,
          Its::launch};
}

}  // namespace

const program_kernel *program_kernels() {
#define DESCRIBE(name, ...) describe<name>(#name, name),
  static const program_kernel KERNELS[] = {LAUNCH_KERNELS(DESCRIBE)};
  return KERNELS;
}
#endif
