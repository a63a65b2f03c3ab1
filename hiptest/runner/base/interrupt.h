// Lets a command finish in order after Ctrl-C, a termination request or a lost terminal.
#ifndef HIPTEST_RUNNER_BASE_INTERRUPT_H_
#define HIPTEST_RUNNER_BASE_INTERRUPT_H_

#include <stdbool.h>

// Also turns a closed pipe and a file size limit into errors of the write that met them.
void catch_interrupts(void);
bool was_interrupted(void);

// Puts off Ctrl-Z until `take_pause`, which returns when the process is continued.
void catch_pauses(void);
bool pause_is_requested(void);
void take_pause(void);

#endif  // HIPTEST_RUNNER_BASE_INTERRUPT_H_
