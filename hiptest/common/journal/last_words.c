#include "hiptest/common/journal/last_words.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/common/scenario.h"

static void (*speaker)(void);
static pid_t worker;

static void speak_once(void) {
  void (*speak)(void) = speaker;
  speaker = NULL;
  // A forked child shares the supervisor's memory, and has nothing to say there.
  if (speak && getpid() == worker) speak();
}

static void on_signal(int number) {
  speak_once();
  raise(number);
}

// A runtime or a sanitizer may need its handler. That of AMD's emulator only raises the signal
// again.
static bool just_dies(const struct sigaction *action) {
  Dl_info owner;
  return action->sa_handler == SIG_DFL ||
         (dladdr(__extension__(void *) action->sa_handler, &owner) &&
          strstr(owner.dli_fname, "librocjitsu"));
}

void ht_await_last_words(void (*speak)(void)) {
  static const int FATAL[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGALRM};
  if (worker) return;
  worker = getpid();
  speaker = speak;
  atexit(speak_once);
  for (size_t i = 0; i < HT_COUNT(FATAL); i++) {
    struct sigaction present;
    if (sigaction(FATAL[i], NULL, &present) == 0 && just_dies(&present))
      sigaction(FATAL[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESETHAND},
                NULL);
  }
}
