// Checks. One that fails ends the scenario, so none can be forgotten. They use the `t` in scope.
#ifndef HIPTEST_COMMON_CHECK_H_
#define HIPTEST_COMMON_CHECK_H_

#include "hiptest/common/api/types.h"
#include "hiptest/common/scenario.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  ht_test *t;
  const char *file;
  int line;
} ht_site;

#define HT_HERE ((ht_site){t, __FILE__, __LINE__})

#define HT_EXPECT(condition, ...) \
  (ht_count_check(t), (condition) ? (void)0 : ht_fail(HT_HERE, __VA_ARGS__))

// For whole numbers and pointers.
#define HT_EXPECT_EQ(actual, expected)                                     \
  (__builtin_constant_p(expected) ? ht_expect_constant : ht_expect_equal)( \
      HT_HERE, #actual, (uint64_t)(actual), (uint64_t)(expected))

// The same for a place in memory that work has written, or in what ht_read_payload gave. A failure
// can then name the call that should have written it.
#define HT_EXPECT_HOLDS(place, expected) \
  ht_expect_holds(HT_HERE, #place, &(place), sizeof(place), (uint64_t)(place), (uint64_t)(expected))

// For host memory. Floating-point values are best compared this way too, by their bits.
#define HT_EXPECT_BYTES(actual, expected, size) \
  ht_expect_bytes(HT_HERE, #actual, actual, expected, size)

// The call returns one of the statuses that follow it. List every outcome that is permitted.
#define HT_STATUS(call, ...) HT_STATUS_OF(#call, call, __VA_ARGS__)
#define HT_OK(call) HT_STATUS_OF(#call, call, hipSuccess)
#define HT_STATUS_OF(text, call, ...)                                      \
  ht_expect_status(HT_HERE, text, call, (const hipError_t[]){__VA_ARGS__}, \
                   sizeof((const hipError_t[]){__VA_ARGS__}) / sizeof(hipError_t))

// The call fails, where no particular status is promised.
#define HT_REFUSED(call) ht_expect_refusal(HT_HERE, #call, call)

// For steps that are not the subject. They fail the scenario too, but are no check: they cannot
// make it count as having checked something, nor as having caught a fault.
#define HT_SETUP(call) ht_require_success(HT_HERE, #call, call)
#define HT_CANNOT_RUN(...) ht_cannot_run(HT_HERE, __VA_ARGS__)

// Runs the statement with another subject than that of ht_subject, for this thread alone. The blame
// goes to it even if a valid call is refused. Do not jump out of the statement.
#define HT_BLAMING(functions, ...)                             \
  do {                                                         \
    const char *ht_outer_blame = ht_exchange_blame(functions); \
    __VA_ARGS__;                                               \
    ht_exchange_blame(ht_outer_blame);                         \
  } while (0)

// For writing a check of your own: count it, and fail with a message.
void ht_count_check(ht_test *t);
__attribute__((noreturn)) HT_PRINTF(2) void ht_fail(ht_site site, const char *format, ...);

__attribute__((noreturn)) HT_PRINTF(2) void ht_cannot_run(ht_site site, const char *format, ...);
const char *ht_exchange_blame(const char *functions);
void ht_expect_equal(ht_site site, const char *text, uint64_t actual, uint64_t expected);
void ht_expect_constant(ht_site site, const char *text, uint64_t actual, uint64_t expected);
void ht_expect_holds(ht_site site, const char *text, const volatile void *place, size_t size,
                     uint64_t actual, uint64_t expected);
void ht_expect_bytes(ht_site site, const char *text, const void *actual, const void *expected,
                     size_t size);
hipError_t ht_expect_status(ht_site site, const char *call, hipError_t status,
                            const hipError_t *permitted, size_t count);
hipError_t ht_expect_refusal(ht_site site, const char *call, hipError_t status);
void ht_require_success(ht_site site, const char *call, hipError_t status);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_COMMON_CHECK_H_
