#include "hiptest/common/partner.h"

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hiptest/common/api/routing.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/partner/launch.h"
#include "hiptest/common/partner/partner_protocol.h"
#include "hiptest/common/partner/process.h"

enum { SILENCE_MS = 30 * 1000, FAREWELL_MS = 2 * 1000 };

struct ht_partner {
  ht_test *test;
  const ht_scenario *scenario;
  partner_process process;
  partner_launch launch;
};

#ifdef __HIP_PLATFORM_NVIDIA__
#define RUNTIME_SYMBOL "cudaGetErrorName"
#else
#define RUNTIME_SYMBOL "hipGetErrorName"
#endif

static char *library_of(ht_test *t, const void *address) {
  Dl_info place;
  if (!dladdr(address, &place)) HT_CANNOT_RUN("cannot tell which library the partner needs");
  return (char *)place.dli_fname;
}

static void close_file(void *file) {
  close((int)(intptr_t)file);
}

static bool is_readable_within(ht_test *t, int socket, int unscaled_ms) {
  struct pollfd readable = {.fd = socket, .events = POLLIN};
  const double milliseconds = ht_has_need(t, "debugger") ? INT_MAX : ht_scale_time(t, unscaled_ms);
  int ready;
  do {
    ready = poll(&readable, 1, milliseconds < INT_MAX ? (int)milliseconds : INT_MAX);
  } while (ready < 0 && errno == EINTR);
  return ready > 0;
}

// A partner that is left early gets to open its gates. Killed behind one, it would never finish
// a shared event, and AMD's runtime waits for that when it destroys the event.
static void dismiss(void *argument) {
  ht_partner *partner = argument;
  if (!partner->process.id) return;
  shutdown(partner->process.messages, SHUT_RDWR);
  is_readable_within(partner->test, partner->process.outcome, FAREWELL_MS);
  ht_process_stop(&partner->process);
}

ht_partner *ht_partner_launch(ht_test *t, const ht_scenario *scenario, partner_launch launch) {
  static const char IN_THIS_LIBRARY = 0;
  char *harness = library_of(t, &IN_THIS_LIBRARY);
  const char *name = strrchr(harness, '/');
  char *arguments[] = {
      ht_format(t, "%.*shiptest-partner", name ? (int)(name + 1 - harness) : 0, harness),
      [PARTNER_SCENARIO] = (char *)scenario->name,
      [PARTNER_AXES] = (char *)(t->request->axes ? t->request->axes : ""),
      [PARTNER_SEED] = ht_format(t, "%" PRIu64, t->request->seed),
      [PARTNER_EFFORT] = ht_format(t, "%d", (int)t->request->effort),
      [PARTNER_TIME_SCALE] = ht_format(t, "%g", t->request->time_scale),
      [PARTNER_NEEDS] =
          ht_format(t, "%s,partner%s", launch.needs, ht_has_need(t, "debugger") ? ",debugger" : ""),
      [PARTNER_DEVICE] = ht_format(t, "%d", launch.first_device),
      [PARTNER_DEVICE_COUNT] = ht_format(t, "%d", launch.device_count),
      [PARTNER_ENDING] =
          ht_format(t, "%d", launch.is_borrowed ? PARTNER_STAYS : (int)launch.ending),
      [PARTNER_FAULT] = (char *)(launch.fault ? launch.fault->name : ""),
      [PARTNER_FAULT_LIBRARY] = launch.fault ? library_of(t, launch.fault) : "",
      [PARTNER_LIBRARIES] = library_of(t, dlsym(RTLD_DEFAULT, RUNTIME_SYMBOL)),
      library_of(t, &ht_device_harness),
      harness,
      library_of(t, scenario),
      NULL,
  };
  ht_partner *partner = ht_alloc(t, 1, sizeof *partner);
  *partner = (ht_partner){.test = t, .scenario = scenario, .launch = launch};
  partner->process = launch.is_borrowed
                         ? ht_process_borrow(t, scenario, launch.first_device, arguments)
                         : ht_process_start(t, arguments, launch.variables);

  // It ends before the memory that it has mapped is freed.
  ht_defer_in(t, HT_PHASE_UNBLOCK, dismiss, partner);
  return partner;
}

static ht_partner *launch_on_own_device(ht_test *t, const ht_scenario *scenario, bool is_borrowed) {
  return ht_partner_launch(t, scenario,
                           (partner_launch){.needs = "device-count-1",
                                            .first_device = t->request->devices[0],
                                            .device_count = 1,
                                            .variables = environ,
                                            .is_borrowed = is_borrowed});
}

ht_partner *ht_partner_start(ht_test *t, const ht_scenario *scenario) {
  return launch_on_own_device(t, scenario, false);
}

ht_partner *ht_partner_borrow(ht_test *t, const ht_scenario *scenario) {
  return launch_on_own_device(t, scenario, true);
}

void ht_waive_axes(ht_test *t) {
  for (size_t i = 0; i < t->axis_count; i++) t->axes[i].was_read = t->axes[i].was_recognized = true;
}

ht_partner *ht_partner_starter(ht_test *t) {
  if (!ht_has_need(t, "partner")) HT_CANNOT_RUN("only HT_START_PARTNER can run this scenario");

  ht_waive_axes(t);  // The starter answers for them.
  ht_partner *starter = ht_alloc(t, 1, sizeof *starter);
  *starter = (ht_partner){.test = t, .process.messages = PARTNER_MESSAGES};
  return starter;
}

