#include "hiptest/endurance/kit/trip.h"

static char *host_byte(const canvas *c, size_t offset) {
  return (char *)c->store->buffer->host + offset;
}

static hipError_t copy_as_peer(const ht_operation *op, ht_target to) {
  const ht_store *dst = op->dst.store, *src = op->src.store;
  return HT_CALL_OR_QUEUE(to, hipMemcpyPeer, hipMemcpyPeerAsync,
                          (char *)dst->buffer->ptr + ht_side_begin(op->dst), dst->device,
                          (char *)src->buffer->ptr + ht_side_begin(op->src), src->device,
                          op->extent.width);
}

const ht_form PEER_COPY = {"peer", copy_as_peer, .dimensions = 1};

static hipGraphExec_t as_graph(ht_test *t, const trip *it, const ht_operation *op) {
  hipGraph_t graph = NULL;
  if (it->how == CAPTURED) {
    HT_OK(hipStreamBeginCapture(it->stream, hipStreamCaptureModeGlobal));
    ht_issue(t, it->form, op, (ht_target){HT_QUEUE, .stream = it->stream});
    HT_OK(hipStreamEndCapture(it->stream, &graph));
  } else {
    HT_OK(hipGraphCreate(&graph, 0));
    ht_issue(t, it->form, op,
             (ht_target){HT_ADD_NODE, .graph = graph, .node = &(hipGraphNode_t){0}});
  }
  hipGraphExec_t executable = NULL;
  HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  HT_OK(hipGraphDestroy(graph));
  return executable;
}

// Whether the call has finished with the host's memory when it returns, as support/route.c has it.
static bool releases(const trip *it, const canvas *c) {
  if (!c || !ht_is_on_host(c->store) || it->how >= CAPTURED) return false;
  return it->how == CALLED || it->form->waits_for_its_stream ||
         (it->form->releases_pageable && ht_is_pageable(c->store));
}

// A chunk that jumps the queue is dented afterwards, and one that is late is missing.
void transfer(ht_test *t, const trip *it, const ht_operation *op, bool is_held) {
  ht_name_subcase(t, op);
  canvas_prepare_for(t, op, it->to, it->from);
  const picture expected = picture_of(op, it->to, it->from);
  hipGraphExec_t executable = it->how >= CAPTURED ? as_graph(t, it, op) : NULL;
  if (is_held && !ht_is_pageable(it->to->store)) {
    ht_gate_hold(t, it->stream, 1);
    HT_SETUP(launch_dent(it->to->store->buffer->ptr, &expected, it->stream));
  }
  if (executable) {
    HT_OK(hipGraphLaunch(executable, it->stream));
  } else {
    ht_issue(t, it->form, op,
             (ht_target){it->how == CALLED ? HT_CALL : HT_QUEUE, .stream = it->stream});
  }
  const size_t last = ht_side_end(op->dst, op->extent) - 1;
  const size_t last_read = it->from ? ht_side_end(op->src, op->extent) - 1 : 0;
  if (it->from && releases(it, it->to)) {
    const uint8_t *byte = (uint8_t *)host_byte(it->to, last);
    ht_expect_holds(HT_HERE, "the call has returned, and its last byte", byte, 1, *byte,
                    (uint8_t)eight_bytes_at(expected.source, last_read));
  }
  if (releases(it, it->from)) *host_byte(it->from, last_read) ^= 1;
  canvas_expect(t, it->to, &expected, it->stream);
  if (releases(it, it->from)) *host_byte(it->from, last_read) ^= 1;
  if (executable) HT_OK(hipGraphExecDestroy(executable));
}

// An exact power of two starts at the allocator's own pointer, and a box of it has no padding.
// Beside every second power, and halfway, the offset is an odd number of elements for every seed.
ht_side side_for(ht_test *t, const trip *it, canvas *c, hipExtent box, rung at) {
  const size_t element = it->form->element_size ? it->form->element_size : 1;
  if (at.side == 0) return (ht_side){c->store, 0, box.width, box.height, {0}};
  const bool is_odd = at.is_halfway || __builtin_ctzll(at.power) % 2;
  const size_t offset =
      !is_odd && ht_random(t) % 2 ? 256 : (ht_random(t) % 256 / element | is_odd) * element;
  const size_t step = it->form->needs_allocator_pitch ? 512 : c == it->to ? 16 : 32;
  return (ht_side){c->store,
                   it->form->needs_allocator_pitch ? 0 : offset,
                   (box.width / step + 1) * step,
                   box.height + (box.height >= 16),
                   {0}};
}

ht_operation operation_at(ht_test *t, const trip *it, rung at, size_t turn) {
  // These want the pitch of an allocator, which would make the padding of a narrow box huge.
  const size_t shape = it->form->needs_allocator_pitch ? 2 : turn;
  hipExtent box = box_at(t, at, it->form->dimensions, shape);
  if (it->from) {
    const ht_side dst = side_for(t, it, it->to, box, at), src = side_for(t, it, it->from, box, at);
    return ht_copy_of(dst, src, box, it->form->directions == HT_STATED_DIRECTION ? 0 : turn);
  }
  const size_t element = it->form->element_size;
  // An odd number of elements leaves a remainder however many are filled at once.
  box.width = (box.width / element | (at.side != 0)) * element;
  return (ht_operation){side_for(t, it, it->to, box, at), .extent = box,
                        .value = (uint32_t)ht_random(t), .element_size = element};
}

void name_trip(ht_test *t, const trip *it) {
  static const char *const WAYS[] = {"called", "queued", "captured", "as a node"};
  ht_variant(t, "%s, %s, %s", it->form->name, WAYS[__builtin_ctz(it->how)],
             !it->from                                    ? "a fill"
             : it->to->store->buffer->memory != HT_DEVICE ? "from the device"
                                                          : "to the device");
}

void climb_with(ht_test *t, const trip *it, reach up_to, size_t turn) {
  name_trip(t, it);
  for (rung at = {0}; climb(up_to, &at);) {
    // A power's rungs take its shapes in turn, and the next power starts with the next shape.
    const size_t shape = turn + __builtin_ctzll(up_to.top / at.power) + (size_t)(1 - at.side);
    const bool is_highest = at.power == up_to.top && at.side > 0;
    const ht_operation op = operation_at(t, it, at, is_highest ? 0 : shape);
    transfer(t, it, &op, is_highest || (at.side > 0 && __builtin_ctzll(at.power) % 4 == 2));
  }
  // The highest rung is long on every side. What a thin ladder leaves out is tried once, lower
  // down: an exact power, and each of the other shapes.
  const bool is_local =
      !ht_is_on_host(it->to->store) && !ht_is_on_host(it->from ? it->from->store : NULL);
  const size_t middle = is_local ? 16 * MIB : 4 * MIB;
  const size_t shapes = it->form->dimensions == 1 || it->form->needs_allocator_pitch
                            ? 1
                            : (size_t)it->form->dimensions + 1;
  for (size_t shape = 0; shape < shapes && up_to.dense < middle && middle <= up_to.top; shape++) {
    const ht_operation op = operation_at(t, it, (rung){middle, .side = shape > 0}, shape);
    transfer(t, it, &op, false);
  }
}
