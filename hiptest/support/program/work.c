// Fills, copies, kernels and host functions, in a stream and in the model.
#include <unistd.h>

#include "hiptest/support/program/machine.h"

// Calls the function in stream `on`, or its synchronous form.
#define TRANSFER(function, async, format, text_arguments, ...)                           \
  (it->is_sync ? CALL(function(__VA_ARGS__), #function "(" format ")", text_arguments)   \
               : CALL(async(__VA_ARGS__, m->world->s[on]), #async "(" format ", s[%d])", \
                      text_arguments, on))

static void transfer(machine *m, const step *it, int on) {
  const region dst = it->dst, src = it->src;
  const size_t width = it->width, height = it->height;
  const int value = (int)it->value;
  if (it->fills_words) {
    TRANSFER(hipMemsetD32, hipMemsetD32Async, "(hipDeviceptr_t)(b[%d] + %zu), %d, %zu",
             LIST(AT_TEXT(dst), value, width / 4), (hipDeviceptr_t)AT(dst), value, width / 4);
  } else if (it->kind == STEP_FILL && height == 1) {
    TRANSFER(hipMemset, hipMemsetAsync, "b[%d] + %zu, %d, %zu", LIST(AT_TEXT(dst), value, width),
             AT(dst), value, width);
  } else if (it->kind == STEP_FILL) {
    TRANSFER(hipMemset2D, hipMemset2DAsync, "b[%d] + %zu, %zu, %d, %zu, %zu",
             LIST(AT_TEXT(dst), dst.pitch, value, width, height), AT(dst), dst.pitch, value, width,
             height);
  } else if (height == 1) {
    TRANSFER(hipMemcpy, hipMemcpyAsync, "b[%d] + %zu, b[%d] + %zu, %zu, hipMemcpyDefault",
             LIST(AT_TEXT(dst), AT_TEXT(src), width), AT(dst), AT(src), width, hipMemcpyDefault);
  } else {
    TRANSFER(hipMemcpy2D, hipMemcpy2DAsync,
             "b[%d] + %zu, %zu, b[%d] + %zu, %zu, %zu, %zu, hipMemcpyDefault",
             LIST(AT_TEXT(dst), dst.pitch, AT_TEXT(src), src.pitch, width, height), AT(dst),
             dst.pitch, AT(src), src.pitch, width, height, hipMemcpyDefault);
  }
}

static void mix(unsigned char *to, const unsigned char *from, size_t size, unsigned value) {
  for (size_t i = 0; i < size; i++) to[i] = 5 * to[i] + from[i] + value;
}

void do_job_on_host(void *argument) {
  const job *it = argument;
  if (it->delay) usleep(it->delay / 4);
  mix(it->to, it->from, it->size, it->value);
}

// One job in four is slow, so that work which overtakes it shows.
int plan_job(machine *m, const step *owner, const step *work) {
  const int i = (int)(owner - m->world->source->steps);
  const unsigned delay = work->value % 4 == 3 ? 1000 : 0;
  write_line(m, "plan(%d, b[%d] + %zu, b[%d] + %zu, %zu, %u, %u)", i, AT_TEXT(work->dst),
             AT_TEXT(work->src), work->width, work->value, delay);
  m->world->jobs[i] = (job){AT(work->dst), AT(work->src), work->width, work->value, delay};
  return i;
}

void issue(machine *m, const step *it, int on) {
  world *w = m->world;
  if (it->kind == STEP_KERNEL) {
    const int i = plan_job(m, it, it);
    const dim3 grid = {JOB_BLOCKS, 1, 1}, block = {JOB_THREADS, 1, 1};
    void *argument = &w->jobs[i];
    CALL(hipLaunchKernel(w->source->kernel, grid, block, &argument, 0, w->s[on]),
         "hipLaunchKernel((void *)kernel, %d, %d, &arguments[%d], 0, s[%d])", JOB_BLOCKS,
         JOB_THREADS, i, on);
  } else if (it->kind == STEP_HOST_FUNCTION) {
    const int i = plan_job(m, it, it);
    CALL(hipLaunchHostFunc(w->s[on], do_job_on_host, &w->jobs[i]),
         "hipLaunchHostFunc(s[%d], host, &jobs[%d])", on, i);
  } else {
    transfer(m, it, on);
  }
}

static ht_box box_in_model(const machine *m, ht_buffer *view, region where, const step *it) {
  *view = (ht_buffer){.model = m->world->model[where.buffer], .pitch = where.pitch};
  return (ht_box){view, where.offset, 0, 0, it->width, it->height, 1};
}

void apply_to_model(machine *m, const step *it) {
  ht_buffer dst, src;
  if (it->kind == STEP_COPY) {
    write_line(m, "copy(model[%d] + %zu, %zu, model[%d] + %zu, %zu, %zu, %zu)", AT_TEXT(it->dst),
               it->dst.pitch, AT_TEXT(it->src), it->src.pitch, it->width, it->height);
    ht_model_copy(box_in_model(m, &dst, it->dst, it), box_in_model(m, &src, it->src, it));
  } else if (it->kind != STEP_FILL) {
    unsigned char *const *model = m->world->model;
    write_line(m, "mix(model[%d] + %zu, model[%d] + %zu, %zu, %u)", AT_TEXT(it->dst),
               AT_TEXT(it->src), it->width, it->value);
    mix(model[it->dst.buffer] + it->dst.offset, model[it->src.buffer] + it->src.offset, it->width,
        it->value);
  } else {
    const uint32_t word = it->fills_words ? it->value : it->value * 0x01010101U;
    write_line(m, "fill(model[%d] + %zu, %zu, %#xu, %zu, %zu)", AT_TEXT(it->dst), it->dst.pitch,
               word, it->width, it->height);
    ht_model_fill_elements(box_in_model(m, &dst, it->dst, it), word, 4);
  }
}
