// An installed copy of rocjitsu, AMD's GPU emulator, and the GPU that it is to emulate.
#ifndef HIPTEST_RUNNER_SUITE_EMULATOR_H_
#define HIPTEST_RUNNER_SUITE_EMULATOR_H_

#include "hiptest/runner/base/text.h"

// Real paths. Both are null where no emulator was asked for.
struct emulator {
  char *library;
  char *config;
};

// Takes "LIBRARY:CONFIG". Free the emulator after a failure too.
bool emulator_parse(struct emulator *emulator, const char *setting, struct text *error);
char *emulator_setting(const struct emulator *emulator);
void emulator_free(struct emulator *emulator);

#endif  // HIPTEST_RUNNER_SUITE_EMULATOR_H_
