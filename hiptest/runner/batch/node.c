#include "hiptest/runner/batch/node.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/supervisor/variables.h"

// AMD's runtime also takes CUDA's variable, where its own is not set.
static const char *visibility_variable(const struct setup *setup) {
  const bool takes_cudas =
      strcmp(setup->backend, "nvidia") == 0 ||
      (!setup_is_reference(setup) && !*or_empty(getenv("HIP_VISIBLE_DEVICES")) &&
       *or_empty(getenv("CUDA_VISIBLE_DEVICES")));
  return takes_cudas ? "CUDA_VISIBLE_DEVICES" : "HIP_VISIBLE_DEVICES";
}

// A scheduler may have set the variable already, and with UUIDs.
static void add_entry(struct text *value, const char *variable, int device) {
  SCOPED_WORDS visible = {0};
  words_split(&visible, or_empty(getenv(variable)), ", ");
  if (value->length) text_add(value, ",");
  if ((size_t)device < visible.count) {
    text_add(value, "%s", visible.items[device]);
  } else {
    text_add(value, "%d", device);
  }
}

// Returns the variable's name.
static const char *describe_seat(const struct node *node, struct seat seat, struct text *value) {
  const char *variable = visibility_variable(&node->testbed->manifest.setup);
  add_entry(value, variable, seat.device);
  if (seat.partner != seat.device) add_entry(value, variable, seat.partner);
  return variable;
}

struct seat node_pair(const struct node *node, int device) {
  const int count = node->testbed->probe.environment.device_count;
  for (int step = 1; step < count; step++) {
    const int partner = (device + step) % count;
    if (!node->unexpected[partner]) return (struct seat){device, partner};
  }
  // A device that is sound so far would fail for its partner. Alone, its target skips.
  return (struct seat){device, node->unexpected[device] ? (device + 1) % count : device};
}

struct pool *node_pool(struct node *node, struct seat seat) {
  struct testbed *testbed = node->testbed;
  const int count = testbed->probe.environment.device_count;
  struct pool **pool = &node->pools[seat.device][seat.partner];
  if (count == 1) return *pool = testbed->pool;
  if (*pool) return *pool;
  SCOPED_WORDS variables = {0};
  SCOPED_TEXT value = {0};
  variables_inherit(&variables);
  const char *variable = describe_seat(node, seat, &value);
  variable_set(&variables, variable, text_string(&value));
  *pool = pool_open(&testbed->supervisor, &testbed->manifest.setup, &variables,
                    (int)testbed->options->jobs);
  pool_share_cores(*pool, count);
  return *pool;
}

void node_locate(const struct node *node, struct seat seat, struct attempt *attempt) {
  attempt->device = seat.device;
  const struct probe *probe = pool_known_probe(node->pools[seat.device][seat.partner]);
  const char *due = node->testbed->probe.environment.devices[seat.device].bus_id;
  if (!probe || strcmp(probe->environment.devices[0].bus_id, due) == 0) return;
  SCOPED_TEXT value = {0};
  const char *variable = describe_seat(node, seat, &value);
  attempt->status = STATUS_NOT_RUN;
  text_truncate(&attempt->message, 0);
  text_add(&attempt->message, "with %s=", variable);
  text_add_printable(&attempt->message, text_string(&value), SIZE_MAX);
  text_add(&attempt->message, " the runtime shows the device on bus %s, and not that on %s",
           probe->environment.devices[0].bus_id, due);
}

char *node_command(const struct node *node, struct seat seat, char *command) {
  SCOPED_TEXT value = {0};
  SCOPED_TEXT setting = {0};
  const char *variable = describe_seat(node, seat, &value);
  text_add(&setting, "%s=%s", variable, text_string(&value));
  struct text line = {0};
  text_add(&line, "env");
  text_add_argument(&line, setting.bytes);
  text_add(&line, " %s", command);
  free(command);
  return text_take(&line);
}

void text_add_device(struct text *text, const struct testbed *testbed, int device) {
  text_add(text, "device %d (bus %s)", device, testbed->probe.environment.devices[device].bus_id);
}
