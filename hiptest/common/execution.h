// The contract between a worker process and the libraries that it loads. It names no HIP type, so
// the runner and the tests' main are the same for every backend and never load a GPU runtime.
#ifndef HIPTEST_COMMON_EXECUTION_H_
#define HIPTEST_COMMON_EXECUTION_H_

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
  HT_NAME_SIZE = 96,
  HT_MESSAGE_SIZE = 8192,
  HT_MAX_FIGURES = 8,
  HT_MAX_FAULTS = 8,
  HT_MAX_DEVICES = 64,
  HT_MAX_SCENARIO_DEVICES = 2,
};

typedef enum { HT_EFFORT_DEFAULT, HT_EFFORT_FULL, HT_EFFORT_LEAST } ht_effort;

// What a failure points to. Each string may be empty.
typedef struct {
  // The public name of a HIP function, or of a device function.
  char call[HT_NAME_SIZE];
  // One word for how it went wrong. docs/failures.md lists them.
  char symptom[32];
  // The functions that the failed check depended on, likeliest first, separated by ','.
  char suspects[1024];
  // Those at their start that the scenario has named as under test.
  char subjects[512];
  // The scenario's last few calls, a line for each, as --trace prints them.
  char last_calls[2400];
} ht_blame;

#define HT_BLAME_TEXTS(X) X(call) X(symptom) X(suspects) X(subjects) X(last_calls)

// Lives in memory shared with the supervisor, which reads it after a crash or a time-out.
typedef struct {
  _Atomic char last_call[HT_NAME_SIZE];  // Empty before the first HIP call.
  ht_blame last_words;                   // A process that dies writes this if it can.
} ht_trace;

// One step of `hiptest reproduce`. The first runs the scenario and records its calls. Each later
// one replays a part of them, and goes wrong if that part does, until one writes the program.
typedef struct {
  const char *folder;    // Holds the recording, and then the program. Null in an ordinary run.
  const char *verdicts;  // For each step so far, 'y' if it went wrong as the first did, or 'n'.
  const char *sources;   // The folder that has the kernels' sources.
} ht_reproduction;

typedef struct {
  const char *scenario;  // The family's name.
  const char *axes;      // "w=3,h=4", or "".
  const char *needs;     // "device-count-1,image-support".
  const char *min_hip;   // If not null, it replaces the attribute of that name.
  const char *rtc;  // Libraries that may hold hiprtc, separated by ':'. The first found serves.
  uint64_t seed;
  ht_effort effort;
  int devices[HT_MAX_SCENARIO_DEVICES];  // Ordinals whose slots the supervisor holds.
  int device_count;                      // Fewer than `needs` asks for gives a skip.
  ht_trace *trace;                       // May be null.
  double time_scale;                     // Multiplies every deadline and wait. 0 stands for 1.
  const char *attributes;                // The family's, written like the axes. May be null.
  int trace_descriptor;                  // Gets a line for each call, if it is above 0.
  ht_reproduction reproduction;
} ht_request;

typedef struct {
  char text[256];  // Empty if the family does not set it.
} ht_family_attribute;

// A family's attributes travel from hip_scenarios to the result as one string. Only the code that
// uses one knows its name.
static inline ht_family_attribute ht_find_attribute(const char *attributes, const char *name) {
  ht_family_attribute found = {""};
  const size_t start = strlen(name) + 1;
  for (const char *pair = attributes; pair && *pair; pair += *pair == ',') {
    const size_t end = strcspn(pair, ",");
    const bool fits = end >= start && end - start < sizeof found.text;
    if (fits && memcmp(pair, name, start - 1) == 0 && pair[start - 1] == '=') {
      memcpy(found.text, pair + start, end - start);
      break;
    }
    pair += end;
  }
  return found;
}

typedef enum { HT_VERDICT_PASS, HT_VERDICT_FAIL, HT_VERDICT_SKIP } ht_verdict;

