// hiptest-worker: the only process that loads a runtime or a scenario. See supervisor/channel.h.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/index.h"
#include "hiptest/runner/cli/options.h"
#include "hiptest/runner/supervisor/job.h"

// Sets a function pointer. ISO C has no cast from dlsym's result to one.
#define FIND(library, name, pointer) find(library, name, (void *)&(pointer))

static struct channel *channel;
static void *device_harness;
static struct {
  const ht_fault_info *(*at)(size_t);
  void (*hooks)(size_t, char *, size_t);
  bool (*arm)(const char *, void *);
  uint64_t (*disarm)(void);
} faults;

// A report ends the process at once, so that it is charged to the scenario that caused it.
__attribute__((visibility("default"))) const char *__tsan_default_options(void) {
  return "halt_on_error=1";
}
__attribute__((visibility("default"))) const char *__ubsan_default_options(void) {
  return "halt_on_error=1:print_stacktrace=1";
}

__attribute__((format(printf, 1, 2))) static void report_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(channel->reply.error, sizeof channel->reply.error, format, arguments);
  va_end(arguments);
}

// Binding is lazy, so that a runtime may lack functions that are never called.
static void *load(const char *role, const char *path, int visibility) {
  void *library = dlopen(path, RTLD_LAZY | visibility);
  if (!library) report_error("cannot load %s: %s", role, dlerror());
  return library;
}

static bool find(void *library, const char *name, void *pointer) {
  void *address = dlsym(library, name);
  if (!address) report_error("%s", dlerror());
  memcpy(pointer, (void *)&address, sizeof address);
  return address != NULL;
}

// The harness names its runtime by soname. If the runtime under test does not answer to that, the
// loader brings in another one, whose functions would then be tested in its place.
static bool check_no_other_runtime(const char *wanted) {
  static const char *const markers[] = {"hipGetDeviceCount", "cudaGetDeviceCount"};
  struct link_map *harness;
  if (dlinfo(device_harness, RTLD_DI_LINKMAP, (void *)&harness) != 0) return true;
  for (size_t i = 0; i < COUNT_OF(markers); i++) {
    const void *function = dlsym(device_harness, markers[i]);
    struct link_map *linked = NULL;
    if (function) dladdr1(function, &(Dl_info){0}, (void **)&linked, RTLD_DL_LINKMAP);
    for (const struct link_map *later = harness->l_next; later; later = later->l_next) {
      if (later != linked) continue;
      report_error(
          "%s cannot stand in for the runtime: it needs the soname of %s. Link it with "
          "-Wl,-soname,%s. To replace only some functions, name it in LD_PRELOAD instead",
          wanted, linked->l_name, base_name(linked->l_name));
      return false;
    }
  }
  return true;
}

// A user may have started hiptest under the emulator. The loader only warns of a failed preload,
// and a real GPU would then stand in.
static bool find_emulator(const char *wanted) {
  const void *function = dlsym(RTLD_DEFAULT, "rj_vm_create");
  Dl_info found;
  if (function && dladdr(function, &found)) {
    snprintf(channel->reply.emulator_path, sizeof channel->reply.emulator_path, "%s",
             found.dli_fname);
  } else if (*wanted) {
    report_error("the emulator's library %s did not load, or is not rocjitsu's", wanted);
    return false;
  }
  return true;
}

// Without these, the harness cannot describe a device, make a buffer or check one.
static void list_lacking_functions(void) {
  SCOPED_WORDS needed = {0};
  words_split(
      &needed,
      "hipGetDeviceCount hipDeviceGetPCIBusId hipDeviceGetAttribute hipRuntimeGetVersion "
      "hipSetDevice hipGetDevice hipDeviceSynchronize hipGetLastError hipPeekAtLastError "
      "hipGetErrorName hipMalloc hipMallocPitch hipMalloc3D hipFree hipHostMalloc hipHostFree "
      "hipHostRegister hipHostUnregister hipHostGetDevicePointer hipMemcpyAsync "
      "hipDeviceGetStreamPriorityRange hipStreamCreateWithPriority hipStreamCreateWithFlags "
      "hipStreamQuery hipStreamSynchronize hipStreamDestroy hipEventCreate hipEventDestroy "
      "hipLaunchKernel",
      " ");
  SCOPED_WORDS lacking = {0};
  for (size_t i = 0; i < needed.count; i++) {
    if (!dlsym(RTLD_DEFAULT, needed.items[i])) words_add(&lacking, needed.items[i]);
  }
  // On CUDA's runtime, HIP is only headers.
  if (lacking.count == needed.count || dlsym(RTLD_DEFAULT, "cudaGetDeviceCount")) return;
  if (!dlsym(RTLD_DEFAULT, "hipGetDevicePropertiesR0600") &&
      !dlsym(RTLD_DEFAULT, "hipGetDeviceProperties"))
    words_add(&lacking, "hipGetDeviceProperties");
  SCOPED_TEXT names = {0};
  text_add_words(&names, &lacking, ", ");
  SET_FIELD(channel->reply.lacking, text_string(&names));
}

