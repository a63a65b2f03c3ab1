#include "hiptest/runner/warm/tenants.h"

#include <stdlib.h>

// Each keeps a context, and its memory, on the devices.
enum { MAX_IDLE_TENANTS = 4 };

static uint64_t hash_description(const struct request *request) {
  SCOPED_TEXT description = {0};
  const struct job probe = {.action = ACTION_PROBE};
  encode_request(&description, &request->setup, &request->variables, &probe, 0);
  return hash_bytes(description.bytes, description.length, 0);
}

static uint64_t hash_contents(struct content_cache *contents, const struct request *request) {
  SCOPED_WORDS paths = {0};
  list_setup_files(&request->setup, &request->variables, &paths);
  uint64_t hash = 0;
  for (size_t i = 0; i < paths.count; i++) {
    const uint64_t id = content_id(contents, paths.items[i]);
    hash = hash_bytes(&id, sizeof id, hash);
  }
  return hash;
}

// A setup may name its runtime by soname. Then only a worker can tell which file that is.
static uint64_t loaded_runtime_id(struct tenants *tenants, const struct tenant *tenant) {
  const struct probe *probe = pool_known_probe(tenant->pool);
  return probe ? content_id(&tenants->contents, probe->runtime_path) : 0;
}

// A sandbox's values of these name folders that vanish with it, so workers get the server's.
static void add_own_basics(struct words *variables) {
  static const char *const names[] = {"PATH", "HOME", "TMPDIR"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const char *value = getenv(names[i]);
    if (value) words_adopt(variables, format_string("%s=%s", names[i], value));
  }
}

static struct tenant *admit(struct tenants *tenants, const struct request *request) {
  struct tenant *tenant = allocate(1, sizeof *tenant);
  setup_copy(&tenant->setup, &request->setup);
  SCOPED_WORDS variables = {0};
  words_add_all(&variables, &request->variables);
  add_own_basics(&variables);
  tenant->pool = pool_open(tenants->supervisor, &tenant->setup, &variables, tenants->jobs);
  return tenant;
}

struct tenant *tenant_for(struct tenants *tenants, const struct request *request) {
  const uint64_t description = hash_description(request);
  const uint64_t content = hash_contents(&tenants->contents, request);
  struct tenant *found = NULL;
  for (struct tenant **link = &tenants->first; *link; link = &(*link)->next) {
    struct tenant *tenant = *link;
    if (tenant->retired || tenant->description != description) continue;
    tenant->retired =
        tenant->content != content ||
        (tenant->runtime_id && tenant->runtime_id != loaded_runtime_id(tenants, tenant));
    if (tenant->retired) continue;
    found = tenant;
    *link = tenant->next;
    break;
  }
  if (!found) found = admit(tenants, request);
  found->description = description;
  found->content = content;
  found->next = tenants->first;
  tenants->first = found;
  return found;
}

void tenant_note_job(struct tenants *tenants, struct tenant *tenant, const struct job *job) {
  if (!tenant->runtime_id) tenant->runtime_id = loaded_runtime_id(tenants, tenant);
  // A failed probe is not remembered: the driver may be back for the next test. A hang is, since
  // finding it again would cost every test the whole wait.
  if (job_uses_runtime(job) && !pool_known_probe(tenant->pool) && !pool_start_hang(tenant->pool)) {
    tenant->retired = true;
  }
}

void tenants_forget_hangs(struct tenants *tenants) {
  for (struct tenant *tenant = tenants->first; tenant; tenant = tenant->next) {
    tenant->retired |= pool_start_hang(tenant->pool) != NULL;
  }
}

static void evict(struct tenant **link) {
  struct tenant *tenant = *link;
  *link = tenant->next;
  pool_close(tenant->pool);
  setup_free(&tenant->setup);
  free(tenant);
}

void tenants_trim(struct tenants *tenants) {
  size_t idle = 0;
  for (struct tenant **link = &tenants->first; *link;) {
    if (!pool_has_jobs((*link)->pool) && ((*link)->retired || ++idle > MAX_IDLE_TENANTS)) {
      evict(link);
    } else {
      link = &(*link)->next;
    }
  }
}

void tenants_free(struct tenants *tenants) {
  while (tenants->first) evict(&tenants->first);
  content_cache_free(&tenants->contents);
}
