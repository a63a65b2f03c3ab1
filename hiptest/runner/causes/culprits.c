// A theory says that one function, or a group of siblings, has a bug which hits a share of the
// targets that call it. Its cost is how unlikely that makes what the run shows, as a logarithm. The
// theory that is cheapest for each failure takes its failures, and so on until none is left.
#include "hiptest/runner/causes/culprits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/causes/kinship.h"
#include "hiptest/runner/causes/leads.h"

// A pass says little, because most bugs of a function need something that few scenarios do.
static const double cost_of_a_bug = 8, weight_of_a_pass = 0.2;
// A function that fails in most of its callers is broken, wherever they rank it. Their ranks count
// for less as that share grows, and a few imagined passes keep a small run from deciding it.
static const double weight_of_places = 1.3, imagined_passes = 5;

struct claim {
  size_t theory, failure;
  const char *suspect;
  double weight;
  double cost;
};

struct theory {
  double failures, cost_of_places;  // Of those that no theory has taken.
  size_t open_claims;
  double passes;
  size_t last_pass;
  size_t *claims, claim_count;
  double cost;  // For each failure. 0 when it is out of date.
};

struct inquiry {
  struct theory *theories;
  size_t theory_count;
  struct claim *claims;  // Those of a failure are neighbours.
  size_t claim_count;
  struct index by_name;
  struct index stem_of;  // From a function to the theory of its siblings.
  struct index failures_in_family, passes_in_family;
};

// The targets of a family, and the devices of a target, mostly repeat each other. Ten such results
// count as two.
static double weight_of(const struct index *counts, const struct result *result) {
  size_t count = 1;
  index_find(counts, or_empty(result->family), &count);
  return pow((double)count, -0.7);
}

static size_t theory_named(struct inquiry *inquiry, const char *name) {
  size_t position = inquiry->theory_count;
  if (index_find(&inquiry->by_name, name, &position)) return position;
  inquiry->theories = make_room(inquiry->theories, inquiry->theory_count++, sizeof(struct theory));
  inquiry->theories[position] = (struct theory){0};
  index_set(&inquiry->by_name, name, position);
  return position;
}

static size_t theory_of_siblings(struct inquiry *inquiry, const char *function) {
  size_t position;
  if (index_find(&inquiry->stem_of, function, &position)) return position;
  SCOPED_TEXT name = {0};
  text_add(&name, "like ");
  text_add_stem(&name, function);
  position = theory_named(inquiry, name.bytes);
  index_set(&inquiry->stem_of, function, position);
  return position;
}

static void add_claim(struct inquiry *inquiry, struct claim claim) {
  struct theory *theory = (struct theory *)must_have(inquiry->theories) + claim.theory;
  const size_t count = theory->claim_count;
  if (count && inquiry->claims[theory->claims[count - 1]].failure == claim.failure) return;
  theory->claims = make_room(theory->claims, count, sizeof *theory->claims);
  theory->claims[theory->claim_count++] = inquiry->claim_count;
  theory->open_claims++;
  theory->failures += claim.weight;
  theory->cost_of_places += claim.weight * claim.cost;
  inquiry->claims = make_room(inquiry->claims, inquiry->claim_count, sizeof claim);
  inquiry->claims[inquiry->claim_count++] = claim;
}

static void add_failure(struct inquiry *inquiry, struct report *report, size_t position,
                        const struct result *failure, double weight) {
  SCOPED_WORDS suspects = {0};
  rank_suspects(failure, &suspects);
  for (size_t i = 0; i < suspects.count; i++) {
    struct claim claim = {.failure = position,
                          .suspect = report_keep_text(report, suspects.items[i]),
                          .weight = weight,
                          .cost = cost_of_suspect(failure, &suspects, i)};
    claim.theory = theory_named(inquiry, claim.suspect);
    add_claim(inquiry, claim);
    // The siblings of a device function are the others that its family tries.
    claim.theory = is_device_function(claim.suspect)
                       ? theory_named(inquiry, or_empty(failure->family))
                       : theory_of_siblings(inquiry, claim.suspect);
    add_claim(inquiry, claim);
  }
}

