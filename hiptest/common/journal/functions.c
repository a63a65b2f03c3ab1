#include "hiptest/common/journal/functions.h"

#include <ctype.h>
#include <stdatomic.h>
#include <string.h>

#include "hiptest/common/scenario.h"

#define HT_API(name, ...) #name,
const char *const HT_FUNCTION_NAMES[HT_FUNCTION_COUNT] = {
#include "hiptest/common/api/all.def"
};

bool ht_text_has(const char *text, const char *parts) {
  const size_t size = text ? strlen(text) : 0;
  for (; size && *parts; parts += *parts == '|') {
    const size_t length = strcspn(parts, "|");
    if (memmem(text, size, parts, length)) return true;
    parts += length;
  }
  return false;
}

bool ht_text_is(const char *text, const char *words) {
  for (; text && *text && *words; words += *words == '|') {
    const char *letter = text;
    while (*letter && *letter == *words) letter++, words++;
    if (!*letter && (!*words || *words == '|')) return true;
    while (*words && *words != '|') words++;
  }
  return false;
}

// A long story asks the same few questions of each of its steps.
bool ht_name_has(ht_function function, const char *parts) {
  enum { ANSWER_BITS = 13, FUNCTION_BITS = 12 };
  _Static_assert(HT_FUNCTION_COUNT < 1 << FUNCTION_BITS, "a question fits in a word");
  static _Atomic uint64_t answers[1 << ANSWER_BITS];
  const uint64_t question = ((uint64_t)(uintptr_t)parts << FUNCTION_BITS | function) << 1;
  _Atomic uint64_t *place = &answers[question * 0x9e3779b97f4a7c15U >> (64 - ANSWER_BITS)];
  uint64_t answer = atomic_load_explicit(place, memory_order_relaxed);
  if (answer >> 1 != question >> 1) {
    answer = question | ht_text_has(HT_FUNCTION_NAMES[function], parts);
    atomic_store_explicit(place, answer, memory_order_relaxed);
  }
  return answer & 1;
}

static ht_role work_out_role(ht_function function) {
  // The first row that fits counts.
  static const struct {
    const char *parts;
    ht_role role;
  } ROWS[] = {
      {"GetLastError|GetCode|GetBitcode|AddNameExpression|NodeSetAttribute|NodeCopyAttributes",
       HT_ROLE_CHANGE},
      {"Get|IsCapturing|Occupancy|PeekAt|CanAccess|TotalMem|ComputeCapability|ElapsedTime|Choose|"
       "Name|Version|FindInClone|Enumerate|ExportTo",
       HT_ROLE_QUERY},
      {"GraphLaunch", HT_ROLE_GRAPH_LAUNCH},
      {"Memcpy|Memset|Launch|WriteValue|BatchMemOp|AddCallback|KernelNode|HostNode|hipGraphAddNode|"
       "hipGraphNodeSetParams|hipGraphExecNodeSetParams",
       HT_ROLE_WORK},
      {"hipEventRecord", HT_ROLE_RECORD},
      {"hipStreamWait", HT_ROLE_STREAM_WAIT},
      {"Synchronize|Query", HT_ROLE_HOST_WAIT},
  };
  if (ht_name_has(function, "CodeSize|BitcodeSize")) return HT_ROLE_QUERY;
  for (size_t i = 0; i < HT_COUNT(ROWS); i++) {
    if (ht_name_has(function, ROWS[i].parts)) return ROWS[i].role;
  }
  return HT_ROLE_CHANGE;
}

ht_role ht_role_of(ht_function function) {
  static atomic_uchar known[HT_FUNCTION_COUNT];  // One more than the role.
  unsigned char role = atomic_load_explicit(&known[function], memory_order_relaxed);
  if (!role)
    atomic_store_explicit(&known[function], role = work_out_role(function) + 1,
                          memory_order_relaxed);
  return role - 1;
}

ht_function ht_function_at(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
  ht_function function = 0;
  while (function < HT_FUNCTION_COUNT && (strncmp(HT_FUNCTION_NAMES[function], text, length) != 0 ||
                                          HT_FUNCTION_NAMES[function][length])) {
    function++;
  }
  return function;
}