static void load_libraries(void) {
  const struct channel_libraries *libraries = &channel->libraries;
  if (!libraries->runtime[0]) {
    load("the harness", libraries->harness, RTLD_GLOBAL);
    return;
  }
  if (!find_emulator(libraries->emulator)) return;
  void *runtime = load("the runtime", libraries->runtime, RTLD_GLOBAL);
  if (!runtime || !load("the harness", libraries->harness, RTLD_GLOBAL)) return;
  struct link_map *map;
  if (dlinfo(runtime, RTLD_DI_LINKMAP, (void *)&map) == 0) {
    snprintf(channel->reply.runtime_path, sizeof channel->reply.runtime_path, "%s", map->l_name);
  }
  device_harness = load("the device harness", libraries->device_harness, RTLD_GLOBAL);
  if (!device_harness || !check_no_other_runtime(libraries->runtime)) return;
  list_lacking_functions();
  void (*probe)(ht_environment *);
  if (FIND(device_harness, "ht_probe", probe)) probe(&channel->reply.environment);
}

static bool load_faults(void) {
  if (faults.disarm) return true;
  if (!channel->libraries.faults[0]) {
    report_error("this build has no fault library");
    return false;
  }
  void *library = load("the fault library", channel->libraries.faults, RTLD_GLOBAL);
  return library && FIND(library, "ht_fault_at", faults.at) &&
         FIND(library, "ht_fault_hooks", faults.hooks) &&
         FIND(library, "ht_fault_arm", faults.arm) &&
         FIND(library, "ht_fault_disarm", faults.disarm);
}

// Returns the library that has to run for these faults, or null. One in device code comes alone.
static const char *library_with_fault(const struct channel_request *request) {
  if (!load_faults()) return NULL;
  if (strchr(request->fault, ',')) return request->library;
  for (size_t i = 0; faults.at(i); i++) {
    if (strcmp(faults.at(i)->name, request->fault) != 0) continue;
    if (!faults.at(i)->on_device) return request->library;
    if (request->mutant_library[0]) return request->mutant_library;
    report_error("the fault %s is in device code, and %s has no mutant library here",
                 request->fault, request->scenario);
    return NULL;
  }
  report_error("unknown fault '%s'", request->fault);
  return NULL;
}

// The loader would find a loaded library too, but by walking the list of them all.
static void *load_family(const char *path) {
  static struct index by_path;
  static void **families;
  static size_t count;
  size_t position;
  if (index_find(&by_path, path, &position) && position < count) return families[position];
  void *family = load("the family", path, RTLD_LOCAL);
  if (!family) return NULL;
  families = make_room(families, count, sizeof *families);
  index_set(&by_path, path, count);
  return families[count++] = family;
}

static void run_scenario(const struct channel_request *request, struct channel_reply *reply) {
  const bool with_fault = request->fault[0] && !request->is_control;
  const char *path = request->fault[0] ? library_with_fault(request) : request->library;
  void *family = path ? load_family(path) : NULL;
  void (*run)(const ht_request *, ht_outcome *);
  if (!family || !FIND(family, "ht_family_run", run)) return;
  if (with_fault && !faults.arm(request->fault, family)) {
    report_error("the fault %s is not built into %s", request->fault, path);
    return;
  }
  ht_request scenario = {
      .scenario = request->scenario,
      .axes = request->axes,
      .needs = request->needs,
      .attributes = request->attributes,
      .rtc = channel->libraries.rtc,
      .seed = request->seed,
      .effort = request->effort,
      .device_count = request->device_count,
      .trace = &channel->trace,
      .time_scale = channel->time_scale,
      .trace_descriptor = channel->traces ? CHANNEL_TRACE_DESCRIPTOR : 0,
      .reproduction = {*request->recording ? request->recording : NULL, request->verdicts,
                       request->sources},
  };
  memcpy(scenario.devices, request->devices, sizeof scenario.devices);
  memset(&reply->outcome, 0, sizeof reply->outcome);
  const double start = monotonic_seconds();
  run(&scenario, &reply->outcome);
  reply->seconds = monotonic_seconds() - start;
  reply->fault_firings = with_fault ? faults.disarm() : 0;
}

static void list_capabilities(FILE *listing) {
  void (*probe)(int, char *, size_t);
  if (!FIND(device_harness, "ht_probe_capabilities", probe)) return;
  for (int device = 0; device < channel->reply.environment.device_count; device++) {
    char tags[CHANNEL_LISTING_SIZE / HT_MAX_DEVICES] = "";
    probe(device, tags, sizeof tags);
    fprintf(listing, "%s\n", tags);
  }
}

static void list_faults(FILE *listing) {
  if (!load_faults()) return;
  for (size_t i = 0; faults.at(i); i++) {
    const ht_fault_info *fault = faults.at(i);
    const char *side = fault->on_device ? "device" : "host";
    const char *main_name = fault->alias_of ? fault->alias_of : fault->name;
    char hooks[CHANNEL_FIELD_SIZE];
    faults.hooks(i, hooks, sizeof hooks);
    fprintf(listing, "%s\t%s\t%s\t%d\t%s\t%s\t%s\t%s\n", fault->name, main_name, side,
            (int)fault->kind, fault->function ? fault->function : "",
            fault->exemption ? fault->exemption : "", hooks, fault->description);
  }
}

