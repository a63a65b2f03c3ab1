#include "hiptest/runner/matrix/witnesses.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/files.h"

enum { MAX_MATRIX_MEBIBYTES = 64 };

static char *pair_key(const char *fault, const char *family) {
  return format_string("%s %s", or_empty(fault), or_empty(family));
}

static void move_to_front(struct selection *selection, const char *label) {
  for (size_t i = 0; i < selection->count; i++) {
    const struct target *target = selection->targets[i];
    if (strcmp(target->label, label) != 0) continue;
    for (; i > 0; i--) selection->targets[i] = selection->targets[i - 1];
    selection->targets[0] = target;
    return;
  }
}

void recall_witnesses(struct matrix *matrix, const char *folder) {
  char *path = path_under(folder, MATRIX_FILE);
  SCOPED_TEXT ignored = {0};
  SCOPED_JSON *document = read_json_document(path, MAX_MATRIX_MEBIBYTES, &ignored);
  free(path);
  const json_t *results = json_object_get(document, "results");
  SCOPED_INDEX catches = {0};
  for (size_t i = 0; i < json_array_size(results); i++) {
    const json_t *result = json_array_get(results, i);
    if (strcmp(or_empty(member_string(result, "status")), "caught") != 0) continue;
    char *key = pair_key(member_string(result, "fault"), member_string(result, "family"));
    index_set(&catches, key, i);
    free(key);
  }
  for (size_t i = 0; i < matrix->count; i++) {
    struct trial *trial = &matrix->trials[i];
    char *key = pair_key(trial->fault->name, trial->family->label);
    size_t position;
    if (index_find(&catches, key, &position)) {
      const char *witness = member_string(json_array_get(results, position), "target");
      move_to_front(&trial->targets, or_empty(witness));
    }
    free(key);
  }
}
