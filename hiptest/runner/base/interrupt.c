#include "hiptest/runner/base/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t interrupted, pause_requested;

static void note_interrupt(int signal_number) {
  (void)signal_number;
  interrupted = 1;
}

void catch_interrupts(void) {
  const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  const bool under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!under_nohup) sigaction(SIGHUP, &action, NULL);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

bool was_interrupted(void) {
  return interrupted;
}

static void note_job_control(int signal_number) {
  pause_requested = signal_number == SIGTSTP;
}

void catch_pauses(void) {
  const struct sigaction action = {.sa_handler = note_job_control, .sa_flags = SA_RESTART};
  struct sigaction before;
  if (sigaction(SIGTSTP, NULL, &before) == 0 && before.sa_handler == SIG_IGN) return;
  sigaction(SIGTSTP, &action, NULL);
  sigaction(SIGCONT, &action, NULL);
}

bool pause_is_requested(void) {
  return pause_requested && !interrupted;
}

// Unlike SIGSTOP, this does nothing where no shell is left to continue the process.
void take_pause(void) {
  signal(SIGTSTP, SIG_DFL);
  raise(SIGTSTP);
  pause_requested = 0;
  catch_pauses();
}