static void probe_rtc(FILE *listing) {
  bool (*probe)(const char *, char *, size_t);
  if (!FIND(RTLD_DEFAULT, "ht_probe_rtc", probe)) return;
  char version[HT_NAME_SIZE];
  channel->reply.outcome.reusable = probe(channel->libraries.rtc, version, sizeof version);
  fputs(version, listing);
}

static void write_listing(void (*list)(FILE *)) {
  channel->reply.listing[0] = '\0';
  channel->reply.outcome.reusable = true;
  FILE *listing = fmemopen(channel->reply.listing, sizeof channel->reply.listing, "w");
  if (listing) list(listing);
  if (!listing || (ferror(listing) | fclose(listing))) {
    report_error("the listing is over %d bytes long", CHANNEL_LISTING_SIZE);
  }
}

// Returns false when there are no more requests.
static bool reply_and_wait(void) {
  fflush(stdout);
  char byte = 0;
  if (send(CHANNEL_SOCKET_DESCRIPTOR, &byte, 1, MSG_NOSIGNAL) != 1) return false;
  ssize_t received;
  do {
    received = recv(CHANNEL_SOCKET_DESCRIPTOR, &byte, 1, 0);
  } while (received < 0 && errno == EINTR);
  return received == 1;
}

// The supervisor learns of this process's death from the socket, so no child may keep it open.
static void close_socket(void) {
  close(CHANNEL_SOCKET_DESCRIPTOR);
}

static bool attach_to_supervisor(void) {
  struct stat memory;
  if (fstat(CHANNEL_MEMORY_DESCRIPTOR, &memory) != 0 || memory.st_size != sizeof *channel) {
    return false;
  }
  channel =
      mmap(NULL, sizeof *channel, PROT_READ | PROT_WRITE, MAP_SHARED, CHANNEL_MEMORY_DESCRIPTOR, 0);
  close(CHANNEL_MEMORY_DESCRIPTOR);
  if (channel == MAP_FAILED || channel->layout != CHANNEL_LAYOUT) return false;
  fcntl(CHANNEL_TRACE_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
  if (*channel->solo_label) return channel->supervisor == getpid();
  fcntl(CHANNEL_SOCKET_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
  pthread_atfork(NULL, NULL, close_socket);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  return channel->supervisor == getppid();
}

// Scenarios free and allocate megabytes all the time. Pages that went back to the kernel would have
// to be mapped and cleared again.
static void keep_freed_memory(void) {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

static int print_verdict(void) {
  SCOPED_ATTEMPT attempt = {0};
  attempt_read_reply(&attempt, ACTION_RUN, &channel->reply);
  if (attempt.status == STATUS_NOT_RUN) {
    complain(text_string(&attempt.message));
    return EXIT_WRONG_CALL;
  }
  printf("%s %s\n", status_name(attempt.status), channel->solo_label);
  print_indented(stdout, 4, text_string(&attempt.message));
  if (attempt.blame.last_calls.length) puts("    Its last calls:");
  print_indented(stdout, 6, text_string(&attempt.blame.last_calls));
  return exit_status(attempt.status != STATUS_FAIL, attempt.status == STATUS_PASS);
}

static void remove_emulator_folder(void) {
  const char *folder = getenv("ROCJITSU_RUNTIME_DIR");
  if (folder) remove_tree(folder);
}

static int run_solo(void) {
  struct channel_request *request = &channel->request;
  struct channel_reply *reply = &channel->reply;
  if (request->device_count && *channel->libraries.emulator) atexit(remove_emulator_folder);
  load_libraries();
  const int devices = reply->environment.device_count;
  if (request->device_count && !devices && !*reply->error)
    report_error("there is no device here: %s", reply->environment.error);
  if (request->device_count > devices) request->device_count = devices;
  if (!*reply->error) run_scenario(request, reply);
  const int status = print_verdict();
  if (*reply->error || reply->outcome.reusable) return status;
  fflush(stdout);
  _exit(status);  // An orderly exit can hang on a broken context.
}

int main(void) {
  if (!attach_to_supervisor()) {
    fputs("hiptest-worker: only hiptest of the same version can start this program\n", stderr);
    return 2;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);  // A crash must not swallow what was printed before it.
  keep_freed_memory();
  if (*channel->solo_label) return run_solo();
  load_libraries();
  while (reply_and_wait()) {
    channel->reply.error[0] = '\0';
    const enum action action = channel->request.action;
    if (action == ACTION_RUN) run_scenario(&channel->request, &channel->reply);
    if (action == ACTION_LIST_CAPABILITIES) write_listing(list_capabilities);
    if (action == ACTION_LIST_FAULTS) write_listing(list_faults);
    if (action == ACTION_PROBE_RTC) write_listing(probe_rtc);
  }
  return 0;
}
