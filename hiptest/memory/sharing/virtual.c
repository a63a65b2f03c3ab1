// Virtual memory, by CUDA's documentation of the driver calls that HIP's mirror.
#include "hiptest/memory/allocation/refusal.h"
#include "hiptest/memory/sharing/mapping.h"

static size_t smallest(ht_test *t) {
  return granularity(t, hipMemAllocationGranularityMinimum);
}

static ht_buffer_spec bytes(size_t size) {
  return (ht_buffer_spec){HT_DEVICE, .width = size};
}

// Reserved address ranges have the alignment that was asked for, and do not overlap.
// Source: CUDA's documentation of cuMemAddressReserve, which HIP mirrors.
HT_SCENARIO(virtual_reserve) {
  ht_subject(t, "hipMemGetAllocationGranularity");
  const size_t step = smallest(t), alignment = step * ht_axis_number(t, "align");
  HT_EXPECT_EQ(granularity(t, hipMemAllocationGranularityRecommended) % step, 0);
  ht_subject(t, "hipMemAddressReserve");
  // Sizes of both parities, so that ranges which lie side by side are not all aligned by chance.
  const size_t sizes[] = {3 * step, 4 * step, 3 * step, 4 * step};
  char *ranges[HT_COUNT(sizes)];
  for (size_t i = 0; i < HT_COUNT(ranges); i++) {
    ranges[i] = reserve(t, sizes[i], alignment);
    HT_EXPECT_EQ((uintptr_t)ranges[i] % (alignment ? alignment : step), 0);
    for (size_t j = 0; j < i; j++) {
      HT_EXPECT(ranges[i] >= ranges[j] + sizes[j] || ranges[j] >= ranges[i] + sizes[i],
                "two ranges overlap");
    }
  }
  for (size_t i = 0; i < HT_COUNT(ranges); i++)
    HT_OK(hipMemAddressFree((hipDeviceptr_t)ranges[i], sizes[i]));
}

// Pieces of physical memory that are mapped side by side are one buffer, and outlive their handles.
// Source: CUDA's documentation of cuMemMap and cuMemRelease, which HIP mirrors.
HT_SCENARIO(virtual_pieces) {
  ht_subject(t, "hipMemMap,hipMemRelease,hipMemset");
  const size_t step = smallest(t), pieces = ht_axis_number(t, "pieces"), size = pieces * step;
  char *start = reserve(t, size, 0);
  for (size_t i = 0; i < pieces; i++) {
    const physical piece = new_physical(t, step, hipMemHandleTypeNone);
    map(t, start + i * step, step, piece);
    HT_OK(hipMemRelease(piece));
  }
  ht_buffer *whole = ht_buffer_adopt(t, start, bytes(size));
  expect_usable(t, whole);
  HT_OK(hipMemset(start + 3, 0x5a, size - 6));
  HT_OK(hipStreamSynchronize(NULL));
  ht_model_fill(ht_part(whole, make_hipPos(3, 0, 0), make_hipExtent(size - 6, 1, 1)), 0x5a);
  HT_EXPECT_MODEL(whole);
  unmap_and_free(t, start, size);
}

// Contents belong to the physical memory: they show at each address that maps it, and an address
// shows what is mapped there now.
// Source: CUDA's documentation of cuMemMap and cuMemUnmap, which HIP mirrors.
HT_SCENARIO(virtual_remap) {
  ht_subject(t, "hipMemMap");
  const size_t step = smallest(t);
  const physical first = new_physical(t, step, hipMemHandleTypeNone),
                 second = new_physical(t, step, hipMemHandleTypeNone);
  char *here = reserve(t, step, 0), *there = reserve(t, step, 0);
  map(t, here, step, first);
  map(t, there, step, first);
  ht_buffer *moving = ht_buffer_adopt(t, here, bytes(step)),
            *alias = ht_buffer_view(t, there, bytes(step));
  expect_usable(t, moving);
  ht_model_copy(ht_whole(alias), ht_whole(moving));
  HT_EXPECT_MODEL(alias);

  ht_subcase(t, "other memory at the same address");
  ht_subject(t, "hipMemUnmap,hipMemMap");
  HT_OK(hipMemUnmap((hipDeviceptr_t)here, step));
  HT_BLAMING("hipMemUnmap,hipMemMap", map(t, here, step, second));
  expect_usable(t, moving);
  HT_EXPECT_MODEL(alias);

  ht_subcase(t, "the first memory again");
  HT_OK(hipMemUnmap((hipDeviceptr_t)here, step));
  map(t, here, step, first);
  ht_model_copy(ht_whole(moving), ht_whole(alias));
  HT_EXPECT_MODEL(moving);
  unmap_and_free(t, here, step);
  unmap_and_free(t, there, step);
  HT_OK(hipMemRelease(first));
  HT_OK(hipMemRelease(second));
}

