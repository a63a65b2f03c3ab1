#include "hiptest/runner/supervisor/job.h"

#include <math.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"

bool job_uses_runtime(const struct job *job) {
  if (job->action == ACTION_RUN) return target_device_count(job->target) > 0;
  return job->action == ACTION_PROBE || job->action == ACTION_LIST_CAPABILITIES;
}

bool job_is_rerun(const struct job *job) {
  return job->warm.message.length != 0;
}

void job_forget_warm_failure(struct job *job) {
  text_free(&job->warm.message);
  text_free(&job->warm.output);
#define FORGET_TEXT(member) text_free(&job->warm.blame.member);
  HT_BLAME_TEXTS(FORGET_TEXT)
}

bool job_has_tag(const struct job *job, const char *tag) {
  return job->action == ACTION_RUN && target_has_tag(job->target, tag);
}

bool set_field(char *field, size_t size, const char *string) {
  string = or_empty(string);
  const size_t length = strnlen(string, size - 1);
  memcpy(field, string, length);
  field[length] = '\0';
  return !string[length];
}

void tidy_field(char *field, size_t size) {
  field[size - 1] = '\0';
  for (unsigned char *at = (unsigned char *)field; *at; at++) {
    if (*at < ' ' || *at > '~') *at = '?';
  }
}

bool job_write_request(const struct job *job, struct channel_request *request, struct text *error) {
  request->action = job->action;
  if (job->action != ACTION_RUN) return true;
  const struct family *family = job->target->family;
  request->seed = job->seed;
  request->effort = job->effort;
  request->is_control = job->is_control;
  const bool fits = SET_FIELD(request->scenario, label_name(family->label)) &&
                    SET_FIELD(request->library, family->library) &&
                    SET_FIELD(request->mutant_library, family->mutant_library) &&
                    SET_FIELD(request->axes, job->target->axes) &&
                    SET_FIELD(request->needs, job->target->needs) &&
                    SET_FIELD(request->attributes, family->attributes) &&
                    SET_FIELD(request->fault, job->fault) &&
                    SET_FIELD(request->recording, job->reproduction.folder) &&
                    SET_FIELD(request->verdicts, job->reproduction.verdicts) &&
                    SET_FIELD(request->sources, job->reproduction.sources);
  return fits || FAIL(error,
                      "a path, the axes, the needs or the attributes are over %d bytes long, or a "
                      "name over %d",
                      CHANNEL_FIELD_SIZE - 1, HT_NAME_SIZE - 1);
}

// JSON has no spelling for the others.
static double finite_or_zero(double value) {
  return isfinite(value) ? value : 0;
}

static void read_figures(struct attempt *attempt, const ht_outcome *outcome) {
  for (int i = 0; i < outcome->figure_count && i < HT_MAX_FIGURES; i++) {
    ht_figure *figure = &attempt->figures[attempt->figure_count++];
    *figure = outcome->figures[i];
    TIDY_FIELD(figure->name);
    TIDY_FIELD(figure->unit);
    TIDY_FIELD(figure->timer);
    if (!isfinite(figure->median)) {
      attempt->status = STATUS_FAIL;
      text_add(&attempt->message, "%sthe figure '%s' is not a finite number",
               attempt->message.length ? "\n" : "", figure->name);
    }
#define MAKE_FINITE(member) figure->member = finite_or_zero(figure->member);
    HT_FIGURE_NUMBERS(MAKE_FINITE)
  }
}

void attempt_read_blame(struct attempt *attempt, const ht_blame *blame) {
#define READ_TEXT(member) \
  text_add_printable(&attempt->blame.member, blame->member, sizeof blame->member);
  HT_BLAME_TEXTS(READ_TEXT)
}

void attempt_read_reply(struct attempt *attempt, enum action action,
                        const struct channel_reply *reply) {
  if (reply->error[0]) {
    attempt->status = STATUS_NOT_RUN;
    text_add_printable(&attempt->message, reply->error, sizeof reply->error);
    return;
  }
  attempt->status = STATUS_PASS;
  if (action != ACTION_RUN) {
    text_add_printable(&attempt->message, reply->listing, sizeof reply->listing);
    return;
  }
  const ht_outcome *outcome = &reply->outcome;
  if (outcome->verdict != HT_VERDICT_PASS) {
    attempt->status = outcome->verdict == HT_VERDICT_SKIP ? STATUS_SKIP : STATUS_FAIL;
  }
  attempt->seconds = finite_or_zero(reply->seconds);
  attempt->checks = outcome->checks;
  attempt->check_failed = outcome->check_failed;
  attempt->without_gates = outcome->without_gates;
  attempt->fault_firings = reply->fault_firings;
  text_add_printable(&attempt->calls, outcome->calls, sizeof outcome->calls);
  text_add_printable(&attempt->refusals, outcome->refusals, sizeof outcome->refusals);
  text_add_printable(&attempt->missing_function, outcome->missing_function,
                     sizeof outcome->missing_function);
  text_add_printable(&attempt->missing_need, outcome->missing_need, sizeof outcome->missing_need);
  text_add_printable(&attempt->message, outcome->message, sizeof outcome->message);
  attempt_read_blame(attempt, &outcome->blame);
  read_figures(attempt, outcome);
}

void attempt_move(struct attempt *to, struct attempt *from) {
  attempt_free(to);
  *to = *from;
  *from = (struct attempt){.device = -1};
}

void attempt_free(struct attempt *attempt) {
  text_free(&attempt->calls);
  text_free(&attempt->refusals);
  text_free(&attempt->missing_function);
  text_free(&attempt->missing_need);
  text_free(&attempt->message);
  text_free(&attempt->output);
#define FREE_TEXT(member) text_free(&attempt->blame.member);
  HT_BLAME_TEXTS(FREE_TEXT)
  *attempt = (struct attempt){.device = -1};
}
