// A device variable that is too large to load with every family.
#ifndef HIPTEST_ENDURANCE_LARGE_SYMBOL_H_
#define HIPTEST_ENDURANCE_LARGE_SYMBOL_H_

#ifdef __cplusplus
extern "C" {
#endif

enum { LARGE_SYMBOL_BYTES = 65 << 20 };

const void *large_symbol(void);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_ENDURANCE_LARGE_SYMBOL_H_