static void expect_access(ht_test *t, char *ptr, hipMemAccessFlags expected) {
  unsigned long long flags = 99;
  HT_OK(hipMemGetAccess(&flags, &(hipMemLocation){hipMemLocationTypeDevice, ht_device(t, 0)},
                        (hipDeviceptr_t)ptr));
  HT_EXPECT_EQ(flags, expected);
}

// A mapping starts with no access, and its access is set apart from that of every other mapping.
// Source: CUDA's documentation of cuMemSetAccess, which HIP mirrors.
HT_SCENARIO(virtual_access) {
  ht_subject(t, "hipMemGetAccess,hipMemMap");
  const size_t step = smallest(t);
  const physical memory = new_physical(t, step, hipMemHandleTypeNone);
  char *start = reserve(t, 2 * step, 0);
  map(t, start, step, memory);
  HT_OK(hipMemMap((hipDeviceptr_t)(start + step), step, 0, memory, 0));
  expect_access(t, start + step, hipMemAccessFlagsProtNone);
  ht_subject(t, "hipMemSetAccess,hipMemGetAccess");
  set_access(t, start + step, step, hipMemAccessFlagsProtRead);
  expect_access(t, start + step, hipMemAccessFlagsProtRead);
  expect_access(t, start, hipMemAccessFlagsProtReadWrite);
  ht_buffer *writable = ht_buffer_adopt(t, start, bytes(step)),
            *readable = ht_buffer_view(t, start + step, bytes(step));
  ht_model_copy(ht_whole(readable), ht_whole(writable));
  HT_EXPECT_MODEL(readable);
  set_access(t, start + step, step, hipMemAccessFlagsProtNone);
  expect_access(t, start + step, hipMemAccessFlagsProtNone);
  expect_access(t, start, hipMemAccessFlagsProtReadWrite);
  unmap_and_free(t, start, 2 * step);
  HT_OK(hipMemRelease(memory));
}

static void expect_properties(ht_test *t, const hipMemAllocationProp *got) {
  HT_EXPECT_EQ(got->type, hipMemAllocationTypePinned);
  HT_EXPECT_EQ(got->location.type, hipMemLocationTypeDevice);
  HT_EXPECT_EQ(got->location.id, ht_device(t, 0));
}

// A handle of physical memory leads back to its properties. Any address in a mapping leads back to
// its handle, and retaining that keeps the memory.
// Source: CUDA's documentation of cuMemRetainAllocationHandle and
// cuMemGetAllocationPropertiesFromHandle, which HIP mirrors.
HT_SCENARIO(virtual_handle) {
  const size_t step = smallest(t);
  const physical memory = new_physical(t, step, hipMemHandleTypeNone);
  char *start = reserve(t, step, 0);
  map(t, start, step, memory);
  const bool asks = ht_axis_either(t, "then", "properties", "map_again");
  ht_subject(t, "%s",
             asks ? "hipMemGetAllocationPropertiesFromHandle,hipMemCreate"
                  : "hipMemRetainAllocationHandle");
  hipMemAllocationProp properties = {.location.id = NO_DEVICE};
  if (asks) {
    HT_OK(hipMemGetAllocationPropertiesFromHandle(&properties, memory));
  } else {
    physical found;
    HT_OK(hipMemRetainAllocationHandle(&found, start + step - 1));
    HT_EXPECT_EQ(found, memory);
    HT_OK(hipMemRelease(memory));
    HT_OK(hipMemUnmap((hipDeviceptr_t)start, step));
    HT_BLAMING("hipMemRetainAllocationHandle,hipMemRelease", map(t, start, step, found));
    expect_usable(t, ht_buffer_view(t, start, bytes(step)));
  }
  unmap_and_free(t, start, step);
  HT_OK(hipMemRelease(memory));

  // A failure would leave the range reserved before this point, which retires the process.
  if (asks) expect_properties(t, &properties);
}

