// Nothing links this. The table of types is made from its debugging information.
#include "hiptest/common/api/routing.h"

#include "hiptest/common/journal/arguments.h"

#define HT_API(name, ...) struct ht_arguments_##name ht_described_##name;
#include "hiptest/common/api/all.def"

// In the order of ht_plain in types.h.
struct ht_plain_types {
  unsigned char byte;
  unsigned short half;
  unsigned word;
  unsigned long long wide;
  void *address;
  char character;
  const char *text;
  hipError_t status;
  hiprtcResult rtc_status;
} ht_described_plain;
