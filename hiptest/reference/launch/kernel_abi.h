// What the runtime exports for the device header, beyond the HIP API.
#ifndef HIPTEST_REFERENCE_LAUNCH_KERNEL_ABI_H_
#define HIPTEST_REFERENCE_LAUNCH_KERNEL_ABI_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef void (*hipReferenceFunction)(void);
// Calls `kernel`, whose real type it knows, with the values that `arguments` point to.
typedef void (*hipReferenceThunk)(hipReferenceFunction kernel, void *const *arguments);

void hipReferenceAddKernel(hipReferenceFunction kernel, hipReferenceThunk thunk,
                           size_t argument_count, const size_t *argument_sizes);

// What hipcc records of a kernel or a variable, and the host's compiler does not.
typedef struct {
  const char *name;             // Null ends a table.
  hipReferenceFunction kernel;  // Null for a variable.
  hipReferenceThunk thunk;
  size_t argument_count;
  const size_t *argument_sizes;
  const size_t *argument_alignments;
  unsigned max_threads;  // From __launch_bounds__, or 0.
  const void *variable;
  size_t size;  // Of the variable, or of the kernel's static shared memory.
} hipReferenceExport;

// A module is a shared library that defines this table.
extern const hipReferenceExport hipReferenceExports[];

// Like hipReferenceAddKernel, for each kernel in a table of the program's own.
void hipReferenceAddKernels(const hipReferenceExport *table);

// Makes a __device__ or __constant__ variable known, as hipcc's start-up code does on a GPU.
void hipReferenceAddSymbol(const void *address, size_t size);

typedef struct {
  unsigned threads;  // How many came to the barrier.
  unsigned votes;    // How many of those brought a true predicate.
} hipReferenceTally;

hipReferenceTally hipReferenceBarrier(int predicate);

typedef struct {
  uint64_t active;  // The lanes that took part.
  uint64_t ballot;  // Those of them that offered a value other than zero.
  uint64_t value;   // The source lane's offer, or the caller's own if that lane took no part.
} hipReferenceWarpResult;

// Meets the lanes in `mask`. A mask of zero means those that come to the same source `line`.
hipReferenceWarpResult hipReferenceWarpMeet(uint64_t mask, int line, uint64_t offer,
                                            unsigned source_lane);
// The same meeting, which gives each lane's offer in `offers`. It returns the lanes that took part.
uint64_t hipReferenceWarpGather(uint64_t mask, int line, uint64_t offer, uint64_t offers[64]);
unsigned hipReferenceLane(void);

// Whether all blocks of the grid run at once, which a barrier for the grid needs.
int hipReferenceGridIsResident(void);
void hipReferenceGridBarrier(void);

// Orders memory, and lets the block's other threads run.
void hipReferenceFence(void);
// Marks a step of what may be a spin loop. A thread that makes many lets the others run.
void hipReferencePoll(void);
long long hipReferenceClock(void);

void *hipReferenceDynamicShared(void);

// The device heap in a kernel, and the C library's elsewhere.
void *hipReferenceMalloc(size_t size);
void hipReferenceFree(void *pointer);

// In a kernel these stop it, and make every later call fail. Elsewhere they are the C library's.
__attribute__((noreturn)) void hipReferenceAbort(void);
__attribute__((noreturn)) void hipReferenceAssertFail(const char *expression, const char *file,
                                                      unsigned line, const char *function);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_REFERENCE_LAUNCH_KERNEL_ABI_H_
