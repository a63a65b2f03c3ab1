#include "hiptest/common/device/transfer.h"

#include <string.h>

#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/device/harness_kernels.h"
#include "hiptest/common/gate.h"

enum { STAGING_BYTES = 2 << 20 };

// Pinning memory takes longer than most scenarios, so these last as long as the process.
static struct {
  hipStream_t stream;
  char *staging;
  void *staging_on_device;
  bool runs_kernels, runs_copies;
} channels[HT_MAX_DEVICES];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct {
  char *device;
  const char *upload;  // Exactly one of these three is set.
  char *download;
  const char *compare;
  bool differs;
} transfer;

static const uint64_t TOKEN = 0x0123456789abcdef;

// A first launch may wait for the device, so this also has to come before any gate.
static bool kernel_moves_a_token(ht_test *t, int device, uint64_t *words_on_device) {
  uint64_t *words = (uint64_t *)channels[device].staging;
  words[0] = TOKEN;
  words[1] = ~TOKEN;
  HT_SETUP(ht_launch_move(words_on_device + 1, words_on_device, 8, channels[device].stream));
  HT_SETUP(hipStreamSynchronize(channels[device].stream));
  return words[1] == TOKEN;
}

// Returns false only if the copies claim success. An error shows where a buffer meets it.
static bool copies_move_a_token(int device) {
  uint64_t *words = (uint64_t *)channels[device].staging;
  hipStream_t stream = channels[device].stream;
  void *cell;
  words[0] = TOKEN;
  words[1] = ~TOKEN;
  hipError_t status = hipMalloc(&cell, 8);
  if (status == hipSuccess) {
    status = hipMemcpyAsync(cell, words, 8, hipMemcpyHostToDevice, stream);
    if (status == hipSuccess)
      status = hipMemcpyAsync(words + 1, cell, 8, hipMemcpyDeviceToHost, stream);
    if (status == hipSuccess) status = hipStreamSynchronize(stream);
    (void)hipFree(cell);
  }
  (void)hipGetLastError();
  return status != hipSuccess || words[1] == TOKEN;
}

void ht_transfer_prepare(ht_test *t, int device) {
  if (!channels[device].stream) {
    int lowest, highest;
    HT_SETUP(hipDeviceGetStreamPriorityRange(&lowest, &highest));
    HT_SETUP(hipStreamCreateWithPriority(&channels[device].stream, hipStreamNonBlocking, highest));
  }
  if (!channels[device].staging) {
    HT_SETUP(hipHostMalloc((void **)&channels[device].staging, STAGING_BYTES,
                           hipHostMallocPortable | hipHostMallocMapped));
  }
  if (!channels[device].staging_on_device) {
    void *staging;
    HT_SETUP(hipHostGetDevicePointer(&staging, channels[device].staging, 0));
    channels[device].runs_kernels = kernel_moves_a_token(t, device, staging);
    channels[device].runs_copies = copies_move_a_token(device);
    channels[device].staging_on_device = staging;
  }
}

hipStream_t ht_transfer_stream(int device) {
  return channels[device].stream;
}

bool ht_kernels_run(int device) {
  return channels[device].runs_kernels;
}

// A kernel can only go to a stream of the current device.
static hipError_t launch_move(int device, void *dst, const void *src, size_t size) {
  int current;
  hipError_t status = hipGetDevice(&current);
  if (status != hipSuccess) return status;
  status = hipSetDevice(device);
  if (status == hipSuccess) status = ht_launch_move(dst, src, size, channels[device].stream);
  const hipError_t restored = hipSetDevice(current);
  return status == hipSuccess ? restored : status;
}

static hipError_t move_piece(int device, transfer *job, size_t offset, size_t size) {
  char *staging = channels[device].staging;
  hipStream_t stream = channels[device].stream;
  const bool by_kernel = ht_any_gate_is_closed();
  void *host = by_kernel ? channels[device].staging_on_device : staging;
  void *dst = job->upload ? job->device + offset : host;
  const void *src = job->upload ? host : job->device + offset;
  const hipMemcpyKind direction = job->upload ? hipMemcpyHostToDevice : hipMemcpyDeviceToHost;
  if (job->upload) memcpy(staging, job->upload + offset, size);

  // What the last transfer left here is often the very answer that this one should bring.
  if (job->download) memset(staging, ~job->download[offset], size);
  if (job->compare) memset(staging, ~job->compare[offset], size);
  hipError_t status = by_kernel ? launch_move(device, dst, src, size)
                                : hipMemcpyAsync(dst, src, size, direction, stream);
  if (status == hipSuccess) status = hipStreamSynchronize(stream);
  if (job->download) memcpy(job->download + offset, staging, size);
  if (job->compare) job->differs |= memcmp(job->compare + offset, staging, size) != 0;
  return status;
}

static void run(ht_test *t, int device, transfer *job, size_t size) {
  // Otherwise kernels would get input that nobody wrote, and checks would read what nobody fetched.
  if (!channels[device].runs_copies) {
    HT_CANNOT_RUN(
        "the harness cannot use device memory: hipMemcpyAsync succeeds, but what it "
        "copies to the device and back does not arrive");
  }

  // Waiting for any stream would break a capture in global mode.
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  const bool relaxed = hipThreadExchangeStreamCaptureMode(&mode) == hipSuccess;
  hipError_t status = hipSuccess;
  pthread_mutex_lock(&lock);
  for (size_t done = 0; done < size && status == hipSuccess; done += STAGING_BYTES) {
    status =
        move_piece(device, job, done, size - done < STAGING_BYTES ? size - done : STAGING_BYTES);
  }
  pthread_mutex_unlock(&lock);
  if (relaxed) (void)hipThreadExchangeStreamCaptureMode(&mode);
  ht_require_success(HT_HERE, job->upload ? "writing a buffer" : "reading a buffer back", status);
}

void ht_upload(ht_test *t, int device, void *dst, const void *src, size_t size) {
  run(t, device, &(transfer){.device = dst, .upload = src}, size);
}

void ht_download(ht_test *t, int device, void *dst, const void *src, size_t size) {
  run(t, device, &(transfer){.device = (char *)src, .download = dst}, size);
}

bool ht_device_equals(ht_test *t, int device, const void *src, const void *expected, size_t size) {
  transfer job = {.device = (char *)src, .compare = expected};
  run(t, device, &job, size);
  return !job.differs;
}
