#include "hiptest/common/reproduce/excerpt.h"

#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/functions.h"
#include "hiptest/common/reproduce/declarations.h"

enum { MAX_SOURCE_BYTES = 1 << 20 };

struct ht_excerpt {
  const char *folder;
  const char *loaded;  // The files, with '|' between them.
  ht_part *parts, **end;
};

ht_excerpt *ht_excerpt_new(const char *folder) {
  ht_excerpt *excerpt = ht_new(sizeof *excerpt);
  *excerpt = (ht_excerpt){folder, "-", NULL, &excerpt->parts};
  return excerpt;
}

static bool starts(const ht_part *part, const char *directive) {
  return strncmp(part->text, directive, strlen(directive)) == 0;
}

// Of the harness's own view of HIP, a kernel needs only what the SDK has.
static bool may_be_needed(const ht_part *part, const char *path) {
  if (part->kind == HT_PART_DIRECTIVE && ht_text_has(part->text, "_H_")) return false;
  return !ht_text_has(path, "common/api/") || starts(part, "#if") || starts(part, "#el") ||
         starts(part, "#endif") || starts(part, "#define HT_HAS_");
}

// A header of the project takes the place of its #include.
static bool load(ht_excerpt *excerpt, const char *path) {
  if (ht_text_is(path, excerpt->loaded)) return true;
  excerpt->loaded = ht_text("%s|%s", excerpt->loaded, path);
  FILE *file = fopen(ht_text("%s/%s", excerpt->folder, path), "re");
  if (!file) return false;
  char *bytes = ht_new(MAX_SOURCE_BYTES);
  const bool is_whole = fread(bytes, 1, MAX_SOURCE_BYTES - 1, file) && feof(file);
  fclose(file);
  const char *text = bytes;
  for (ht_part *part; is_whole && (part = ht_next_part(&text));) {
    if (starts(part, "#include \"")) {
      const char *name = strchr(part->text, '"') + 1;
      load(excerpt, ht_text("%.*s", (int)strcspn(name, "\""), name));
    } else if (may_be_needed(part, path)) {
      part->file = path;
      *excerpt->end = part;
      excerpt->end = &part->next;
    }
  }
  return is_whole;
}

// A host function or another kernel only shares a name with something local.
static bool can_serve(const ht_part *part, bool as_kernel) {
  if (part->kind == HT_PART_DIRECTIVE) return !as_kernel;
  if (ht_text_has(part->text, "__global__")) return as_kernel;
  return !as_kernel &&
         (part->kind != HT_PART_FUNCTION ||
          ht_text_has(part->text, "__device__|HT_PORTABLE|EITHER_SIDE|constexpr|inline"));
}

static const char *want_all_in(ht_excerpt *excerpt, const char *text);

static const char *want(ht_excerpt *excerpt, const char *name, bool as_kernel) {
  bool is_found = false;
  for (ht_part *part = excerpt->parts; part; part = part->next) {
    if (!ht_text_is(name, part->names) || !can_serve(part, as_kernel)) continue;
    is_found = true;
    if (part->is_wanted) continue;
    if (strstr(part->text, "\n#include \"")) return ht_text("a part of %s is generated", name);
    part->is_wanted = true;
    const char *problem = want_all_in(excerpt, part->text);
    if (problem) return problem;
  }
  const bool is_needed = as_kernel || strncmp(name, "ht_", 3) == 0;
  return is_needed && !is_found ? ht_text("the source of %s cannot be cut out of its file", name)
                                : NULL;
}

static const char *want_all_in(ht_excerpt *excerpt, const char *text) {
  const char *problem = NULL;
  for (const char *name; !problem && (name = ht_next_identifier(&text));)
    problem = want(excerpt, name, false);
  return problem;
}

const char *ht_excerpt_add(ht_excerpt *excerpt, const char *source, const char *kernel) {
  if (strncmp(source, "external/", strlen("external/")) == 0)
    source = strchr(source + strlen("external/"), '/') + 1;
  if (!load(excerpt, source)) return ht_text("%s is not in %s", source, excerpt->folder);
  const char *name = ht_next_identifier(&kernel);
  const char *problem = name ? want(excerpt, name, true) : "a kernel has no name";
  for (ht_part *part = excerpt->parts; part && !problem; part = part->next) {
    if (part->kind != HT_PART_EXPANSION || part->is_wanted) continue;
    part->is_wanted = true;
    problem = want_all_in(excerpt, part->text);
  }
  return problem ? problem : want_all_in(excerpt, kernel);
}

bool ht_excerpt_has_variable(const ht_excerpt *excerpt) {
  const ht_part *part = excerpt->parts;
  while (part && !(part->is_wanted && part->kind == HT_PART_DECLARATION &&
                   (starts(part, "__device__") || starts(part, "__constant__"))))
    part = part->next;
  return part;
}

// A condition stays if anything in it does. Returns the part after the group's #endif.
static ht_part *keep_conditions(ht_excerpt *excerpt, ht_part *part, bool *holds_any) {
  ht_part *first = part, *branches[16];
  size_t count = 0;
  bool is_used = false;
  while (part && !starts(part, "#endif")) {
    if (part != first && starts(part, "#if")) {
      part = keep_conditions(excerpt, part, &is_used);
      continue;
    }
    if ((part == first || starts(part, "#el")) && count < HT_COUNT(branches)) {
      branches[count++] = part;
    } else {
      is_used |= part->is_wanted;
    }
    part = part->next;
  }
  for (size_t i = 0; i < count && is_used; i++) {
    branches[i]->is_wanted = true;
    want_all_in(excerpt, branches[i]->text);
  }
  if (part) part->is_wanted = is_used;
  *holds_any |= is_used;
  return part ? part->next : NULL;
}

static bool uses_file(const ht_excerpt *excerpt, const char *file) {
  const ht_part *part = excerpt->parts;
  while (part && !(part->is_wanted && part->file == file && part->kind != HT_PART_DIRECTIVE))
    part = part->next;
  return part;
}

static bool is_extra_include(const ht_part *part) {
  return starts(part, "#include <") &&
         !ht_text_has(part->text, "hip_runtime|string.h|stddef|stdbool");
}

// Such a header has nothing but directives, and their order may matter.
static bool only_chooses_headers(const ht_excerpt *excerpt, const char *file) {
  bool chooses = false;
  for (const ht_part *part = excerpt->parts; part; part = part->next) {
    if (part->file != file) continue;
    if (part->kind != HT_PART_DIRECTIVE) return false;
    chooses |= is_extra_include(part) && ht_text_has(part->text, "<hip/");
  }
  return chooses;
}

void ht_excerpt_write(ht_excerpt *excerpt, FILE *file) {
  for (ht_part *part = excerpt->parts; part; part = part->next) {
    part->is_wanted |= is_extra_include(part) && uses_file(excerpt, part->file);
    part->is_wanted |= part->kind == HT_PART_DIRECTIVE && only_chooses_headers(excerpt, part->file);
  }
  // The macros that a condition names may have conditions of their own.
  for (int pass = 0; pass < 2; pass++) {
    for (ht_part *part = excerpt->parts; part;)
      part = starts(part, "#if") ? keep_conditions(excerpt, part, &(bool){false}) : part->next;
  }
  const char *gap = "\n";
  for (const ht_part *part = excerpt->parts; part; part = part->next) {
    if (!part->is_wanted) continue;
    fprintf(file, "%s%s\n", gap, part->text);
    gap = "";
  }
}