// Returns 0 if the other side has ended, and -1 if it is silent.
static ssize_t receive_in_time(ht_test *t, int socket, struct msghdr *message) {
  if (!is_readable_within(t, socket, SILENCE_MS)) return -1;
  const ssize_t received = recvmsg(socket, message, MSG_CMSG_CLOEXEC);
  return received < 0 ? 0 : received;
}

void ht_adopt_verdict(ht_test *t, const ht_outcome *outcome, const char *process) {
  t->checks += outcome->checks;
  if (outcome->verdict == HT_VERDICT_PASS) return;
  if (!t->ended) t->outcome->blame = outcome->blame;
  ht_conclude(t, outcome->verdict, outcome->check_failed,
              ht_format(t, "in the %s process: %s", process, outcome->message));
  ht_leave();
}

void ht_expect_clean_exit(ht_test *t, int status, const char *process) {
  HT_EXPECT(!WIFSIGNALED(status), "the %s process was ended by the signal %d (%s)", process,
            WTERMSIG(status), strsignal(WTERMSIG(status)));
  HT_EXPECT(WEXITSTATUS(status) == 0, "the %s process exited with %d", process,
            WEXITSTATUS(status));
}

// The socket closes as the process ends.
static void await_exit(ht_partner *partner) {
  ht_test *t = partner->test;
  HT_EXPECT(is_readable_within(t, partner->process.outcome, SILENCE_MS),
            "the partner hung as it exited");
  const int status = ht_process_await(&partner->process);
  ht_expect_clean_exit(t, status, "partner");
}

static void count_firings(uint64_t count) {
  void (*fire)(void);
  *(void **)&fire = dlsym(RTLD_DEFAULT, "ht_fault_fired");
  for (uint64_t i = 0; fire && i < count; i++) fire();
}

void ht_partner_finish(ht_partner *partner) {
  ht_test *t = partner->test;
  partner_report *report = ht_alloc(t, 1, sizeof *report);
  struct msghdr message = {.msg_iov = &(struct iovec){report, sizeof *report}, .msg_iovlen = 1};
  const bool reported = receive_in_time(t, partner->process.outcome, &message) == sizeof *report;
  const bool exits = partner->launch.ending != HT_ENDS_ABRUPTLY;
  if (reported && partner->launch.is_borrowed && partner_can_go_on(report)) {
    ht_process_give_back(&partner->process, partner->scenario, partner->launch.first_device);
  } else if (!reported || !exits) {
    ht_process_stop(&partner->process);
  }
  if (!reported) HT_CANNOT_RUN("the partner process crashed or hung");
  count_firings(report->fault_firings);
  if (partner->launch.lends_calls) ht_api_adopt(&report->outcome);
  ht_adopt_verdict(t, &report->outcome, "partner");
  if (exits) await_exit(partner);
}

static void expect_moved(ht_partner *partner, ssize_t moved, size_t size) {
  if (moved == (ssize_t)size) return;
  ht_test *t = partner->test;
  if (partner->process.id && moved >= 0) ht_partner_finish(partner);
  HT_CANNOT_RUN("the other process has ended, is silent, or is out of step");
}

static void send_message(ht_partner *partner, const struct msghdr *message) {
  const ssize_t sent = sendmsg(partner->process.messages, message, MSG_NOSIGNAL);
  expect_moved(partner, sent < 0 ? 0 : sent, message->msg_iov->iov_len);
}

static void receive_message(ht_partner *partner, struct msghdr *message) {
  expect_moved(partner, receive_in_time(partner->test, partner->process.messages, message),
               message->msg_iov->iov_len);
}

void ht_send(ht_partner *partner, const void *bytes, size_t size) {
  send_message(partner,
               &(struct msghdr){.msg_iov = &(struct iovec){(void *)bytes, size}, .msg_iovlen = 1});
}

void ht_receive(ht_partner *partner, void *bytes, size_t size) {
  receive_message(partner,
                  &(struct msghdr){.msg_iov = &(struct iovec){bytes, size}, .msg_iovlen = 1});
}

void ht_meet(ht_partner *partner) {
  char token = 0;
  ht_send(partner, &token, 1);
  ht_receive(partner, &token, 1);
}

typedef struct {
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
  char token;
  struct iovec content;
  struct msghdr message;
} file_message;

static struct cmsghdr *prepare(file_message *parcel) {
  parcel->content = (struct iovec){&parcel->token, 1};
  parcel->message = (struct msghdr){.msg_iov = &parcel->content,
                                    .msg_iovlen = 1,
                                    .msg_control = parcel->control,
                                    .msg_controllen = sizeof parcel->control};
  return (struct cmsghdr *)parcel->control;
}

void ht_send_file(ht_partner *partner, int file) {
  ht_defer(partner->test, close_file, (void *)(intptr_t)file);
  file_message parcel = {0};
  struct cmsghdr *header = prepare(&parcel);
  header->cmsg_len = CMSG_LEN(sizeof file);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  memcpy(CMSG_DATA(header), &file, sizeof file);
  send_message(partner, &parcel.message);
}

int ht_receive_file(ht_partner *partner) {
  ht_test *t = partner->test;
  file_message parcel = {0};
  const struct cmsghdr *header = prepare(&parcel);
  receive_message(partner, &parcel.message);
  if (header->cmsg_type != SCM_RIGHTS) HT_CANNOT_RUN("the other process sent no file");
  int file;
  memcpy(&file, CMSG_DATA(header), sizeof file);
  ht_defer(t, close_file, (void *)(intptr_t)file);
  return file;
}
