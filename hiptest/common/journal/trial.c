#include "hiptest/common/journal/trial.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/snapshot.h"
#include "hiptest/common/sampling.h"

enum {
  WORD = sizeof(uint32_t),
  SHORTEST_COPY = 32,
  POLL_MICROSECONDS = 200,
  MAX_DESCRIPTORS = 256
};

// Values that memory does not hold by chance.
static const uint64_t STREAM_MARK = 0x7e57ab1e5eed1e55;
static const uint32_t STATUS_MARK = 0x5ca1ab1e, INPUT_MARK = 0x1badd00d;

typedef struct ht_trial_place place;

// Only the child has one, so a function that fits no job just ends the process.
typedef struct {
  ht_trial trial;
  ht_job job;
  unsigned char *before[HT_MAX_TRIAL_PLACES];  // The latest call.
  double shortest_seconds;
} bench;

static void require(bool condition) {
  if (!condition) _exit(1);
}

static void *at(uint64_t address) {
  return (void *)(uintptr_t)address;
}

HT_UNWATCHED static uint32_t word_at(uint64_t address) {
  uint32_t word;
  ht_copy_unwatched(&word, at(address), sizeof word);
  return word;
}

// A runtime's pinned memory may be shared with the parent, or be missing here.
static void unmap_shared_memory(const void *kept) {
  FILE *maps = fopen("/proc/self/maps", "re");
  require(maps);
  char *line = NULL, *rest;
  for (size_t room = 0; getline(&line, &room, maps) > 0;) {
    const uint64_t begin = strtoull(line, &rest, 16), end = strtoull(rest + 1, &rest, 16);
    if (rest[2] == 'w' && rest[4] == 's' && at(begin) != kept) munmap(at(begin), end - begin);
  }
  free(line);
  fclose(maps);
}

static void prepare_pages(const place *it) {
  const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE), end = it->address + it->size;
  if (!it->bytes) {
    const uint64_t first = (it->address + page - 1) / page, last = end / page;
    if (last > first) mprotect(at(first * page), (last - first) * page, PROT_NONE);
    return;
  }
  for (uint64_t begin = it->address / page * page; begin < end; begin += page) {
    if (ht_try_to_read(&(char){0}, begin, 1)) continue;
    require(mmap(at(begin), page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
                 -1, 0) != MAP_FAILED);
  }
}

static void isolate(bench *b, const void *answer) {
  prctl(PR_SET_DUMPABLE, 0);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, NULL);
  for (int number = 1; number < SIGSYS; number++) signal(number, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int descriptor = 0; descriptor < MAX_DESCRIPTORS; descriptor++) close(descriptor);
  unmap_shared_memory(answer);
  for (size_t i = 0; i < b->trial.place_count; i++) {
    prepare_pages(&b->trial.places[i]);
    if (b->trial.places[i].bytes) b->before[i] = ht_new(b->trial.places[i].size);
  }
}

// The first `count` inputs get these values, and all else is as the scenario had it.
static void set_memory(bench *b, const uint32_t *values, size_t count) {
  const ht_trial *trial = &b->trial;
  for (const place *it = trial->places; it < trial->places + trial->place_count; it++) {
    if (it->bytes) ht_copy_unwatched(at(it->address), it->bytes, it->size);
  }
  for (size_t i = 0; i < count; i++) ht_copy_unwatched(at(trial->inputs[i]), &values[i], WORD);
  for (size_t i = 0; i < trial->place_count; i++) {
    if (b->before[i])
      ht_copy_unwatched(b->before[i], at(trial->places[i].address), trial->places[i].size);
  }
}

static void call(bench *b, const uint32_t *values, size_t count, uint32_t status) {
  set_memory(b, values, count);
  const double start = ht_now();
  if (b->trial.is_callback) {
    ((void (*)(void *, uint32_t, void *))(uintptr_t)b->trial.function)(at(STREAM_MARK), status,
                                                                       at(b->trial.argument));
  } else {
    ((void (*)(void *))(uintptr_t)b->trial.function)(at(b->trial.argument));
  }
  const double seconds = ht_now() - start;
  if (seconds < b->shortest_seconds) b->shortest_seconds = seconds;
}

