#include "hiptest/runner/results/benchmarks_file.h"

#include <string.h>

#include "hiptest/runner/base/files.h"

static const char file_name[] = "benchmarks.json";

static json_t *benchmark_json(const struct result *result, const ht_figure *figure, size_t index) {
  SCOPED_TEXT name = {0};
  text_add(&name, "%s/%s", result->label, figure->name);
  const double nanoseconds = figure->seconds * 1e9;
  json_t *object = must_have(
      json_pack("{so so ss sI si si si si si sf sf ss sf}", "name", printable_json(name.bytes),
                "run_name", printable_json(name.bytes), "run_type", "iteration", "family_index",
                (json_int_t)index, "per_family_instance_index", 0, "repetitions", 1,
                "repetition_index", 0, "threads", 1, "iterations", figure->samples, "real_time",
                nanoseconds, "cpu_time", nanoseconds, "time_unit", "ns", "spread", figure->spread));
  if (strcmp(figure->unit, "GB/s") == 0)
    json_object_set_new(object, "bytes_per_second", json_real(figure->median * 1e9));
  if (result->emulated || ht_is_inconclusive(figure)) {
    json_object_set_new(object, "label",
                        json_string(result->emulated ? "emulated" : "inconclusive"));
  }
  return object;
}

static json_t *context_json(const json_t *environment) {
  return json_pack("{so so ss sO}", "date", printable_json(member_string(environment, "started")),
                   "host_name", printable_json(member_string(environment, "host")), "executable",
                   "hiptest", "hiptest", environment);
}

bool write_benchmarks_file(const struct report *report, const char *folder, struct text *error) {
  SCOPED_JSON *benchmarks = must_have(json_array());
  for (const struct result *result = report->results; result < report->results + report->count;
       result++) {
    for (size_t i = 0; i < result->figure_count && result->status == STATUS_PASS; i++) {
      json_array_append_new(
          benchmarks, benchmark_json(result, &result->figures[i], json_array_size(benchmarks)));
    }
  }
  if (json_array_size(benchmarks) == 0) return remove_file(folder, file_name, error);
  struct output output;
  output_open(&output, folder, file_name);
  text_add_json(&output.pending, json_pack("{so sO}", "context", context_json(report->environment),
                                           "benchmarks", benchmarks));
  text_add(&output.pending, "\n");
  return output_commit(&output, error);
}
