// The server's pools: one for each distinct setup and environment that clients hand it.
#ifndef HIPTEST_RUNNER_WARM_TENANTS_H_
#define HIPTEST_RUNNER_WARM_TENANTS_H_

#include "hiptest/runner/supervisor/supervisor.h"
#include "hiptest/runner/warm/endpoint.h"
#include "hiptest/runner/warm/identity.h"
#include "hiptest/runner/warm/loaded.h"
#include "hiptest/runner/warm/request.h"

struct tenant {
  struct tenant *next;
  struct setup setup;
  struct pool *pool;
  uint64_t description;  // A hash of the paths and variables.
  uint64_t content;      // A hash of the files' contents.
  struct loaded_files loaded;
  double last_used;
  bool has_hung;
  bool retired;  // It takes no new job, and goes when it has none.
};

struct tenants {
  struct supervisor *supervisor;
  const struct endpoint *endpoint;
  int jobs;
  struct tenant *first;  // The most recently used.
  struct content_cache contents;
};

// Finds or makes the tenant that runs exactly what the request names, or returns null.
struct tenant *tenant_for(struct tenants *tenants, const struct request *request,
                          struct text *error);
// Call this after each of the tenant's jobs.
void tenant_note_job(struct tenants *tenants, struct tenant *tenant, const struct job *job);
// Gives a runtime that hung as it started another try.
void tenants_forget_hangs(struct tenants *tenants);
// Closes the retired tenants, those that have been idle for a while, and the least recently used
// beyond a limit.
void tenants_trim(struct tenants *tenants);
void tenants_free(struct tenants *tenants);

#endif  // HIPTEST_RUNNER_WARM_TENANTS_H_
