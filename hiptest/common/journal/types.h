// The types of every listed function's arguments, as data. types.awk writes the tables.
#ifndef HIPTEST_COMMON_JOURNAL_TYPES_H_
#define HIPTEST_COMMON_JOURNAL_TYPES_H_

#include <stddef.h>
#include <stdint.h>

#include "hiptest/common/journal/functions.h"

enum { HT_MAX_TYPES = 4096 };

typedef enum {
  HT_TYPE_VOID,
  HT_TYPE_SIGNED,
  HT_TYPE_UNSIGNED,
  HT_TYPE_REAL,
  HT_TYPE_CHARACTER,
  HT_TYPE_ENUM,
  HT_TYPE_POINTER,
  HT_TYPE_FUNCTION,
  HT_TYPE_STRUCT,
  HT_TYPE_UNION,
  HT_TYPE_ARRAY,
  HT_TYPE_ALIAS,
  HT_TYPE_CONST,
  HT_TYPE_HANDLE,  // Only a shape has this kind and the next two.
  HT_TYPE_CALLBACK,
  HT_TYPE_TEXT,
} ht_type_kind;

typedef unsigned short ht_type_id;

typedef struct {
  const char *name;
  ht_type_kind kind;
  ht_type_id target;
  unsigned size;
  unsigned first, count;  // In HT_MEMBERS. An array has only a count.
} ht_type;

typedef struct {
  const char *name;
  ht_type_id type;
  int value;  // A member's offset, or an enumerator's value.
} ht_member;

extern const ht_type HT_TYPES[];
extern const ht_member HT_MEMBERS[];
extern const ht_type_id HT_ARGUMENT_TYPES[], HT_PLAIN_TYPES, HT_TYPE_COUNT;

// What a type comes to, behind its aliases. An address on the device is a pointer on every backend.
typedef struct {
  ht_type_kind kind;
  const ht_type *type;
  ht_type_id target;
  unsigned size;
  bool is_const;
  bool has_pointers;  // Somewhere in it is a pointer that is no handle.
  const char *noun;   // What a handle stands for, such as "stream".
} ht_shape;

const ht_shape *ht_shape_of(ht_type_id type);

typedef enum {
  HT_PLAIN_BYTE,
  HT_PLAIN_HALF,
  HT_PLAIN_WORD,
  HT_PLAIN_WIDE,
  HT_PLAIN_ADDRESS,
  HT_PLAIN_CHARACTER,
  HT_PLAIN_TEXT,
  HT_PLAIN_STATUS,
  HT_PLAIN_RTC_STATUS,
} ht_plain;

ht_type_id ht_plain_type(ht_plain which);

// Null if the value has no name.
const char *ht_enumerator(ht_type_id type, int64_t value);

// Null if the structure has no member with one of these names.
const ht_member *ht_member_named(ht_type_id type, const char *names);

// Reads a value of up to 8 bytes, with its sign.
uint64_t ht_read_number(ht_type_id type, const void *bytes);

#endif  // HIPTEST_COMMON_JOURNAL_TYPES_H_