static void count_pass(struct inquiry *inquiry, size_t position, size_t pass, double weight) {
  struct theory *theory = &inquiry->theories[position];
  if (theory->last_pass != pass) theory->passes += weight;
  theory->last_pass = pass;
}

static void count_passes(struct inquiry *inquiry, const struct evidence *evidence) {
  for (size_t i = 0; i < evidence->count; i++) {
    const struct result *pass = clean_pass(&evidence->witnesses[i]);
    if (pass) index_count(&inquiry->passes_in_family, or_empty(pass->family));
  }
  for (size_t i = 0; i < evidence->count; i++) {
    const struct result *pass = clean_pass(&evidence->witnesses[i]);
    if (!pass) continue;
    const double weight = weight_of(&inquiry->passes_in_family, pass);
    SCOPED_WORDS calls = {0};
    words_split(&calls, or_empty(pass->calls), ",");
    for (size_t j = 0; j < calls.count; j++) {
      count_pass(inquiry, theory_named(inquiry, calls.items[j]), i + 1, weight);
      count_pass(inquiry, theory_of_siblings(inquiry, calls.items[j]), i + 1, weight);
    }
  }
}

static double cost_for_each_failure(const struct theory *theory) {
  const double failures = theory->failures, passes = weight_of_a_pass * theory->passes;
  const double share = failures / (failures + passes);
  const double surprise = passes > 0 ? -failures * log(share) - passes * log(1 - share) : 0;
  const double sound = theory->passes + imagined_passes;
  const double places = weight_of_places * theory->cost_of_places * sound / (failures + sound);
  return (cost_of_a_bug + places + surprise) / failures;
}

static struct theory *cheapest_theory(struct inquiry *inquiry) {
  struct theory *best = NULL;
  for (size_t i = 0; i < inquiry->theory_count; i++) {
    struct theory *theory = &inquiry->theories[i];
    if (!theory->open_claims) continue;
    if (theory->cost == 0) theory->cost = cost_for_each_failure(theory);
    if (!best || theory->cost < best->cost) best = theory;
  }
  return best;
}

static void withdraw_claims(struct inquiry *inquiry, size_t any) {
  const struct claim *claims = inquiry->claims;
  const size_t failure = claims[any].failure;
  while (any && claims[any - 1].failure == failure) any--;
  for (; any < inquiry->claim_count && claims[any].failure == failure; any++) {
    struct theory *theory = &inquiry->theories[claims[any].theory];
    theory->open_claims--;
    theory->failures -= claims[any].weight;
    theory->cost_of_places -= claims[any].weight * claims[any].cost;
    theory->cost = 0;
  }
}

void choose_culprits(struct report *report, const struct members *failures,
                     const struct evidence *evidence) {
  struct inquiry inquiry = {0};
  for (size_t i = 0; i < failures->count; i++)
    index_count(&inquiry.failures_in_family, or_empty(failures->items[i]->family));
  for (size_t i = 0; i < failures->count; i++) {
    const struct result *failure = failures->items[i];
    add_failure(&inquiry, report, i, failure, weight_of(&inquiry.failures_in_family, failure));
  }
  if (inquiry.claim_count) count_passes(&inquiry, evidence);
  for (const struct theory *theory; (theory = cheapest_theory(&inquiry));) {
    for (size_t i = 0; i < theory->claim_count; i++) {
      const struct claim *claim = &inquiry.claims[theory->claims[i]];
      struct result *failure = failures->items[claim->failure];
      if (failure->culprit) continue;
      failure->culprit = claim->suspect;
      withdraw_claims(&inquiry, theory->claims[i]);
    }
  }
  for (size_t i = 0; i < inquiry.theory_count; i++) free(inquiry.theories[i].claims);
  free(inquiry.theories);
  free(inquiry.claims);
  index_free(&inquiry.by_name);
  index_free(&inquiry.stem_of);
  index_free(&inquiry.failures_in_family);
  index_free(&inquiry.passes_in_family);
}
