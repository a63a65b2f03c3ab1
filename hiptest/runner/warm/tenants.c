#include "hiptest/runner/warm/tenants.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"

// Each keeps a context, and its memory, on the devices.
enum { MAX_IDLE_TENANTS = 4, MAX_IDLE_SECONDS = 10 };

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

// A sandbox's values of these name folders that vanish with it, so workers get the server's.
static void add_own_basics(struct words *variables) {
  static const char *const names[] = {"PATH", "HOME", "TMPDIR"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const char *value = getenv(names[i]);
    if (value) words_adopt(variables, format_string("%s=%s", names[i], value));
  }
}

static struct tenant *admit(struct tenants *tenants, const struct request *request,
                            struct text *error) {
  SCOPED_WORDS variables = {0};
  words_add_all(&variables, &request->variables);
  add_own_basics(&variables);
  struct loaded_files loaded;
  if (!loaded_files_open(&loaded, tenants->endpoint->path, &variables, error)) return NULL;
  SCOPED_WORDS known_by_content = {0};
  list_setup_files(&request->setup, &request->variables, &known_by_content);
  for (size_t i = 0; i < known_by_content.count; i++) {
    loaded_files_ignore(&loaded, known_by_content.items[i]);
  }
  struct tenant *tenant = allocate(1, sizeof *tenant);
  tenant->loaded = loaded;
  setup_copy(&tenant->setup, &request->setup);
  tenant->pool = pool_open(tenants->supervisor, &tenant->setup, &variables, tenants->jobs);
  return tenant;
}

// The server remembers a hang for as long as a file beside the socket stays. tools/bazel removes
// it.
static void mark_hang(const struct tenants *tenants, struct tenant *tenant) {
  SCOPED_TEXT ignored = {0};
  const int mark = endpoint_open_sibling(tenants->endpoint, HANG_SUFFIX, O_RDONLY, &ignored);
  if (mark >= 0) close(mark);
  tenant->has_hung = true;
}

static bool is_hang_forgiven(const struct tenants *tenants, const struct tenant *tenant) {
  if (!tenant->has_hung) return false;
  char *mark = endpoint_identity(tenants->endpoint, HANG_SUFFIX);
  const bool is_gone = !mark;
  free(mark);
  return is_gone;
}

struct tenant *tenant_for(struct tenants *tenants, const struct request *request,
                          struct text *error) {
  const uint64_t description = hash_description(request);
  const uint64_t content = hash_contents(&tenants->contents, request);
  struct tenant *found = NULL;
  for (struct tenant **link = &tenants->first; *link; link = &(*link)->next) {
    struct tenant *tenant = *link;
    if (tenant->retired || tenant->description != description) continue;
    const bool is_stale = tenant->content != content || loaded_files_changed(&tenant->loaded);
    if (is_stale) complain("a file that the workers loaded has changed, so they are replaced");
    tenant->retired = is_stale || is_hang_forgiven(tenants, tenant);
    if (tenant->retired) continue;
    found = tenant;
    *link = tenant->next;
    break;
  }
  if (!found) found = admit(tenants, request, error);
  if (!found) return NULL;
  // A rebuilt family ends only the workers that hold it.
  if (request->family.library) loaded_files_ignore(&found->loaded, request->family.library);
  found->last_used = monotonic_seconds();
  found->description = description;
  found->content = content;
  found->next = tenants->first;
  tenants->first = found;
  return found;
}

void tenant_note_job(struct tenants *tenants, struct tenant *tenant, const struct job *job) {
  tenant->last_used = monotonic_seconds();
  loaded_files_update(&tenant->loaded);
  if (!tenant->has_hung && pool_start_hang(tenant->pool)) mark_hang(tenants, tenant);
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
  loaded_files_close(&tenant->loaded);
  setup_free(&tenant->setup);
  free(tenant);
}

static bool is_unwanted(const struct tenant *tenant) {
  const double idle = monotonic_seconds() - tenant->last_used;
  return tenant->retired ||
         (!tenant->has_hung && idle > MAX_IDLE_SECONDS * tenant->setup.time_scale);
}

void tenants_trim(struct tenants *tenants) {
  size_t idle = 0;
  for (struct tenant **link = &tenants->first; *link;) {
    if (!pool_has_jobs((*link)->pool) && (is_unwanted(*link) || ++idle > MAX_IDLE_TENANTS)) {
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
