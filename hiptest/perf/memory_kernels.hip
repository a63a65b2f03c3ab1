#include "hiptest/common/kernel.h"

#include "hiptest/perf/memory_kernels.h"

namespace {

// Small blocks with one vector a thread were the fastest copy on an H200.
constexpr unsigned kThreads = 128;
constexpr unsigned kVectorsPerThread = 4;
constexpr unsigned kSetUpBlocks = 1024;

__device__ size_t thread_index() {
  return size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

// Data that is used once should be the first to leave the cache.
#ifdef __HIP_PLATFORM_NVIDIA__
__device__ uint4 load_once(const uint4 *from) {
  return __ldcs(from);
}
__device__ void store_once(uint4 *to, uint4 value) {
  __stcs(to, value);
}
#else
__device__ uint4 load_once(const uint4 *from) {
  return *from;
}
__device__ void store_once(uint4 *to, uint4 value) {
  *to = value;
}
#endif

__device__ uint4 pattern_vector(uint32_t seed, size_t index) {
  return make_uint4(pattern_word(seed, 4 * index), pattern_word(seed, 4 * index + 1),
                    pattern_word(seed, 4 * index + 2), pattern_word(seed, 4 * index + 3));
}

// Calls `visit` for each index, in runs that are long enough to suit a CPU's caches too.
template <typename Visit>
__device__ void for_each_index(size_t count, Visit visit) {
  constexpr size_t run = 16;
  for (size_t first = thread_index() * run; first < count;
       first += size_t{gridDim.x} * blockDim.x * run) {
    for (size_t i = first; i < first + run && i < count; i++) visit(i);
  }
}

__global__ void write_pattern(uint32_t *words, size_t count, uint32_t seed) {
  for_each_index(count, [&](size_t i) { words[i] = pattern_word(seed, i); });
}

__global__ void count_right(const uint32_t *words, size_t count, uint32_t seed,
                            unsigned long long *total) {
  unsigned long long right = 0;
  for_each_index(count, [&](size_t i) { right += words[i] == pattern_word(seed, i); });
  if (right) atomicAdd(total, right);
}

__global__ void stream_read(uint32_t *mismatch, const uint4 *a, uint32_t seed) {
  const size_t first = size_t{blockIdx.x} * kThreads * kVectorsPerThread + threadIdx.x;
  uint4 found[kVectorsPerThread];
#pragma unroll
  for (unsigned i = 0; i < kVectorsPerThread; i++) found[i] = a[first + i * kThreads];
  uint32_t differences = 0;
#pragma unroll
  for (unsigned i = 0; i < kVectorsPerThread; i++) {
    const uint4 expected = pattern_vector(seed, first + i * kThreads);
    differences |= (found[i].x ^ expected.x) | (found[i].y ^ expected.y) |
                   (found[i].z ^ expected.z) | (found[i].w ^ expected.w);
  }
  if (differences) atomicExch(mismatch, 1U);
}

__global__ void stream_write(uint4 *out, uint32_t seed) {
  const size_t first = size_t{blockIdx.x} * kThreads * kVectorsPerThread + threadIdx.x;
#pragma unroll
  for (unsigned i = 0; i < kVectorsPerThread; i++)
    out[first + i * kThreads] = pattern_vector(seed, first + i * kThreads);
}

__global__ void stream_copy(uint4 *out, const uint4 *a) {
  store_once(out + thread_index(), load_once(a + thread_index()));
}

__global__ void stream_triad(uint4 *out, const uint4 *a, const uint4 *b) {
  const uint4 p = load_once(a + thread_index()), q = load_once(b + thread_index());
  store_once(out + thread_index(), make_uint4(p.x + TRIAD_FACTOR * q.x, p.y + TRIAD_FACTOR * q.y,
                                              p.z + TRIAD_FACTOR * q.z, p.w + TRIAD_FACTOR * q.w));
}

constexpr size_t kLineWords = LINE_BYTES / 4;

__global__ void link_chain(uint32_t *chain, uint32_t lines) {
  for_each_index(lines, [&](size_t line) { chain[line * kLineWords] = next_line(line, lines); });
}

// It goes on from where the last launch ended, so a large chain is never in the cache.
__global__ void chase(const uint32_t *chain, uint32_t *state) {
  uint32_t line = state[0];
  for (unsigned step = 0; step < CHASE_STEPS; step++) line = chain[line * kLineWords];
  state[0] = line;
  state[1]++;
}

template <typename T>
T *as(const void *pointer) {
  return static_cast<T *>(const_cast<void *>(pointer));
}

unsigned blocks_for(const stream_job *job, unsigned vectors_per_thread) {
  return job->size / sizeof(uint4) / kThreads / vectors_per_thread;
}

}  // namespace

hipError_t launch_write_pattern(void *words, size_t count, uint32_t seed) {
  return ht_launch<write_pattern>(kSetUpBlocks, kThreads, nullptr, as<uint32_t>(words), count,
                                  seed);
}

hipError_t launch_count_right(const void *words, size_t count, uint32_t seed, void *right) {
  return ht_launch<count_right>(kSetUpBlocks, kThreads, nullptr, as<uint32_t>(words), count, seed,
                                as<unsigned long long>(right));
}

hipError_t launch_read(const void *argument, hipStream_t stream) {
  const stream_job *job = as<stream_job>(argument);
  return ht_launch<stream_read>(blocks_for(job, kVectorsPerThread), kThreads, stream,
                                as<uint32_t>(job->out), as<uint4>(job->a), job->seed);
}

hipError_t launch_write(const void *argument, hipStream_t stream) {
  const stream_job *job = as<stream_job>(argument);
  return ht_launch<stream_write>(blocks_for(job, kVectorsPerThread), kThreads, stream,
                                 as<uint4>(job->out), job->seed);
}

hipError_t launch_copy(const void *argument, hipStream_t stream) {
  const stream_job *job = as<stream_job>(argument);
  return ht_launch<stream_copy>(blocks_for(job, 1), kThreads, stream, as<uint4>(job->out),
                                as<uint4>(job->a));
}

hipError_t launch_triad(const void *argument, hipStream_t stream) {
  const stream_job *job = as<stream_job>(argument);
  return ht_launch<stream_triad>(blocks_for(job, 1), kThreads, stream, as<uint4>(job->out),
                                 as<uint4>(job->a), as<uint4>(job->b));
}

hipError_t launch_link_chain(const chase_job *job) {
  return ht_launch<link_chain>(kSetUpBlocks, kThreads, nullptr, as<uint32_t>(job->chain),
                               job->lines);
}

hipError_t launch_chase(const void *argument, hipStream_t stream) {
  const chase_job *job = as<chase_job>(argument);
  return ht_launch<chase>(1, 1, stream, as<uint32_t>(job->chain), as<uint32_t>(job->state));
}
