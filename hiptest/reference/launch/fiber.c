// AddressSanitizer is told of each switch. To ThreadSanitizer, a set of fibers is the one host
// thread that runs them: they never overlap, and its own fibers are too large and too few for
// several blocks of 1,024. Every body returns, which keeps its record of calls balanced.
#include "hiptest/reference/launch/fiber.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "hiptest/reference/core/support.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITH_ADDRESS_SANITIZER
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(WITH_ADDRESS_SANITIZER)
#include <sanitizer/common_interface_defs.h>
#define BEFORE_SWITCH __sanitizer_start_switch_fiber
#define AFTER_SWITCH __sanitizer_finish_switch_fiber
#else
#define BEFORE_SWITCH(fake_stack, bottom, size) ((void)(fake_stack))
#define AFTER_SWITCH(fake_stack, bottom, size) ((void)(fake_stack))
#endif

#if defined(__x86_64__) && !defined(PORTABLE_FIBERS)
#define FAST_SWITCH
typedef void *context;  // A stack pointer.
#else
#include <ucontext.h>
typedef ucontext_t context;
#endif

// The odd size spreads the stacks' tops over the cache's sets. A guard page for each would use up
// the process's mappings, so only the first has one, and a canary stands for it in the others.
enum { STACK_BYTES = 128 * 1024 + 320, GUARD_BYTES = 1 << 20 };
static const uint64_t CANARY = 0x57ac4e2d57ac4e2d;

struct fiber {
  context own;
  fiber_set *set;
  void (*body)(fiber *self);
  uint64_t *bottom;
  void *fake_stack;
};

struct fiber_set {
  context host;
  const void *host_bottom;
  size_t host_size;
  char *memory;
  size_t memory_size;
  fiber fibers[];
};

__attribute__((no_sanitize_address)) static context *run_body(fiber *self) {
  AFTER_SWITCH(self->fake_stack, &self->set->host_bottom, &self->set->host_size);
  self->body(self);
  BEFORE_SWITCH(&self->fake_stack, self->set->host_bottom, self->set->host_size);
  return &self->set->host;
}

#ifdef FAST_SWITCH

// swapcontext makes a system call. This saves only the registers that a callee must preserve.
void switch_context(context *from, context *to);
// Calls r13 with r12, and goes to the context that it returns.
void enter_context(void);
__asm__(
    ".pushsection .text\n"
    ".globl switch_context, enter_context\n"
    ".hidden switch_context, enter_context\n"
    ".type switch_context, @function\n"
    ".type enter_context, @function\n"
    "switch_context:\n"
    "  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
    "  mov %rsp, (%rdi)\n"
    ".Lload_context:\n"
    "  mov (%rsi), %rsp\n"
    "  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
    "  ret\n"
    "enter_context:\n"
    "  .cfi_startproc\n"
    "  .cfi_undefined %rip\n"
    "  mov %r12, %rdi\n"
    "  call *%r13\n"
    "  mov %rax, %rsi\n"
    "  jmp .Lload_context\n"
    "  .cfi_endproc\n"
    ".popsection\n");

static void prepare_context(fiber *self) {
  typedef struct {
    uintptr_t r15, r14, r13, r12, rbx, rbp, return_address;
  } saved_registers;
  saved_registers *saved = (saved_registers *)((char *)self->bottom + STACK_BYTES) - 1;
  *saved = (saved_registers){.r13 = (uintptr_t)run_body,
                             .r12 = (uintptr_t)self,
                             .return_address = (uintptr_t)enter_context};
  self->own = saved;
}

#else

static _Thread_local fiber *starting;

static void switch_context(context *from, context *to) {
  if (swapcontext(from, to) != 0) fatal("cannot switch fibers");
}

static void enter_context(void) {
  run_body(starting);
}

static void prepare_context(fiber *self) {
  if (getcontext(&self->own) != 0) fatal("cannot create a fiber");
  self->own.uc_stack = (stack_t){.ss_sp = self->bottom, .ss_size = STACK_BYTES};
  self->own.uc_link = &self->set->host;
  makecontext(&self->own, enter_context, 0);
  starting = self;
}

#endif

fiber_set *fiber_set_create(size_t count) {
  fiber_set *set = new_zeroed(sizeof *set + count * sizeof(fiber));
  set->memory_size = GUARD_BYTES + count * STACK_BYTES;
  set->memory = mmap(NULL, set->memory_size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (set->memory == MAP_FAILED || mprotect(set->memory, GUARD_BYTES, PROT_NONE) != 0) {
    fatal("cannot map the stacks for a block");
  }
  // Huge pages would make the unused part of each stack resident.
  madvise(set->memory, set->memory_size, MADV_NOHUGEPAGE);
  return set;
}

void fiber_set_destroy(fiber_set *set) {
  munmap(set->memory, set->memory_size);
  free(set);
}

void fiber_start(fiber_set *set, size_t index, void (*body)(fiber *self)) {
  fiber *self = &set->fibers[index];
  self->set = set;
  self->body = body;
  self->bottom = (uint64_t *)(set->memory + GUARD_BYTES + index * STACK_BYTES);
  *self->bottom = CANARY;
  prepare_context(self);
  fiber_resume(self);
}

void fiber_resume(fiber *suspended) {
  void *fake_stack = NULL;
  BEFORE_SWITCH(&fake_stack, suspended->bottom, STACK_BYTES);
  switch_context(&suspended->set->host, &suspended->own);
  AFTER_SWITCH(fake_stack, NULL, NULL);
  if (*suspended->bottom != CANARY) fatal("a kernel overflowed its stack");
}

void fiber_suspend(fiber *self) {
  BEFORE_SWITCH(&self->fake_stack, self->set->host_bottom, self->set->host_size);
  switch_context(&self->own, &self->set->host);
  AFTER_SWITCH(self->fake_stack, NULL, NULL);
}
