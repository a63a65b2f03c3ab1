#include "hiptest/runner/suite/manifest.h"

#include <stdlib.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/index.h"

enum { MAX_MANIFEST_MEBIBYTES = 64, MAX_TARGETS = 200000 };

static bool read_library(const json_t *object, const char *key, const char *root, char **path,
                         struct text *error) {
  char *entry = NULL;
  if (!read_string_member(object, key, false, &entry, error)) return false;
  *path = resolve_library(root, entry);
  free(entry);
  return true;
}

static bool read_family(struct family *family, const json_t *object, const char *root,
                        struct text *error) {
  if (!json_is_array(json_object_get(object, "targets"))) {
    return FAIL(error, "\"targets\" must be a list");
  }
  family->is_strict = json_is_true(json_object_get(object, "strict"));
  return read_string_member(object, "label", true, &family->label, error) &&
         read_library(object, "library", root, &family->library, error) &&
         read_library(object, "mutant_library", root, &family->mutant_library, error) &&
         read_string_member(object, "attributes", false, &family->attributes, error) &&
         read_words_member(object, "catches", &family->catches, error);
}

static bool read_target(struct target *target, const json_t *object, struct text *error) {
  const char *name = member_string(object, "name");
  if (!name) return FAIL(error, "a target has no \"name\"");
  const char *family = target->family->label;
  target->label = format_string("%.*s%s", (int)(label_name(family) - family), family, name);
  return read_string_member(object, "axes", false, &target->axes, error) &&
         read_string_member(object, "needs", true, &target->needs, error) &&
         read_string_member(object, "tags", false, &target->tags, error) &&
         read_string_member(object, "incompatible", false, &target->incompatible, error) &&
         read_string_member(object, "passes_without", false, &target->passes_without, error) &&
         target_validate(target, error);
}

static bool read_targets(struct suite *suite, const struct family *family, const json_t *targets,
                         struct index *labels, struct text *error) {
  for (size_t i = 0; i < json_array_size(targets); i++) {
    if (suite->target_count == MAX_TARGETS) {
      return FAIL(error, "there are more than %d targets", MAX_TARGETS);
    }
    suite->targets = make_room(suite->targets, suite->target_count, sizeof *suite->targets);
    struct target *target = &suite->targets[suite->target_count++];
    *target = (struct target){.family = family};
    if (!read_target(target, json_array_get(targets, i), error)) return false;
    if (index_find(labels, target->label, NULL)) {
      return FAIL(error, "%s is listed twice", target->label);
    }
    index_set(labels, target->label, i);
  }
  return true;
}

static bool read_suite(struct suite *suite, const json_t *document, const char *key,
                       const char *root, struct text *error) {
  const json_t *families = json_object_get(document, key);
  if (families && !json_is_array(families)) return FAIL(error, "\"%s\" must be a list", key);
  suite->families = allocate(json_array_size(families), sizeof *suite->families);
  SCOPED_INDEX labels = {0};
  for (size_t i = 0; i < json_array_size(families); i++) {
    const json_t *object = json_array_get(families, i);
    struct family *family = &suite->families[suite->family_count++];
    if (!read_family(family, object, root, error) ||
        !read_targets(suite, family, json_object_get(object, "targets"), &labels, error)) {
      return FAIL(error, " (in entry %zu of \"%s\")", i + 1, key);
    }
  }
  return true;
}

bool manifest_from_json(struct manifest *manifest, const json_t *document, const char *root,
                        struct text *error) {
  return setup_from_json(&manifest->setup, document, root, error) &&
         read_library(document, "guide", root, &manifest->guide, error) &&
         read_suite(&manifest->scenarios, document, "families", root, error) &&
         read_suite(&manifest->self_tests, document, "self_tests", root, error);
}

static char *find_manifest(void) {
  const char *override = getenv("HIPTEST_MANIFEST");
  if (override && *override) return absolute_path(override);
  char *executable = realpath("/proc/self/exe", NULL);
  char *bin = parent_folder(or_empty(executable));
  char *root = parent_folder(bin);
  char *path = path_under(root, "share/manifest.json");
  free(executable);
  free(bin);
  free(root);
  return path;
}

static bool load_from(struct manifest *manifest, const char *path, const char *root,
                      struct text *error) {
  SCOPED_JSON *document = read_json_document(path, MAX_MANIFEST_MEBIBYTES, error);
  if (!document) {
    return FAIL(error, "\nRun bin/hiptest of an unpacked bundle, or set HIPTEST_MANIFEST.");
  }
  SCOPED_TEXT cause = {0};
  return manifest_from_json(manifest, document, root, &cause) ||
         FAIL(error, "%s: %s", path, text_string(&cause));
}

bool manifest_load(struct manifest *manifest, struct text *error) {
  char *path = find_manifest();
  char *folder = parent_folder(path);
  char *above = path_under(folder, "..");
  char *root = realpath(above, NULL);
  const bool loaded = load_from(manifest, path, root ? root : above, error);
  free(path);
  free(folder);
  free(above);
  free(root);
  return loaded;
}

static void free_suite(struct suite *suite) {
  for (size_t i = 0; i < suite->family_count; i++) family_free(&suite->families[i]);
  for (size_t i = 0; i < suite->target_count; i++) target_free(&suite->targets[i]);
  free(suite->families);
  free(suite->targets);
  *suite = (struct suite){0};
}

void manifest_free(struct manifest *manifest) {
  setup_free(&manifest->setup);
  free_suite(&manifest->scenarios);
  free_suite(&manifest->self_tests);
  free(manifest->guide);
  manifest->guide = NULL;
}