static void add(bench *b, ht_deed deed) {
  require(b->job.count < HT_MAX_DEEDS);
  b->job.deeds[b->job.count++] = deed;
}

static bool is_explained(const bench *b, uint64_t address) {
  for (const ht_deed *deed = b->job.deeds; deed < b->job.deeds + b->job.count; deed++) {
    if (deed->to && address - deed->to < deed->amount) return true;
  }
  return false;
}

// Of the words that the latest call changed, from this offset of a place on.
static size_t changed_bytes(const bench *b, size_t index, size_t offset) {
  const place *it = &b->trial.places[index];
  size_t end = offset;
  while (b->before[index] && end + WORD <= it->size && !is_explained(b, it->address + end) &&
         word_at(it->address + end) != word_at((uintptr_t)b->before[index] + end)) {
    end += WORD;
  }
  return end - offset;
}

static void visit_changes(bench *b, void (*visit)(bench *b, uint64_t address, size_t size)) {
  for (size_t i = 0; i < b->trial.place_count; i++) {
    for (size_t offset = 0; b->before[i] && offset < b->trial.places[i].size; offset += WORD) {
      const size_t size = changed_bytes(b, i, offset);
      if (size) visit(b, b->trial.places[i].address + offset, size);
    }
  }
}

static void find_kept_argument(bench *b, uint64_t address, size_t size) {
  if (word_at(address) == STATUS_MARK) add(b, (ht_deed){HT_DEED_KEEP_STATUS, address, 0, WORD, 0});
  if (size >= sizeof STREAM_MARK && word_at(address) == (uint32_t)STREAM_MARK)
    add(b, (ht_deed){HT_DEED_KEEP_STREAM, address, 0, sizeof STREAM_MARK, 0});
}

static uint64_t only_source(const bench *b, uint64_t address, size_t size) {
  unsigned char *wanted = ht_new(size);
  ht_copy_unwatched(wanted, at(address), size);
  uint64_t source = 0;
  for (size_t i = 0; i < b->trial.place_count; i++) {
    const unsigned char *bytes = b->before[i], *found = bytes;
    while (bytes &&
           (found = memmem(found, b->trial.places[i].size - (found - bytes), wanted, size))) {
      require(!source);
      source = b->trial.places[i].address + (found++ - bytes);
    }
  }
  require(source);
  return source;
}

// A word that it writes is an input too, since it may add to what is there.
static void find_copy_or_word(bench *b, uint64_t address, size_t size) {
  if (size >= SHORTEST_COPY) {
    add(b, (ht_deed){HT_DEED_COPY, address, only_source(b, address, size), size, 0});
    return;
  }
  size_t i = 0;
  while (i < b->trial.input_count && b->trial.inputs[i] != address) i++;
  require(i < HT_MAX_TRIAL_INPUTS);
  if (i == b->trial.input_count) b->trial.inputs[b->trial.input_count++] = address;
}

// Each input is raised by one in turn. A word may follow one of them, along a line.
static void fit_words(bench *b, uint32_t *values, ht_deed *words) {
  const size_t count = b->trial.input_count;
  const uint64_t *inputs = b->trial.inputs;
  uint32_t base[HT_MAX_TRIAL_INPUTS];
  call(b, values, count, 0);
  for (size_t i = 0; i < count; i++) {
    base[i] = word_at(inputs[i]);
    words[i] = (ht_deed){HT_DEED_COMPUTE, inputs[i], inputs[i], 0, base[i]};
  }
  for (size_t raised = 0; raised < count; raised++) {
    values[raised]++;
    call(b, values, count, 0);
    values[raised]--;
    for (size_t i = 0; i < count; i++) {
      const uint32_t slope = word_at(inputs[i]) - base[i];
      if (!slope || is_explained(b, inputs[i])) continue;
      require(!words[i].amount);
      words[i] = (ht_deed){HT_DEED_COMPUTE, inputs[i], inputs[raised], slope,
                           (uint32_t)(base[i] - slope * values[raised])};
    }
  }
}

