#include "hiptest/atomics/oracle/types.h"

#define ROW(id, name, type, ...) [id] = {name, #type, id, sizeof(type), __VA_ARGS__}

const value_type TYPES[TYPE_COUNT] = {
    ROW(TYPE_INT, "int", int, .is_signed = true),
    ROW(TYPE_UINT, "uint", unsigned int, .is_signed = false),
    ROW(TYPE_ULONG, "ulong", unsigned long, .is_signed = false),
    ROW(TYPE_ULLONG, "ullong", unsigned long long, .is_signed = false),
    ROW(TYPE_LLONG, "llong", long long, .is_signed = true),
    ROW(TYPE_FLOAT, "float", float, .is_signed = true, .is_floating = true),
    ROW(TYPE_DOUBLE, "double", double, .is_signed = true, .is_floating = true),
};
