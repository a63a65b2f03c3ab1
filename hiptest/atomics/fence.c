#include <limits.h>

#include "hiptest/atomics/cells.h"
#include "hiptest/atomics/fence_kernels.h"

static const char *const SCOPES[] = {[IN_BLOCK] = "block",
                                     [IN_DEVICE] = "device",
                                     [IN_SYSTEM] = "system",
                                     [TO_HOST] = "to_host",
                                     [FROM_HOST] = "from_host"};

// The writer waits a little for each message to be awaited, so that the two really race. The reader
// has some seconds' worth of polls for all the messages together.
enum { WRITER_POLLS = 512, READER_POLLS = 1 << 22 };

static unsigned scaled_polls(ht_test *t, unsigned polls) {
  const double scaled = ht_scale_time(t, polls);
  return scaled < UINT_MAX ? (unsigned)scaled : UINT_MAX;
}

static void tally(ht_test *t, const mailbox *boxes, unsigned count, size_t *outcomes) {
  for (const mailbox *box = boxes; box < boxes + count; box++) {
    for (size_t i = 0; i < MESSAGES; i++) {
      HT_EXPECT(box->outcome[i] < OUTCOME_COUNT, "message %zu has no outcome", i);
      HT_EXPECT(box->flag[i], "message %zu was never sent", i);
      outcomes[box->outcome[i]]++;
    }
  }
}

// When a writer stores data, fences and raises a flag, a reader that sees the flag and fences must
// see the data. Nothing promises that the two run at once, so every other outcome is permitted.
// Source: HIP's C++ language extensions, "Memory fence instructions".
HT_SCENARIO(fence_message_passing) {
  const fence_scope scope = HT_AXIS_ROW(t, "scope", SCOPES) - SCOPES;
  ht_subject(t, "__threadfence%s",
             scope == IN_BLOCK    ? "_block"
             : scope == IN_DEVICE ? ""
                                  : "_system");
  const bool by_atomics = ht_axis_either(t, "access", "atomic", "plain");
  const bool with_host = scope == TO_HOST || scope == FROM_HOST;
  if (with_host && ht_launches_block(t))
    ht_skip(t, "launches block, so the host cannot run beside a kernel");
  const unsigned units = ht_attribute(t, hipDeviceAttributeMultiprocessorCount);
  const unsigned pairs = ht_budget_from(t, 1, (units + 1) / 2, (units + 1) / 2);
  const poll_limits limits = {scaled_polls(t, WRITER_POLLS), scaled_polls(t, READER_POLLS)};
  const unsigned count =
      ht_axis_is(t, "memory", "device") || ht_axis_is(t, "memory", "managed") ? pairs : 1;
  const cell_array cells =
      cells_in_a_row(t, &TYPES[TYPE_UINT], count * sizeof(mailbox) / sizeof(unsigned));
  ht_buffer *boxes = cells.buffer;

  size_t outcomes[OUTCOME_COUNT] = {0};
  for (size_t round = 0; round < ht_budget_from(t, 1, 4, 400); round++) {
    for (mailbox *box = (mailbox *)boxes->model; box < (mailbox *)boxes->model + count; box++) {
      memset(box, 0, sizeof *box);
      memset(box->outcome, 0xff, sizeof box->outcome);
    }
    ht_write_model(boxes);
    HT_OK(launch_messages(cells.view, count, scope, by_atomics, limits, NULL));
    if (with_host) pass_messages_on_host(boxes->host, scope, limits);
    HT_OK(hipStreamSynchronize(NULL));
    tally(t, ht_read_payload(boxes), count, outcomes);
  }

  const char *report = ht_format(
      t, "%zu messages were there at once, %zu came later, %zu never came, %zu were stale",
      outcomes[WAS_THERE], outcomes[CAME_LATER], outcomes[NEVER_CAME], outcomes[WAS_STALE]);
  HT_EXPECT(outcomes[WAS_STALE] == 0, "a flag overtook its data: %s", report);
  if (outcomes[WAS_THERE] + outcomes[CAME_LATER] == 0) ht_skip(t, "nothing to judge: %s", report);
  ht_note(t, "%s", report);
}
