#include "hiptest/reference/stream/task.h"

#include <stdlib.h>
#include <sys/queue.h>

#include "hiptest/reference/core/support.h"

// A ready task never waits for a running one: a kernel may poll for seconds on what another stream
// is about to write. So workers are added on demand, and the spare ones retire.
enum { MAX_IDLE_WORKERS = 8 };

typedef struct successor {
  task *job;
  struct successor *next;
} successor;

struct task {
  operation work;
  size_t references;
  size_t unfinished_predecessors;
  successor *successors;
  bool is_finished;
  int64_t finish_time;
  pthread_cond_t finished;
  STAILQ_ENTRY(task) ready_link;
  LIST_ENTRY(task) running_link;
};

typedef struct worker {
  pthread_cond_t called;
  bool is_idle;
  struct worker *next_idle;
} worker;

static STAILQ_HEAD(, task) ready_tasks = STAILQ_HEAD_INITIALIZER(ready_tasks);

// LeakSanitizer does not see a worker's stack while a kernel's fiber runs, and would take the task
// for lost if the process exits then.
static LIST_HEAD(, task) running_tasks __attribute__((used));

static worker *idle_workers;  // A stack, so that the same few stay warm.
static int idle_worker_count;
static bool worker_is_coming;

task *task_create(operation work) {
  task *job = new_zeroed(sizeof *job);
  job->work = work;
  job->references = 1;
  pthread_cond_init(&job->finished, NULL);
  return job;
}

static void drop(task *job) {
  if (!job || --job->references > 0) return;
  pthread_cond_destroy(&job->finished);
  free(job);
}

void task_hold(task **holder, task *job) {
  if (job) job->references++;
  drop(*holder);
  *holder = job;
}

bool task_is_finished(const task *job) {
  return !job || job->is_finished;
}

int64_t task_finish_time(const task *job) {
  return job->finish_time;
}

void task_run_after(task *later, task *earlier) {
  if (task_is_finished(earlier)) return;
  successor *edge = new_zeroed(sizeof *edge);
  *edge = (successor){later, earlier->successors};
  earlier->successors = edge;
  later->unfinished_predecessors++;
}

void task_wait(task *job) {
  if (task_is_finished(job)) return;
  job->references++;
  while (!job->is_finished) pthread_cond_wait(&job->finished, &runtime_lock);
  drop(job);
}

static void finish(task *job) {
  job->is_finished = true;
  job->finish_time = monotonic_nanoseconds();
  operation_release(&job->work);
  while (job->successors) {
    successor *edge = job->successors;
    job->successors = edge->next;
    if (--edge->job->unfinished_predecessors == 0) {
      STAILQ_INSERT_TAIL(&ready_tasks, edge->job, ready_link);
    }
    free(edge);
  }
  pthread_cond_broadcast(&job->finished);
  drop(job);
}

static void call_worker(void);

static void run_ready_tasks(void) {
  while (!STAILQ_EMPTY(&ready_tasks)) {
    task *job = STAILQ_FIRST(&ready_tasks);
    STAILQ_REMOVE_HEAD(&ready_tasks, ready_link);
    if (job->work.kind != OPERATION_MARKER) {
      LIST_INSERT_HEAD(&running_tasks, job, running_link);
      call_worker();
      pthread_mutex_unlock(&runtime_lock);
      operation_run(&job->work);
      pthread_mutex_lock(&runtime_lock);
      LIST_REMOVE(job, running_link);
    }
    finish(job);
  }
}

static void *run_worker(void *unused) {
  (void)unused;
  worker self = {.called = PTHREAD_COND_INITIALIZER};
  pthread_mutex_lock(&runtime_lock);
  for (;;) {
    worker_is_coming = false;
    run_ready_tasks();
    if (idle_worker_count == MAX_IDLE_WORKERS) break;
    self.is_idle = true;
    self.next_idle = idle_workers;
    idle_workers = &self;
    idle_worker_count++;
    while (self.is_idle) pthread_cond_wait(&self.called, &runtime_lock);
  }
  pthread_mutex_unlock(&runtime_lock);
  pthread_cond_destroy(&self.called);
  grid_release_thread();
  return NULL;
}

// One worker is called at a time. It calls the next if it leaves ready tasks behind.
static void call_worker(void) {
  if (worker_is_coming || STAILQ_EMPTY(&ready_tasks)) return;
  worker_is_coming = true;
  worker *idle = idle_workers;
  if (!idle) {
    pthread_detach(start_thread(run_worker, NULL));
    return;
  }
  idle_workers = idle->next_idle;
  idle_worker_count--;
  idle->is_idle = false;
  pthread_cond_signal(&idle->called);
}

void task_start(task *job) {
  if (job->unfinished_predecessors > 0) return;
  if (job->work.kind == OPERATION_MARKER) {
    finish(job);
  } else {
    STAILQ_INSERT_TAIL(&ready_tasks, job, ready_link);
  }
  call_worker();
}
