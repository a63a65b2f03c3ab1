#include "hiptest/support/program/program.h"

#include "hiptest/common/noise.h"

typedef struct {
  uint64_t seed, draws;
} dice;

static size_t below(dice *random, size_t limit) {
  return ht_noise(random->seed, random->draws++) % limit;
}

// From 1 to the limit, and as likely to be near 10 as near 10,000.
static size_t length_up_to(dice *random, size_t limit) {
  const size_t scale = (size_t)2 << below(random, 17);
  return 1 + below(random, scale < limit ? scale : limit);
}

static region place(dice *random, const program *in, int buffer, const step *box) {
  const size_t size = in->sizes[buffer];
  const size_t pitch = box->width + length_up_to(random, size / box->height - box->width + 1) - 1;
  const size_t room = size - pitch * box->height;
  const size_t offsets[] = {0, room, below(random, room + 1), below(random, room + 1)};
  const size_t offset = offsets[below(random, 4)];
  return (region){buffer, box->fills_words ? offset / 4 * 4 : offset, pitch};
}

static const struct {
  step_kind kind;
  unsigned weight, needs;
} KINDS[] = {
    {STEP_FILL, 5, 0},
    {STEP_COPY, 7, 0},
    {STEP_KERNEL, 8, WITH_KERNELS},
    {STEP_HOST_FUNCTION, 4, WITH_HOST_FUNCTIONS},
    // The rest are not work.
    {STEP_STALL, 1, 0},
    {STEP_CHECK, 2, 0},
    {STEP_FREE, 1, 0},
    {STEP_FREE, 3, WITH_POOLS},
    {STEP_TRIM, 1, WITH_POOLS},
    {STEP_RECORD, 6, WITH_EVENTS},
    {STEP_WAIT, 8, WITH_EVENTS},
    {STEP_HOST_WAIT, 1, WITH_EVENTS},
    {STEP_LAUNCH, 12, WITH_GRAPHS},
    {STEP_CHANGE_GRAPH, 3, WITH_GRAPHS},
    {STEP_CHANGE_EXECUTABLE, 8, WITH_CHANGES},
    {STEP_CHANGE_GRAPH, 5, WITH_UPDATES},
    {STEP_UPDATE, 6, WITH_UPDATES},
    {STEP_TOGGLE, 8, WITH_DISABLING},
};

static step_kind random_kind(dice *random, unsigned features, bool must_be_work) {
  for (;;) {
    const size_t row = below(random, sizeof KINDS / sizeof *KINDS);
    const step it = {.kind = KINDS[row].kind};
    if (KINDS[row].needs & ~features || (must_be_work && !step_is_work(&it))) continue;
    if (below(random, 12) < KINDS[row].weight) return it.kind;
  }
}

// Threads mostly keep to a pair of buffers each, or they would only take turns.
static void pick_buffers(dice *random, step *it, int threads) {
  int dst = (int)below(random, BUFFERS);
  int src = (dst + 1 + (int)below(random, BUFFERS - 1)) % BUFFERS;
  if (it->kind == STEP_HOST_FUNCTION) {
    dst = dst % 2 ? 1 : 4;  // The pinned ones.
    src = 5 - dst;
  } else if (threads > 1 && below(random, 4)) {
    dst = 2 * it->thread + dst % 2;
    src = dst ^ 1;
  }
  it->dst.buffer = dst;
  it->src.buffer = src;
}

static step random_step(dice *random, const program *in, program_style style, bool is_node) {
  enum { LONGEST_JOB = 4096 };
  step next = {.kind = random_kind(random, style.features, is_node),
               .is_node = is_node,
               .thread = (int)below(random, style.threads)};
  pick_buffers(random, &next, style.threads);
  const int dst = next.dst.buffer, src = next.src.buffer;
  const bool is_job = next.kind == STEP_KERNEL || next.kind == STEP_HOST_FUNCTION;
  size_t room = in->sizes[dst] < in->sizes[src] ? in->sizes[dst] : in->sizes[src];
  if (is_job && room > LONGEST_JOB) room = LONGEST_JOB;
  next.height = is_job || is_node || below(random, 2) ? 1 : 2 + below(random, 15);
  next.width = length_up_to(random, room / next.height);
  next.fills_words =
      next.kind == STEP_FILL && next.height == 1 && next.width >= 4 && below(random, 2);
  if (next.fills_words) next.width -= next.width % 4;
  next.dst = place(random, in, dst, &next);
  next.src = place(random, in, src, &next);
  const bool is_byte = step_is_work(&next) && !next.fills_words;
  next.value = below(random, 8) ? below(random, is_byte ? 256 : UINT32_MAX) : 0;
  next.is_sync = !is_job && below(random, 8) == 0;
  next.stream = (int)below(random, style.streams);
  next.event = (int)below(random, EVENTS);
  next.graph = (int)below(random, GRAPHS);
  return next;
}

static home home_of(int buffer, unsigned features) {
  if (buffer % 3 == 1) return features & WITH_PINNED_MEMORY ? IN_PINNED : IN_DEVICE;
  if (!(features & WITH_POOLS)) return IN_DEVICE;
  return buffer % 3 ? IN_OWN_POOL : IN_DEFAULT_POOL;
}

void program_generate(program *out, uint64_t seed, size_t steps, program_style style) {
  dice random = {seed, 0};
  *out = (program){.count = steps < MAX_STEPS ? steps : MAX_STEPS,
                   .kernel = style.kernel,
                   .relies_on_implied_order = style.features & WITH_EVENTS,
                   .relies_on_null_stream = style.features & WITH_NULL_STREAM_ORDER,
                   .frees_in_flight = style.features & WITH_FREES_IN_FLIGHT};
  for (int i = 0; i < BUFFERS; i++) {
    out->sizes[i] = 256 + below(&random, (size_t)(MAX_BUFFER_SIZE - 256) >> (BUFFERS - 1 - i));
    out->homes[i] = home_of(i, style.features);
  }
  int launches = 0;
  for (size_t i = 0; i < out->count; i++) {
    if (style.features & WITH_CAPTURES && below(&random, 4) == 0) launches = (int)below(&random, 3);
    // Nodes come in bursts, because each new one ends the life of an executable graph.
    const bool is_node = style.features & WITH_GRAPHS && i % 50 < 10;
    step *next = &out->steps[i];
    *next = random_step(&random, out, style, is_node);
    if (step_is_work(next) && !is_node) next->launches = launches;
    if (next->launches) next->is_sync = false;
  }
}

// A node keeps its buffers, and so its dependencies. CUDA may refuse another width for a fill.
step program_vary_node(const program *in, step node, uint32_t seed) {
  dice random = {seed, 0};
  if (node.kind != STEP_FILL) node.width -= below(&random, (node.width + 1) / 2);
  node.dst = place(&random, in, node.dst.buffer, &node);
  node.src = place(&random, in, node.src.buffer, &node);
  node.value = below(&random, node.fills_words ? UINT32_MAX : 256);
  return node;
}
