// What a random program's kernels and host functions do. Doing it twice gives other bytes than
// once.
#ifndef HIPTEST_SUPPORT_PROGRAM_JOB_H_
#define HIPTEST_SUPPORT_PROGRAM_JOB_H_

enum { JOB_BLOCKS = 2, JOB_THREADS = 64 };

// After a pause that grows with `delay`, each byte becomes 5 * to[i] + from[i] + value.
typedef struct {
  unsigned char *to, *from;
  unsigned size, value, delay;
} job;

#endif  // HIPTEST_SUPPORT_PROGRAM_JOB_H_
