#include "hiptest/common/reproduce/program.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/reproduce/excerpt.h"
#include "hiptest/common/reproduce/statements.h"

enum { MAX_WRITTEN_STEPS = 5000, LONGEST_RUN_SECONDS = 120 };

#define TEXT_OF(...) #__VA_ARGS__
#define EXPANDED_TEXT_OF(macro) TEXT_OF(macro)

static const char CHECK[] =
    "#define CHECK(...) check(__VA_ARGS__, __LINE__)\n"
    "static void check(int status, int line) {\n"
    "  if (status) printf(\"set-up failed on line %d, with status %d\\n\", line, status), "
    "exit(2);\n"
    "}\n";

static const char NOISE[] =
    "static void *noise_of(size_t size, unsigned seed) {\n"
    "  unsigned char *bytes = (unsigned char *)malloc(size);\n"
    "  for (unsigned i = 0; i < size; i++) bytes[i] = " EXPANDED_TEXT_OF(HT_PLAIN_NOISE) ";\n"
    "  return bytes;\n"
    "}\n";

static const char WORDS[] =
    "static void *words_of(size_t size, size_t width, unsigned long long word, unsigned long long "
    "step) {\n"
    "  static char *bytes;\n"
    "  CHECK(!(bytes = (char *)realloc(bytes, size)));\n"
    "  for (size_t i = 0; i < size; i += width, word += step) memcpy(bytes + i, &word, width);\n"
    "  return bytes;\n"
    "}\n";

static const char MAKE_FILE[] =
    "static void make_file(char *path, const char *bytes, size_t size) {\n"
    "  FILE *file = tmpfile();\n"
    "  CHECK(!file || !fwrite(bytes, size, 1, file) || fflush(file));\n"
    "  sprintf(path, \"/proc/self/fd/%d\", fileno(file));\n"
    "}\n";

static const char FITS[] =
    "// A star stands for any letter, since paths differ from run to run.\n"
    "static int fits(const char *text, const char *pattern) {\n"
    "  while (*text && *pattern && (*pattern == '*' || *pattern == *text)) text++, pattern++;\n"
    "  return !*text && !*pattern;\n"
    "}\n";

// As ht_do_job does it.
static const char JOBS[] =
    "// A host function's job is a list of deeds: a kind, where to, where from, and two numbers.\n"
    "enum { DEED_END, DEED_SLEEP, DEED_KEEP_STREAM, DEED_KEEP_STATUS, DEED_COPY, DEED_COMPUTE };\n"
    "#define LASTING(job) memcpy(malloc(sizeof job), job, sizeof job)\n"
    "static void do_job(void *job, hipStream_t stream, hipError_t status) {\n"
    "  for (unsigned long long *deed = (unsigned long long *)job; *deed != DEED_END; deed += 5) {\n"
    "    unsigned *to = (unsigned *)deed[1], *from = (unsigned *)deed[2];\n"
    "    if (*deed == DEED_SLEEP) usleep(deed[3]);\n"
    "    if (*deed == DEED_KEEP_STREAM) memcpy(to, &stream, sizeof stream);\n"
    "    if (*deed == DEED_KEEP_STATUS) *to = status;\n"
    "    if (*deed == DEED_COPY) memcpy(to, from, deed[3]);\n"
    "    if (*deed == DEED_COMPUTE) *to = *from * deed[3] + deed[4];\n"
    "  }\n"
    "}\n";

static const char THREADS[] =
    "// Another thread makes the call, while this one waits. All threads last to the end.\n"
    "#define ON_THREAD(number, ...) on_thread(number, [&] { return __VA_ARGS__; })\n"
    "static sem_t turns[THREADS];\n"
    "static void *pending, (*make_pending)();\n"
    "template <class Call> static auto on_thread(int number, Call call) {\n"
    "  static decltype(call()) result;\n"
    "  pending = &call, make_pending = [] { result = (*(Call *)pending)(); };\n"
    "  for (sem_post(&turns[number]); sem_wait(&turns[0]);) continue;\n"
    "  return result;\n"
    "}\n"
    "static void serve(int number) {\n"
    "  for (;;) if (!sem_wait(&turns[number])) make_pending(), sem_post(&turns[0]);\n"
    "}\n";

#define HEAP_HEADERS \
  "#include <malloc.h>\n#if __GLIBC_PREREQ(2, 33)\n#define mallinfo mallinfo2\n#endif\n"