// The functions of virtual memory refuse null handles, bad sizes, unknown flags and addresses in
// the wrong state, and change nothing.
// Source: CUDA's documentation of the driver's calls for virtual memory, which HIP's mirror.
HT_SCENARIO(virtual_refuses) {
  const size_t step = smallest(t);
  const hipMemAllocationProp properties = physical_properties(t, hipMemHandleTypeNone);
  const hipMemAccessDesc access = {properties.location, hipMemAccessFlagsProtReadWrite};
  const physical memory = new_physical(t, step, hipMemHandleTypeNone);
  char *start = reserve(t, 2 * step, 0);
  map(t, start, step, memory);
  ht_buffer *buffer = ht_buffer_adopt(t, start, bytes(step));
  const hipDeviceptr_t mapped = (hipDeviceptr_t)start, unmapped = (hipDeviceptr_t)(start + step);
  hipDeviceptr_t range;
  physical other;
  int file;
  bool was_tried = false;

  REFUSAL(granularity_null,
          hipMemGetAllocationGranularity(NULL, &properties, hipMemAllocationGranularityMinimum),
          INVALID)
  REFUSAL(reserve_nothing, hipMemAddressReserve(&range, 0, 0, 0, 0), INVALID)
  REFUSAL(reserve_odd_alignment, hipMemAddressReserve(&range, step, 3 * step, 0, 0), INVALID)
  REFUSAL(reserve_flags, hipMemAddressReserve(&range, step, 0, 0, 0x1000), INVALID)
  REFUSAL(free_null, hipMemAddressFree(0, step), INVALID)
  REFUSAL(create_nothing, hipMemCreate(&other, 0, &properties, 0), INVALID)
  REFUSAL(create_odd_size, hipMemCreate(&other, step + 1, &properties, 0), INVALID)
  REFUSAL(release_null, hipMemRelease(0), INVALID)
  REFUSAL(map_twice, hipMemMap(mapped, step, 0, memory, 0), INVALID)
  REFUSAL(map_flags, hipMemMap(unmapped, step, 0, memory, 0x1000), INVALID)
  REFUSAL(unmap_null, hipMemUnmap(0, step), INVALID)
  REFUSAL(set_access_unmapped, hipMemSetAccess(unmapped, step, &access, 1), INVALID)
  REFUSAL(get_access_null, hipMemGetAccess(NULL, &access.location, mapped), INVALID)
  REFUSAL(retain_unmapped, hipMemRetainAllocationHandle(&other, start + step), INVALID)
  REFUSAL(properties_null, hipMemGetAllocationPropertiesFromHandle(&(hipMemAllocationProp){0}, 0),
          INVALID)
  REFUSAL(export_private,
          hipMemExportToShareableHandle(&file, memory, hipMemHandleTypePosixFileDescriptor, 0),
          INVALID)
  REFUSAL(import_null,
          hipMemImportFromShareableHandle(NULL, NULL, hipMemHandleTypePosixFileDescriptor), INVALID)

  finish_refusal(t, was_tried);
  HT_EXPECT_MODEL(buffer);
  HT_OK(hipMemUnmap(mapped, step));
  HT_OK(hipMemAddressFree(mapped, 2 * step));
  HT_OK(hipMemRelease(memory));
}
