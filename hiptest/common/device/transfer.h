// How the harness itself reads and writes device memory: plain 1D copies, through pinned memory, on
// a non-blocking stream of its own. They wait for nothing else, and disturb no gate or capture.
//
// A runtime may put streams of one priority on one hardware queue, and all copies on one engine. So
// the stream has the highest priority, and while a gate is closed a kernel does the copying.
#ifndef HIPTEST_COMMON_DEVICE_TRANSFER_H_
#define HIPTEST_COMMON_DEVICE_TRANSFER_H_

#include "hiptest/common/api/types.h"
#include "hiptest/common/scenario.h"

// Makes the stream and the pinned memory, and finds out whether kernels and copies have any effect.
// It does so once for each device, which must be current.
void ht_transfer_prepare(ht_test *t, int device);
hipStream_t ht_transfer_stream(int device);
bool ht_kernels_run(int device);

void ht_upload(ht_test *t, int device, void *dst, const void *src, size_t size);
void ht_download(ht_test *t, int device, void *dst, const void *src, size_t size);

// Whether device memory equals host memory. It is quicker than a download.
bool ht_device_equals(ht_test *t, int device, const void *src, const void *expected, size_t size);

#endif  // HIPTEST_COMMON_DEVICE_TRANSFER_H_
