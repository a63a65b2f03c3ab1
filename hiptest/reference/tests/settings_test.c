// The runtime reads its settings once, so each case runs in a child and this process calls no HIP.
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hiptest/reference/tests/testing.h"

static void describe_machine(void) {
  int count = -1;
  hipError_t status = hipGetDeviceCount(&count);
  fprintf(stderr, "%s, %d devices", hipGetErrorName(status), count);
  for (int device = 0; device < count; device++) {
    char bus[32] = "";
    (void)hipDeviceGetPCIBusId(bus, sizeof bus, device);
    fprintf(stderr, ", %s", bus);
  }
  hipDeviceProp_t properties;
  if (hipGetDeviceProperties(&properties, 0) != hipSuccess) return;
  int images = -1;
  (void)hipDeviceGetAttribute(&images, hipDeviceAttributeImageSupport, 0);
  hipArray_t array;
  hipChannelFormatDesc format = {8, 0, 0, 0, hipChannelFormatKindUnsigned};
  fprintf(stderr, "; %s, warp %d, images %d, array %s", properties.name, properties.warpSize,
          images, hipGetErrorName(hipMallocArray(&array, &format, 4, 4, hipArrayDefault)));
}

static const char *machine_with(char *setting, char *another) {
  static char output[1024];
  FILE *log = tmpfile();
  ASSERT(log);
  pid_t child = fork();
  ASSERT(child >= 0);
  if (child == 0) {
    dup2(fileno(log), STDERR_FILENO);
    clearenv();
    if (setting) putenv(setting);
    if (another) putenv(another);
    describe_machine();
    _exit(0);
  }
  int status;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  ASSERT_EQ(status, 0);
  ssize_t length = pread(fileno(log), output, sizeof output - 1, 0);
  fclose(log);
  ASSERT(length >= 0);
  output[length] = '\0';
  return output;
}

UNIT_TEST(the_default_is_one_device_with_images) {
  ASSERT_TEXT(machine_with(NULL, NULL),
              "hipSuccess, 1 devices, 0000:01:00.0; hiptest reference (CPU), warp 64, images 1, "
              "array hipSuccess");
}

UNIT_TEST(each_setting_takes_effect) {
  ASSERT_TEXT(machine_with("HIPTEST_REFERENCE_DEVICES=0", NULL), "hipErrorNoDevice, 0 devices");
  ASSERT_CONTAINS(machine_with("HIPTEST_REFERENCE_WARP_SIZE=32", "HIPTEST_REFERENCE_IMAGES=0"),
                  "warp 32, images 0, array hipErrorNotSupported");
}

UNIT_TEST(visible_devices_keep_their_bus_ids) {
  char *three = "HIPTEST_REFERENCE_DEVICES=3";
  ASSERT_CONTAINS(machine_with(three, NULL),
                  "3 devices, 0000:01:00.0, 0000:02:00.0, 0000:03:00.0;");
  ASSERT_CONTAINS(machine_with(three, "HIP_VISIBLE_DEVICES=2,0"),
                  "2 devices, 0000:03:00.0, 0000:01:00.0;");
  ASSERT_CONTAINS(machine_with(three, "HIP_VISIBLE_DEVICES=1,7,0"), "1 devices, 0000:02:00.0;");
  ASSERT_TEXT(machine_with(three, "HIP_VISIBLE_DEVICES=-1"), "hipErrorNoDevice, 0 devices");
  ASSERT_TEXT(machine_with(three, "HIP_VISIBLE_DEVICES="), "hipErrorNoDevice, 0 devices");
}

UNIT_TEST(a_bad_setting_stops_the_runtime_and_says_why) {
  ASSERT_TEXT(machine_with("HIPTEST_REFERENCE_WARP_SIZE=48", NULL),
              "hip reference: HIPTEST_REFERENCE_WARP_SIZE is \"48\", but must be 32 or 64\n"
              "hipErrorNotInitialized, 0 devices");
  char *bad[] = {"HIPTEST_REFERENCE_DEVICES=",   "HIPTEST_REFERENCE_DEVICES=-1",
                 "HIPTEST_REFERENCE_DEVICES=17", "HIPTEST_REFERENCE_DEVICES=2x",
                 "HIPTEST_REFERENCE_IMAGES=2",   "HIPTEST_REFERENCE_IMAGES=yes",
                 "HIPTEST_REFERENCE_QUEUES=17",  "HIPTEST_REFERENCE_FAULTY=16"};
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
    ASSERT_CONTAINS(machine_with(bad[i], NULL), "hipErrorNotInitialized");
  }
}
