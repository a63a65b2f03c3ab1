#include "hiptest/language/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/common/check.h"

static void close_file(void *file) {
  close(*(int *)file);
}

static int own_file(ht_test *t, int file, void (*release)(void *)) {
  if (file < 0) HT_CANNOT_RUN("cannot open a file for the output: %s", strerror(errno));
  int *kept = ht_alloc(t, 1, sizeof *kept);
  *kept = file;
  ht_defer(t, release, kept);
  return file;
}

int new_output_file(ht_test *t) {
  return own_file(t, memfd_create("output", MFD_CLOEXEC), close_file);
}

static void restore_standard_output(void *original) {
  fflush(stdout);
  dup2(*(int *)original, STDOUT_FILENO);
  close_file(original);
}

void divert_standard_output(ht_test *t, int file) {
  fflush(stdout);
  own_file(t, dup(STDOUT_FILENO), restore_standard_output);
  if (dup2(file, STDOUT_FILENO) < 0) HT_CANNOT_RUN("dup2: %s", strerror(errno));
}

char *text_of_output(ht_test *t, int file) {
  fflush(stdout);
  struct stat status;
  if (fstat(file, &status) != 0) HT_CANNOT_RUN("fstat: %s", strerror(errno));
  char *text = ht_alloc(t, status.st_size + 1, 1);
  if (pread(file, text, status.st_size, 0) != status.st_size)
    HT_CANNOT_RUN("cannot read the output");
  return text;
}
