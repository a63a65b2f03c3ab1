// Types and values of a recording as source text, which is valid in both C and C++.
#ifndef HIPTEST_COMMON_REPRODUCE_EXPRESSIONS_H_
#define HIPTEST_COMMON_REPRODUCE_EXPRESSIONS_H_

#include "hiptest/common/journal/story.h"

// Such as "const char *name". The thing itself is never const. The name may be empty.
const char *ht_declaration(ht_type_id type, const char *name);

// The same for an object, under this name.
const char *ht_declare_object(const ht_object *object, const char *name);

// The value, with a cast where the field's type needs one.
const char *ht_expression(const ht_field *field, ht_value value);
const char *ht_address_expression(ht_value value);

#endif  // HIPTEST_COMMON_REPRODUCE_EXPRESSIONS_H_
