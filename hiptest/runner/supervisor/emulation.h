// Starts a worker on the emulator, as rocjitsu's own launcher would: the library is preloaded, and
// finds its config through a file in a folder. Each worker has its own folder, so that runs with
// different configs, or a daemon of the user's, cannot meet.
#ifndef HIPTEST_RUNNER_SUPERVISOR_EMULATION_H_
#define HIPTEST_RUNNER_SUPERVISOR_EMULATION_H_

#include "hiptest/runner/base/words.h"
#include "hiptest/runner/suite/emulator.h"

// Makes the folder, and adds to the worker's variables. End it after a failure too.
bool emulation_begin(char **folder, const struct emulator *emulator, struct words *variables,
                     struct text *error);
// Removes the folder with what the emulator left there, and frees its name. It may be null.
void emulation_end(char *folder);

#endif  // HIPTEST_RUNNER_SUPERVISOR_EMULATION_H_