#define READ_HEAP "  const struct mallinfo heap = mallinfo();\n"
#define COUNT_ENTRIES(folder)            \
  "  long long count = 0;\n"             \
  "  DIR *folder = opendir(\"" folder    \
  "\");\n"                               \
  "  CHECK(!folder);\n"                  \
  "  while (readdir(folder)) count++;\n" \
  "  closedir(folder);\n"                \
  "  return count;\n"

// As ht_read_gauge reads them.
static const struct {
  const char *headers, *body;
} GAUGES[HT_GAUGE_COUNT] = {
    [HT_GAUGE_HEAP] = {HEAP_HEADERS,
                       READ_HEAP "  return (long long)heap.uordblks + heap.hblkhd;\n"},
    [HT_GAUGE_MAPPED] =
        {HEAP_HEADERS,
         "  long long pages = 0;\n"
         "  FILE *file = fopen(\"/proc/self/statm\", \"r\");\n"
         "  CHECK(!file || fscanf(file, \"%lld\", &pages) != 1 || fclose(file));\n" READ_HEAP
         "  return pages * sysconf(_SC_PAGESIZE) - heap.arena - heap.hblkhd;\n"},
    [HT_GAUGE_DEVICE] = {"",
                         "  size_t available, total;\n"
                         "  CHECK(hipMemGetInfo(&available, &total));\n"
                         "  return (long long)(total - available);\n"},
    [HT_GAUGE_FILES] = {"#include <dirent.h>\n", COUNT_ENTRIES("/proc/self/fd")},
    [HT_GAUGE_THREADS] = {"#include <dirent.h>\n", COUNT_ENTRIES("/proc/self/task")},
};

#define TRANSFER \
  "static void transfer(void *to, const void *from, size_t size, hipMemcpyKind kind) {\n"
#define RELAX "  CHECK(hipThreadExchangeStreamCaptureMode(&mode));\n"
#define COPY_ASIDE                                          \
  "  CHECK(hipMemcpyAsync(to, from, size, kind, aside));\n" \
  "  CHECK(hipStreamSynchronize(aside));\n"
#define ASIDE "static hipStream_t aside;  // It waits for no other stream.\n" TRANSFER

static const char PLAIN_TRANSFER[] = TRANSFER
    "  CHECK(hipMemcpy(to, from, size, kind));\n"
    "  if (kind == hipMemcpyHostToDevice) CHECK(hipStreamSynchronize(NULL));\n"
    "}\n";
static const char TRANSFER_ASIDE[] = ASIDE COPY_ASIDE "}\n";
static const char TRANSFER_IN_CAPTURE[] = ASIDE
    "  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;\n" RELAX COPY_ASIDE RELAX "}\n";

static const char GATE[] =
    "// A gate holds a stream until the host sets it, or until its time is over.\n"
    "__global__ void hold_stream(volatile int *gate) {\n"
    "  for (long long start = clock64(); !*gate && clock64() - start < 30000000000;) continue;\n"
    "  __threadfence_system();\n"
    "}\n"
    "static int *unused_gates;\n"
    "static volatile int *close_gate(hipStream_t stream, int milliseconds) {\n"
    "  volatile int *gate = unused_gates++;\n"
    "  *gate = 0;\n"
    "  std::thread([=] { usleep(1000 * milliseconds), *gate = 1; }).detach();\n"
    "  hipLaunchKernelGGL(hold_stream, dim3(1), dim3(1), 0, stream, gate);\n"
    "  return gate;\n"
    "}\n";

static const char DEATH[] =
    "static void on_death(int number) {\n"
    "  fputs(number == SIGALRM ? \"it hung\\n\" : \"it crashed\\n\", stderr), _exit(1);\n"
    "}\n";

typedef struct {
  size_t gates;
  bool has_noise, has_transfer, has_device_code, has_rtc, has_runtime, has_extension;
  bool has_variable, has_words, has_threads, has_job, has_pattern, has_file, dies;
  ht_excerpt *kernels;
} contents;

static const ht_code *code_of(const ht_step *step, unsigned kind) {
  const ht_code *code = step->entry->kind == HT_ENTRY_CODE ? step->subject.object->code : NULL;
  return code && code->kind == kind ? code : NULL;
}

