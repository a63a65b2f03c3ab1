// The types that atomics take. Host code holds a value of any of them as its bits in a uint64_t.
#ifndef HIPTEST_ATOMICS_ORACLE_TYPES_H_
#define HIPTEST_ATOMICS_ORACLE_TYPES_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum {
  TYPE_INT,
  TYPE_UINT,
  TYPE_ULONG,
  TYPE_ULLONG,
  TYPE_LLONG,
  TYPE_FLOAT,
  TYPE_DOUBLE,
  TYPE_COUNT
} type_id;

typedef struct {
  const char *name;      // On the axis "type".
  const char *spelling;  // In source code.
  type_id id;
  size_t size;
  bool is_signed;
  bool is_floating;
} value_type;

extern const value_type TYPES[TYPE_COUNT];

static inline uint64_t all_bits(size_t size) {
  return size == sizeof(uint64_t) ? UINT64_MAX : UINT32_MAX;
}

// These copy a fixed size on either branch, so that each is one instruction.
static inline uint64_t load_bits(const void *from, size_t size) {
  uint32_t narrow;
  uint64_t wide;
  if (size == sizeof narrow) return memcpy(&narrow, from, sizeof narrow), narrow;
  return memcpy(&wide, from, sizeof wide), wide;
}

static inline void store_bits(void *to, size_t size, uint64_t bits) {
  const uint32_t narrow = (uint32_t)bits;
  (void)(size == sizeof narrow ? memcpy(to, &narrow, sizeof narrow)
                               : memcpy(to, &bits, sizeof bits));
}

#endif  // HIPTEST_ATOMICS_ORACLE_TYPES_H_
