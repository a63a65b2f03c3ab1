// Each property of a device equals the attribute of the same meaning (HIP's header). A property
// that some runtime gets wrong by itself is a group of its own.
#include <limits.h>

#include "hiptest/device/plain.h"

typedef struct {
  const char *group;
  const char *name;
  hipDeviceAttribute_t attribute;
  long long property;
  long long least;  // What no working device falls below.
} pair;

#define PAIR(group, attribute, property, least) \
  {#group, #property, hipDeviceAttribute##attribute, (long long)device.property, least},

static void expect_pair_agrees(ht_test *t, const pair *both) {
  ht_subcase(t, "%s", both->name);
  int attribute = -1;
  HT_OK(hipDeviceGetAttribute(&attribute, both->attribute, ht_device(t, 0)));
  HT_EXPECT(attribute == (both->property < INT_MAX ? both->property : INT_MAX),
            "the attribute is %d, and the property is %lld", attribute, both->property);
  HT_EXPECT(attribute >= both->least, "it is %d, and must be at least %lld", attribute,
            both->least);
}

// Each property of a device equals the attribute of the same meaning, and is no less than a working
// device needs.
// Source: HIP's header, on hipDeviceProp_t and hipDeviceAttribute_t.
HT_SCENARIO(device_properties) {
  ht_subject(t, "hipGetDeviceProperties,hipDeviceGetAttribute");
  const hipDeviceProp_t device = properties_of(t, ht_device(t, 0));
  const pair pairs[] = {
#include "hiptest/device/properties.def"
  };
  size_t count = 0;
  for (size_t i = 0; i < HT_COUNT(pairs); i++) {
    if (!ht_axis_is(t, "group", pairs[i].group)) continue;
    expect_pair_agrees(t, &pairs[i]);
    count++;
  }
  if (count) return;
  HT_AXIS_VALUES(t, "group", "shared_opt_in", "unified_addressing");
  ht_skip(t, "this property came with HIP 6.0");
}