static const char *survey(const ht_plan *plan, const char *sources, contents *has) {
  *has = (contents){.kernels = ht_excerpt_new(sources),
                    .dies = plan->evidence->sightings[0].kind == HT_SEEN_DEATH,
                    .has_threads = plan->thread_count > 1};
  HT_FOR_EACH_KEPT(step, plan) {
    const ht_entry_kind kind = step->entry->kind;
    const ht_code *kernel = code_of(step, HT_CODE_KERNEL);
    has->gates += kind == HT_ENTRY_GATE;
    has->has_noise |= kind == HT_ENTRY_NOISE;
    has->has_words |= kind == HT_ENTRY_SEQUENCE;
    has->has_transfer |=
        (ht_is_host_write(step) || kind == HT_ENTRY_READ) && !step->subject.object->is_on_host;
    has->has_variable |= code_of(step, HT_CODE_VARIABLE) != NULL;
    has->has_device_code |= kernel || has->has_variable || has->gates;
    has->has_rtc |= ht_calls(step, "hiprtc");
    has->has_runtime |= ht_is_call(step) && !ht_calls(step, "hiprtc");
    has->has_extension |= ht_calls(step, "hipExtModuleLaunchKernel");
    HT_FOR_EACH_SIGHTING(sighting, plan, step)
    has->has_pattern |= sighting->field && ht_pattern_of(sighting->field);
    has->has_file |= ht_file_of(step) != NULL;
    has->has_job |= code_of(step, HT_CODE_CALLBACK) && step->subject.object->does_jobs;
    const char *problem =
        kernel ? ht_excerpt_add(has->kernels, kernel->source, kernel->name) : NULL;
    if (problem) return problem;
  }
  // The program's variables are its own, and not those that a kernel names.
  if (has->has_variable && ht_excerpt_has_variable(has->kernels))
    return "a kernel shares a variable with a call";
  return NULL;
}

static void write_host_function(FILE *file, const ht_object *function) {
  fprintf(file, "\nstatic void %s%s\n", function->name,
          !function->does_jobs     ? "(void) {}"
          : function->takes_stream ? "(hipStream_t stream, hipError_t status, void *job) {\n  "
                                     "do_job(job, stream, status);\n}"
                                   : "(void *job) { do_job(job, NULL, hipSuccess); }");
}

static void write_helpers(FILE *file, const ht_plan *plan, const contents *has) {
  const char *transfer = plan->transfers_in_capture ? TRANSFER_IN_CAPTURE
                         : plan->transfers_aside    ? TRANSFER_ASIDE
                                                    : PLAIN_TRANSFER;
  if (has->has_device_code || has->has_runtime)
    fprintf(file, "#include <hip/hip_runtime%s.h>\n", has->has_device_code ? "" : "_api");
  if (has->has_extension) fputs("#include <hip/hip_ext.h>\n", file);
  if (has->has_rtc) fputs("#include <hip/hiprtc.h>\n", file);
  if (has->dies) fputs("#include <signal.h>\n", file);
  fputs("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n",
        file);
  const ht_gauge gauge = ht_is_about_leak(plan) ? ht_leak_rule_of(plan).gauge : HT_GAUGE_COUNT;
  if (ht_is_about_leak(plan)) fputs(GAUGES[gauge].headers, file);
  if (has->has_threads) fputs("#include <semaphore.h>\n", file);
  if (has->gates || has->has_threads) fputs("#include <thread>\n", file);
  fprintf(file, "\n%s", CHECK);
  if (has->has_noise) fprintf(file, "\n%s", NOISE);
  if (has->has_pattern) fprintf(file, "\n%s", FITS);
  if (has->has_file) fprintf(file, "\n%s", MAKE_FILE);
  if (has->has_job) fprintf(file, "\n%s", JOBS);
  if (has->has_words) fprintf(file, "\n%s", WORDS);
  if (ht_is_about_leak(plan))
    fprintf(file, "\nstatic long long gauge(void) {\n%s}\n", GAUGES[gauge].body);
  if (has->has_threads) fprintf(file, "\nenum { THREADS = %u };\n%s", plan->thread_count, THREADS);
  if (has->has_transfer) fprintf(file, "\n%s", transfer);
  if (has->gates) fprintf(file, "\n%s", GATE);
  if (has->dies) fprintf(file, "\n%s", DEATH);
  ht_excerpt_write(has->kernels, file);
  HT_FOR_EACH_KEPT(step, plan) {
    const ht_object *object = step->subject.object;
    if (code_of(step, HT_CODE_VARIABLE))
      fprintf(file, "\n__device__ __align__(16) unsigned char %s[%" PRIu64 "];\n", object->name,
              object->size);
    if (code_of(step, HT_CODE_CALLBACK)) write_host_function(file, object);
  }
}

