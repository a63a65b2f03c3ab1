#include "hiptest/common/journal/functions.h"

#include <ctype.h>
#include <string.h>

#include "hiptest/common/scenario.h"

#define HT_API(name, ...) #name,
const char *const HT_FUNCTION_NAMES[HT_FUNCTION_COUNT] = {
#include "hiptest/common/api/all.def"
};

static bool matches(const char *text, const char *choices, bool as_whole) {
  const size_t size = text ? strlen(text) : 0;
  for (; size && *choices; choices += *choices == '|') {
    const size_t length = strcspn(choices, "|");
    if ((!as_whole || size == length) && memmem(text, size, choices, length)) return true;
    choices += length;
  }
  return false;
}

bool ht_text_has(const char *text, const char *parts) {
  return matches(text, parts, false);
}

bool ht_text_is(const char *text, const char *words) {
  return matches(text, words, true);
}

bool ht_name_has(ht_function function, const char *parts) {
  return ht_text_has(HT_FUNCTION_NAMES[function], parts);
}

ht_role ht_role_of(ht_function function) {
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