// A unit that ends in "/s" is a rate. Any other is a time, of which less is better.
typedef struct {
  char name[HT_NAME_SIZE];
  char unit[16];
  char timer[16];  // "device" for events, or "host".
  double median;
  double spread;       // The interquartile range. It and the next two are shares of the median.
  double uncertainty;  // Half the 95% confidence interval of the median.
  double tolerance;    // How far apart two runs may be with nothing changed.
  double limit;        // The hardware's, or 0 when it is unknown.
  double seconds;      // Of one operation.
  double clock_mhz;    // The device's highest, or 0.
  double cliff;        // How many times slower than its neighbour, if that is a cliff. Else 0.
  int samples;
} ht_figure;

#define HT_FIGURE_NUMBERS(X) \
  X(median) X(spread) X(uncertainty) X(tolerance) X(limit) X(seconds) X(clock_mhz) X(cliff)

static inline bool ht_is_inconclusive(const ht_figure *figure) {
  return figure->uncertainty > figure->tolerance / 2;
}

static inline bool ht_is_rate(const ht_figure *figure) {
  const char *slash = strrchr(figure->unit, '/');
  return slash && strcmp(slash, "/s") == 0;
}

typedef struct {
  ht_verdict verdict;
  uint64_t checks;
  bool check_failed;   // The scenario's own check failed, as opposed to set-up or clean-up.
  bool reusable;       // The runtime's state was restored, so the process may run another scenario.
  bool without_gates;  // It asked whether launches block, as each gate does, and they do.
  char missing_need[HT_NAME_SIZE];  // The tag behind a skip, or "".
  char message[HT_MESSAGE_SIZE];    // Any bytes: a runtime or a compiler may have written them.
  char calls[4096];     // The HIP functions that the scenario itself called, separated by ','.
  char refusals[4096];  // Those of them that refused a call.
  int figure_count;
  ht_figure figures[HT_MAX_FIGURES];
  char missing_function[HT_NAME_SIZE];  // The one whose lack ended the scenario, or "".
  ht_blame blame;
} ht_outcome;

typedef struct {
  char name[256];
  char architecture[64];  // "sm_90", "gfx90a:xnack-" or "reference".
  char bus_id[32];        // The same in every process, whichever devices it sees.
  uint64_t memory_bytes;
  int compute_units;
  int warp_size;
  int clock_khz;
} ht_device_info;

typedef struct {
  char runtime_version[32];  // "5.7.31921", or "12.9" for CUDA.
  char driver_version[32];
  char error[512];  // Why there is no device.
  int device_count;
  ht_device_info devices[HT_MAX_DEVICES];
} ht_environment;

typedef enum {
  HT_FAULT_PARTICULAR,
  HT_FAULT_CATCH_ALL,
  HT_FAULT_DOES_NOTHING,  // This and the next are derived from the list of functions.
  HT_FAULT_NEVER_REFUSES,
} ht_fault_kind;

typedef struct {
  const char *name;
  const char *description;
  bool on_device;        // Lives in the family's mutant library, and not in the API hook.
  const char *alias_of;  // The fault that this is another name for, or null.
  ht_fault_kind kind;
  const char *function;   // Of a derived fault.
  const char *exemption;  // Why no test can catch this derived fault, or null.
} ht_fault_info;

// Every family library exports this.
void ht_family_run(const ht_request *request, ht_outcome *outcome);

// The core harness exports this. It loads hiprtc as a scenario would, and writes its version, or ""
// if none loads or tells. Returns false if it had to compile, which may change what later compiles
// do.
bool ht_probe_rtc(const char *libraries, char *version, size_t size);

// The device harness exports these. Only the second creates a context. It writes the capability
// tags that the device meets, separated by ','.
void ht_probe(ht_environment *environment);
void ht_probe_capabilities(int device, char *tags, size_t size);

// The fault library exports these, and loads with no runtime. `names` has ',' between them.
// `family` is the dlopen handle of the library that runs next: the mutant, for a device fault.
// Arming returns false for an unknown name, or a device fault that the library lacks. Disarming
// returns how often the faults fired.
const ht_fault_info *ht_fault_at(size_t index);  // Null past the end.
// The functions that a host fault takes over, separated by ','. No fault may be armed.
void ht_fault_hooks(size_t index, char *functions, size_t size);
bool ht_fault_arm(const char *names, void *family);
uint64_t ht_fault_disarm(void);

#endif  // HIPTEST_COMMON_EXECUTION_H_