// Those that read another word come first, while it has its old value.
static void add_words(bench *b, const ht_deed *words) {
  for (int reads_itself = 0; reads_itself < 2; reads_itself++) {
    for (const ht_deed *word = words; word < words + b->trial.input_count; word++) {
      const bool is_same = word->from == word->to;
      if (is_same != reads_itself || is_explained(b, word->to)) continue;
      if (!is_same || word->amount != 1 || word->addend) add(b, *word);
    }
  }
}

// The job must leave all memory as the function does.
static void confirm(bench *b, const uint32_t *values, size_t count) {
  const ht_trial *trial = &b->trial;
  unsigned char *after[HT_MAX_TRIAL_PLACES] = {0};
  call(b, values, count, 0);
  for (size_t i = 0; i < trial->place_count; i++) {
    if (!b->before[i]) continue;
    after[i] = ht_new(trial->places[i].size);
    ht_copy_unwatched(after[i], at(trial->places[i].address), trial->places[i].size);
  }
  set_memory(b, values, count);
  ht_do_job(b->job.deeds, at(STREAM_MARK), 0);
  for (size_t i = 0; i < trial->place_count; i++) {
    if (!after[i]) continue;
    ht_copy_unwatched(b->before[i], at(trial->places[i].address), trial->places[i].size);
    require(memcmp(after[i], b->before[i], trial->places[i].size) == 0);
  }
}

static void learn(bench *b) {
  uint32_t marks[HT_MAX_TRIAL_INPUTS];
  const uint32_t zeros[HT_MAX_TRIAL_INPUTS] = {0};
  ht_deed words[HT_MAX_TRIAL_INPUTS];
  for (uint32_t i = 0; i < HT_MAX_TRIAL_INPUTS; i++) marks[i] = INPUT_MARK * (2 * i + 1);
  add(b, (ht_deed){.kind = HT_DEED_SLEEP});
  if (b->trial.is_callback) {
    call(b, NULL, 0, STATUS_MARK);
    visit_changes(b, find_kept_argument);
  }
  call(b, marks, b->trial.input_count, 0);
  visit_changes(b, find_copy_or_word);
  fit_words(b, marks, words);
  add_words(b, words);
  add(b, (ht_deed){.kind = HT_DEED_END});
  confirm(b, zeros, b->trial.input_count);
  confirm(b, marks, b->trial.input_count);
  confirm(b, NULL, 0);
  // Whole milliseconds are meant, and less is what any function takes.
  b->job.deeds->amount = (uint64_t)(b->shortest_seconds * 1e3) * 1000;
  if (!b->job.deeds->amount)
    memmove(b->job.deeds, b->job.deeds + 1, --b->job.count * sizeof(ht_deed));
}

// The parent keeps the time, since a runtime's own handler of a fork may block the child.
static bool ends_well(pid_t child, double deadline) {
  int status = -1;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (ht_now() > deadline) kill(child, SIGKILL);
    usleep(POLL_MICROSECONDS);
  }
  return status == 0;
}

bool ht_find_job(const ht_trial *trial, ht_job *job) {
  ht_job *answer =
      mmap(NULL, sizeof *answer, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (answer == MAP_FAILED) return false;
  const pid_t child = fork();
  if (child == 0) {
    bench b = {*trial, .shortest_seconds = trial->patience_seconds};
    isolate(&b, answer);
    learn(&b);
    *answer = b.job;
    _exit(0);
  }
  const bool is_found = child > 0 && ends_well(child, ht_now() + trial->patience_seconds);
  *job = *answer;
  munmap(answer, sizeof *answer);
  return is_found;
}
