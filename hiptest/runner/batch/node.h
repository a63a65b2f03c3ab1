// The pools of --each-device. A worker sees only the devices that it is to test, so that neither it
// nor a process that it starts can be failed by another.
#ifndef HIPTEST_RUNNER_BATCH_NODE_H_
#define HIPTEST_RUNNER_BATCH_NODE_H_

#include "hiptest/runner/testbed/testbed.h"

// The devices of one pool: the one under test, and then its partner, or itself again.
struct seat {
  int device, partner;
};

// Set `testbed`, and leave the rest zeroed.
struct node {
  struct testbed *testbed;
  struct pool *pools[HT_MAX_DEVICES][HT_MAX_DEVICES];
  size_t unexpected[HT_MAX_DEVICES];
};

// The partner is the next device with no unexpected result so far, so that a bad one is not taken
// for its neighbour's fault.
struct seat node_pair(const struct node *node, int device);
struct pool *node_pool(struct node *node, struct seat seat);
// Names the device as the run does. An attempt becomes not-run if its worker saw another one.
void node_locate(const struct node *node, struct seat seat, struct attempt *attempt);
// Puts before the command what shows it only these devices. Takes the command.
char *node_command(const struct node *node, struct seat seat, char *command);
// Adds such as "device 2 (bus 0000:03:00.0)".
void text_add_device(struct text *text, const struct testbed *testbed, int device);

#endif  // HIPTEST_RUNNER_BATCH_NODE_H_
