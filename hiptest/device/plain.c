#include "hiptest/device/plain.h"

void expect_work_on(ht_test *t, void *words, hipStream_t stream) {
  enum { START = 1000, THREADS = 3 };
  const unsigned sent[2] = {START, 0};
  unsigned *received = ht_alloc(t, 1, sizeof sent);
  HT_OK(hipMemcpyAsync(words, sent, sizeof sent, hipMemcpyDefault, stream));
  HT_OK(hipStreamSynchronize(stream));
  HT_OK(launch_census(words, THREADS, stream));
  HT_OK(hipMemcpyAsync(received, words, sizeof sent, hipMemcpyDefault, stream));
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_HOLDS(received[0], START + THREADS);
}

void expect_plain_work(ht_test *t) {
  void *words = NULL;
  HT_OK(hipMalloc(&words, 2 * sizeof(unsigned)));
  HT_EXPECT(words, "hipMalloc gave no memory");
  expect_work_on(t, words, NULL);
  HT_OK(hipFree(words));
}

int current_device(ht_test *t) {
  int device = -1;
  HT_OK(hipGetDevice(&device));
  return device;
}

hipDeviceProp_t properties_of(ht_test *t, int device) {
  hipDeviceProp_t properties = {0};
  HT_OK(hipGetDeviceProperties(&properties, device));
  return properties;
}
