#include "hiptest/memory/allocation/allocators.h"

enum { SIZE = 3 * 4096 + 7, PAGE = 4096, ROUNDS = 3 };

typedef struct {
  const char *name;
  unsigned flags;
} flag_set;

// The device's address of each host byte is at the same offset, and each side sees the other's
// writes once the stream is synchronized.
static void expect_mapped(ht_test *t, ht_buffer *host) {
  void *base;
  HT_OK(hipHostGetDevicePointer(&base, host->host, 0));
  static const size_t OFFSETS[] = {1, PAGE, SIZE - 1};
  for (size_t i = 0; i < HT_COUNT(OFFSETS); i++) {
    void *inner;
    HT_OK(hipHostGetDevicePointer(&inner, (char *)host->host + OFFSETS[i], 0));
    HT_BLAMING("hipHostGetDevicePointer", HT_EXPECT_EQ((char *)inner - (char *)base, OFFSETS[i]));
  }
  host->ptr = base;
  ht_buffer *seen = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, SIZE);
  for (int round = 0; round < ROUNDS; round++) {
    ht_subcase(t, "round %d", round);
    ht_renoise(host);
    ht_snapshot(t, seen, host, NULL);
    expect_usable(t, host);
    HT_EXPECT_MODEL(seen);
  }
}

// With unified addressing all pinned memory is portable and mapped (CUDA's documentation), so a
// runtime may report these two either way. CUDA reports those of the slab that it cut the block
// from.
enum { IMPLIED = hipHostMallocPortable | hipHostMallocMapped };

// Pinned memory keeps its flags, and is mapped whatever they are.
// Source: HIP's header, on hipHostMalloc and hipHostGetFlags.
HT_SCENARIO(host_malloc_flags) {
  static const flag_set FLAGS[] = {
      {"default", hipHostMallocDefault},
      {"portable", hipHostMallocPortable},
      {"mapped", hipHostMallocMapped},
      {"write_combined", hipHostMallocWriteCombined | hipHostMallocMapped},
      {"coherent", hipHostMallocCoherent},
      {"non_coherent", hipHostMallocNonCoherent},
  };
  const unsigned flags = HT_AXIS_ROW(t, "flags", FLAGS)->flags;
  void *ptr;
  HT_OK(hipHostMalloc(&ptr, SIZE, flags));
  for (size_t offset = 0; offset < SIZE; offset += SIZE - 1) {
    ht_subject(t, "%s", offset ? "hipHostGetFlags" : "hipHostMalloc,hipHostGetFlags");
    unsigned kept = ~0U;
    HT_OK(hipHostGetFlags(&kept, (char *)ptr + offset));
    HT_EXPECT_EQ(kept | IMPLIED, flags | IMPLIED);
  }
  ht_subject(t, "hipHostMalloc,hipHostGetDevicePointer");
  expect_mapped(t, ht_buffer_adopt(t, ptr, (ht_buffer_spec){HT_PINNED, .width = SIZE}));
  HT_OK(hipHostFree(ptr));
}

static ht_buffer *register_part(ht_test *t, ht_buffer *pages, size_t offset, unsigned flags) {
  char *ptr = (char *)pages->host + offset;
  HT_OK(hipHostRegister(ptr, SIZE, flags));
  HT_EXPECT_MODEL(pages);
  return ht_buffer_adopt(t, ptr, (ht_buffer_spec){HT_REGISTERED, .width = SIZE});
}

// Registering and unregistering host memory change no byte, at any alignment, and can be done
// again. Kernels reach it while it is registered.
// Source: HIP's header, on hipHostRegister.
HT_SCENARIO(host_register) {
  static const flag_set FLAGS[] = {
      {"default", hipHostRegisterDefault},
      {"portable", hipHostRegisterPortable},
      {"mapped", hipHostRegisterMapped},
  };
  const unsigned flags = HT_AXIS_ROW(t, "flags", FLAGS)->flags;
  const size_t offset = ht_axis_number(t, "offset");
  ht_buffer *pages = ht_buffer_1d(t, HT_PAGEABLE, HT_EXACT, SIZE + 2 * PAGE);
  for (int time = 1; time <= 2; time++) {
    ht_variant(t, "registration %d", time);
    ht_subject(t, "hipHostRegister,hipHostGetDevicePointer");
    ht_buffer *part;
    HT_BLAMING(time > 1 ? "hipHostUnregister,hipHostRegister" : NULL,
               part = register_part(t, pages, offset, flags));
    expect_mapped(t, part);
    ht_subject(t, "hipHostUnregister");
    HT_OK(hipHostUnregister(part->host));
    ht_model_copy(ht_part(pages, make_hipPos(offset, 0, 0), make_hipExtent(SIZE, 1, 1)),
                  ht_whole(part));
    HT_EXPECT_MODEL(pages);
  }
}

// What is copied into host memory through its device address is there for the next kernel, and for
// the host.
// Source: HIP's header, on hipHostGetDevicePointer.
HT_SCENARIO(host_memory_alias) {
  ht_subject(t, "hipHostGetDevicePointer,hipMemcpy");
  ht_buffer *host = ht_buffer_1d(t, ht_memory_named(t, ht_axis(t, "memory")), HT_EXACT, SIZE);
  ht_buffer *input = ht_buffer_1d(t, HT_PAGEABLE, HT_GUARDED, SIZE);
  ht_buffer *seen = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, SIZE);
  void *alias;
  HT_OK(hipHostGetDevicePointer(&alias, host->host, 0));
  for (int round = 0; round < ROUNDS; round++) {
    ht_renoise(input);
    HT_OK(hipMemcpy(alias, input->ptr, SIZE, hipMemcpyHostToDevice));
    ht_model_copy(ht_whole(host), ht_whole(input));
    ht_snapshot(t, seen, host, NULL);
    HT_OK(hipStreamSynchronize(NULL));
    HT_EXPECT_MODEL(seen);
    HT_EXPECT_MODEL(host);
  }
}
