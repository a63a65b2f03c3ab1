// Lets a process that is about to die write down what it was doing.
#ifndef HIPTEST_COMMON_JOURNAL_LAST_WORDS_H_
#define HIPTEST_COMMON_JOURNAL_LAST_WORDS_H_

#include <stdbool.h>

// `speak` runs on a crash, on exit, and on the supervisor's SIGALRM. Its argument says whether the
// thread that it runs on is the cause. A signal that a runtime or a sanitizer handles is left
// alone.
void ht_await_last_words(void (*speak)(bool is_own_fault));

#endif  // HIPTEST_COMMON_JOURNAL_LAST_WORDS_H_
