// The part of the kernels' sources that some kernels need.
#ifndef HIPTEST_COMMON_REPRODUCE_EXCERPT_H_
#define HIPTEST_COMMON_REPRODUCE_EXCERPT_H_

#include <stdbool.h>
#include <stdio.h>

typedef struct ht_excerpt ht_excerpt;

ht_excerpt *ht_excerpt_new(const char *folder);

// The name may have a template's arguments. Returns null, or why the kernel cannot stand alone.
const char *ht_excerpt_add(ht_excerpt *excerpt, const char *source, const char *kernel);

bool ht_excerpt_has_variable(const ht_excerpt *excerpt);
void ht_excerpt_write(ht_excerpt *excerpt, FILE *file);

#endif  // HIPTEST_COMMON_REPRODUCE_EXCERPT_H_