// On a GPU, hipcc tells the runtime of each kernel and of its limits.
static void tell_reference_of(FILE *file, const ht_object *kernel) {
  const ht_code *code = kernel->code;
  if (!code->max_threads) {
    fprintf(file, "  hipReferenceRegisterKernel(%s);\n", code->name);
    return;
  }
  fprintf(file,
          "  static const hipReferenceExport limits%zu[] = {HIP_REFERENCE_KERNEL(%s, %d, %zu), "
          "{}};\n  hipReferenceAddKernels(limits%zu);\n",
          kernel->number, code->name, code->max_threads, code->shared_bytes, kernel->number);
}

// A kernel's first launch may wait for the device, so each is loaded before a gate closes.
static void write_preparation(FILE *file, const ht_plan *plan, const contents *has) {
  const bool is_reference = strcmp(HT_BACKEND, "cpu") == 0;
  if (has->dies) {
    fprintf(file,
            "  signal(SIGSEGV, on_death), signal(SIGBUS, on_death), signal(SIGFPE, on_death);\n"
            "  signal(SIGABRT, on_death), signal(SIGALRM, on_death), alarm(%.0f);\n",
            10 * plan->time_scale);
  } else {
    fprintf(file, "  alarm(%.0f);  // This ends any wait that does not end by itself.\n",
            1 + (LONGEST_RUN_SECONDS - 1) * plan->time_scale);
  }
  if (strcmp(HT_BACKEND, "nvidia") == 0)
    fputs("  CHECK(hipFree(NULL));  // This makes the context that the driver's functions need.\n",
          file);
  if (has->gates) {
    fprintf(file,
            "  CHECK(hipHostMalloc((void **)&unused_gates, %zu * sizeof(int), "
            "hipHostMallocCoherent));\n",
            has->gates);
    if (!is_reference)
      fputs(
          "  hipFuncAttributes loaded;\n  CHECK(hipFuncGetAttributes(&loaded, (const void "
          "*)hold_stream));\n",
          file);
  }
  HT_FOR_EACH_KEPT(step, plan) {
    const ht_code *kernel = code_of(step, HT_CODE_KERNEL);
    if (kernel && is_reference) tell_reference_of(file, step->subject.object);
    if (kernel && !is_reference && has->gates)
      fprintf(file, "  CHECK(hipFuncGetAttributes(&loaded, (const void *)%s));\n", kernel->name);
    if (code_of(step, HT_CODE_VARIABLE) && is_reference)
      fprintf(file, "  hipReferenceAddSymbol(%s, sizeof %s);\n", step->subject.object->name,
              step->subject.object->name);
  }
  if (has->has_threads) {
    fputs(
        "  for (int i = 0; i < THREADS; i++) sem_init(&turns[i], 0, 0);\n"
        "  for (int i = 1; i < THREADS; i++) std::thread(serve, i).detach();\n",
        file);
  }
  if (plan->transfers_aside) {
    fputs(
        "  int least, greatest;\n  CHECK(hipDeviceGetStreamPriorityRange(&least, &greatest));\n"
        "  CHECK(hipStreamCreateWithPriority(&aside, hipStreamNonBlocking, greatest));\n",
        file);
  }
}

const char *ht_write_program(const ht_plan *plan, const char *folder, const char *sources) {
  contents has;
  const char *problem = survey(plan, sources, &has);
  if (problem) return problem;
  const ht_outline outline = ht_roll(plan);
  if (outline.step_count > MAX_WRITTEN_STEPS)
    return ht_text("it needs over %d steps that no loop can take", MAX_WRITTEN_STEPS);
  const char *path =
      ht_text("%s/program.%s", folder,
              has.has_device_code || has.has_extension || has.has_threads ? "hip" : "c");
  FILE *file = fopen(path, "we");
  if (!file) return ht_text("cannot write %s: %s", path, strerror(errno));
  write_helpers(file, plan, &has);
  if (*outline.declarations) fprintf(file, "\n%s", outline.declarations);
  fputs("\nint main(void) {\n  int is_wrong = 1;\n", file);
  write_preparation(file, plan, &has);
  ht_write_statements(file, plan, &outline);
  fputs("  return is_wrong;\n}\n", file);
  if (!(ferror(file) | fclose(file))) return NULL;
  remove(path);
  return ht_text("cannot write %s", path);
}
