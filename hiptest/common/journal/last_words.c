#include "hiptest/common/journal/last_words.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "hiptest/common/scenario.h"

static void (*speaker)(bool is_own_fault);
static pid_t worker;

static void speak_once(bool is_own_fault) {
  void (*speak)(bool) = speaker;
  speaker = NULL;
  // A forked child shares the supervisor's memory, and has nothing to say there.
  if (speak && getpid() == worker) speak(is_own_fault);
}

static void on_signal(int number) {
  speak_once(number != SIGALRM);
  raise(number);
}

static void on_exit_of_process(void) {
  speak_once(true);
}

void ht_await_last_words(void (*speak)(bool is_own_fault)) {
  static const int FATAL[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGALRM};
  if (worker) return;
  worker = getpid();
  speaker = speak;
  atexit(on_exit_of_process);
  for (size_t i = 0; i < HT_COUNT(FATAL); i++) {
    struct sigaction present;
    if (sigaction(FATAL[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
      sigaction(FATAL[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESETHAND},
                NULL);
  }
}
