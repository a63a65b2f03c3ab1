#include "hiptest/common/journal/code.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "hiptest/common/api/routing.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/journal/arena.h"
#include "hiptest/common/preload.h"

enum { CACHE_SIZE = 64, MAX_LOADED = 256 };

static bool is_nameless;
static struct {
  uint64_t function;
  const ht_kernel_entry *twin;
} loaded[MAX_LOADED];
static size_t loaded_count;

static const ht_kernel_entry *newest_kernel(void) {
  return ht_device_harness.newest_kernel ? ht_device_harness.newest_kernel() : NULL;
}

static const ht_kernel_entry *find_kernel(uint64_t address) {
  static _Thread_local const ht_kernel_entry *cache[CACHE_SIZE];
  const ht_kernel_entry **cached = &cache[address / 16 % CACHE_SIZE];
  if (*cached && (uintptr_t)(*cached)->kernel == address) return *cached;
  const ht_kernel_entry *entry = newest_kernel();
  while (entry && (uintptr_t)entry->kernel != address) entry = entry->older;
  return *cached = entry;
}

const unsigned short *ht_parameter_sizes(uint64_t kernel, bool may_be_loaded) {
  const ht_kernel_entry *entry = find_kernel(kernel);
  for (size_t i = loaded_count; may_be_loaded && !entry && i-- > 0;) {
    if (loaded[i].function == kernel) entry = loaded[i].twin;
  }
  return entry ? entry->parameter_sizes : NULL;
}

void ht_note_loaded_function(uint64_t function, const char *name) {
  const char *mangled = ht_text("%zu%s", strlen(name), name);
  const ht_kernel_entry *twin = newest_kernel();
  while (twin && !(twin->named_by && strstr(twin->named_by, mangled))) twin = twin->older;
  if (loaded_count == MAX_LOADED) return;
  loaded[loaded_count].function = function;
  loaded[loaded_count++].twin = twin;
}

void ht_forget_loaded_functions(void) {
  loaded_count = 0;
}

void ht_code_stays_nameless(void) {
  is_nameless = true;
}

static char *demangle(const char *name) {
  char *(*function)(const char *, char *, size_t *, int *) = NULL;
  void *library = name && !is_nameless ? dlopen("libstdc++.so.6", RTLD_LAZY) : NULL;
  if (library) *(void **)&function = dlsym(library, "__cxa_demangle");
  char *plain = function ? function(name, NULL, NULL, NULL) : NULL;
  char *copy = ht_text("%s", plain ? plain : "");
  free(plain);
  static const char UNNAMED[] = "(anonymous namespace)::";
  for (char *found; (found = strstr(copy, UNNAMED));)
    memmove(found, found + strlen(UNNAMED), strlen(found + strlen(UNNAMED)) + 1);
  return copy;
}

// The length up to the first of `ends` that is outside all brackets.
static size_t span_to(const char *text, const char *ends) {
  size_t length = 0;
  for (int depth = 0; text[length] && (depth || !strchr(ends, text[length])); length++)
    depth += !!strchr("<(", text[length]) - !!strchr(">)", text[length]);
  return length;
}

// From "ht_detail::Named<&name>", or "ht_detail::Named<&(void name<int>(int*))>".
static void name_kernel(ht_code *code, const ht_kernel_entry *kernel) {
  const char *name = strchr(demangle(kernel->named_by), '&');
  if (!name) return;
  name += name[1] == '(' ? 2 : 1;
  if (strncmp(name, "void ", strlen("void ")) == 0) name += strlen("void ");
  snprintf(code->name, sizeof code->name, "%.*s", (int)span_to(name, "(>"), name);
  snprintf(code->source, sizeof code->source, "%s", kernel->source);
  const char *parameter = strchr(demangle(kernel->type), '(');
  for (int i = 0; parameter && *parameter != ')' && i < HT_MAX_KERNEL_PARAMETERS; i++) {
    const size_t length = span_to(++parameter, ",)");
    const char *type = ht_text("%.*s", (int)length, parameter);
    code->read_only |= (uint64_t)ht_text_has(type, "const*|const volatile*") << i;
    parameter += length;
  }
}

const ht_entry *ht_describe_code(int kind, uint64_t address) {
  ht_entry *entry = ht_new_lasting(sizeof *entry + sizeof(ht_code));
  *entry = (ht_entry){.kind = HT_ENTRY_CODE,
                      .length = sizeof *entry + sizeof(ht_code),
                      .address = address,
                      .has_returned = true,
                      .is_by_harness = true};
  ht_code *code = (ht_code *)ht_payload(entry);
  code->kind = kind;
  Dl_info place;
  if (!is_nameless && dladdr((void *)(uintptr_t)address, &place)) {
    snprintf(code->library, sizeof code->library, "%s", place.dli_fname);
    code->offset = address - (uintptr_t)place.dli_fbase;
  }
  const ht_kernel_entry *kernel = find_kernel(address);
  if (kernel) name_kernel(code, kernel);
  return entry;
}
