#include "hiptest/common/journal/snapshot.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "hiptest/common/journal/code.h"
#include "hiptest/common/journal/job.h"

enum {
  FIRST_ADDRESS = 4096,
  LARGEST_FILE = 1 << 20,
  QUICK_ELEMENTS = 8,
  QUICK_TEXT = 80,
  TEXT_PIECE = 64,
  GUESSED_ARGUMENTS = 4
};

typedef struct {
  ht_entry *entry;
  size_t room;
  bool is_thorough;
} snapshot;

// A pointer in a blob, and the structure that it is a member of.
typedef struct {
  const ht_blob *blob;
  uint16_t blob_index;
  uint32_t place;
  const char *name;
  ht_type_id type;
  ht_type_id holder;
  uint32_t holder_place;
} pointer;

bool ht_try_to_read(void *to, uint64_t address, size_t size) {
  const struct iovec local = {to, size}, remote = {(void *)(uintptr_t)address, size};
  return process_vm_readv(getpid(), &local, 1, &remote, 1, 0) == (ssize_t)size;
}

HT_UNWATCHED void ht_copy_unwatched(void *to, const void *from, size_t size) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(__clang__)
  for (size_t i = 0; i < size; i++) ((volatile char *)to)[i] = ((const volatile char *)from)[i];
#else
  memcpy(to, from, size);
#endif
}

static bool copy_in(const snapshot *shot, void *to, uint64_t address, size_t size) {
  if (shot->is_thorough) return ht_try_to_read(to, address, size);
  ht_copy_unwatched(to, (const void *)(uintptr_t)address, size);
  return true;
}

static uint64_t word_at(const ht_blob *blob, size_t place) {
  uint64_t word;
  memcpy(&word, ht_blob_after(blob) + place, sizeof word);
  return word;
}

static ht_blob *add_blob(const snapshot *shot, ht_blob wanted) {
  ht_entry *entry = shot->entry;
  const size_t element = ht_shape_of(wanted.type)->size, copies = 1 + wanted.is_writable;
  const size_t taken = entry->length + sizeof wanted + 16;
  if (wanted.address < FIRST_ADDRESS || !element || taken + copies * element > shot->room ||
      entry->blob_count == UINT16_MAX) {
    return NULL;
  }
  size_t most = (shot->room - taken) / copies / element;
  const size_t quick = element == 1 ? QUICK_TEXT : QUICK_ELEMENTS;
  if (!shot->is_thorough && most > quick) most = quick;
  wanted.is_cut = wanted.count > most;
  if (wanted.is_cut) wanted.count = most;
  wanted.size = element * (wanted.count ? wanted.count : 1);
  ht_blob *blob = (ht_blob *)((char *)entry + entry->length);
  *blob = wanted;
  if (!copy_in(shot, ht_blob_before(blob), blob->address, blob->size)) return NULL;
  if (blob->is_writable) memcpy(ht_blob_after(blob), ht_blob_before(blob), blob->size);
  entry->length = (char *)ht_next_blob(blob) - (char *)entry;
  entry->blob_count++;
  return blob;
}

static ht_blob target_of(const pointer *from, ht_type_id type, uint64_t count, bool is_writable) {
  return (ht_blob){.address = word_at(from->blob, from->place),
                   .count = count < UINT32_MAX ? count : UINT32_MAX,
                   .place = from->place,
                   .parent = from->blob_index,
                   .type = type,
                   .is_writable = is_writable};
}

static void add_text(const snapshot *shot, ht_blob wanted) {
  if (wanted.address < FIRST_ADDRESS) return;
  const size_t most = shot->is_thorough ? shot->room : QUICK_TEXT + 1;
  // A piece never crosses a page, so all of it can be read if its first byte can.
  char piece[TEXT_PIECE];
  for (bool has_ended = false; !has_ended && wanted.count < most;) {
    const uint64_t address = wanted.address + wanted.count;
    const size_t size = sizeof piece - address % sizeof piece;
    if (!copy_in(shot, piece, address, size)) break;
    const size_t length = strnlen(piece, size);
    has_ended = length < size;
    wanted.count += length + has_ended;
  }
  wanted.type = ht_plain_type(HT_PLAIN_CHARACTER);
  if (wanted.count) add_blob(shot, wanted);
}

// The value of a member beside the pointer, or of what that member points to.
static bool read_sibling(const snapshot *shot, const pointer *from, const char *names,
                         uint64_t *value) {
  const ht_member *member = ht_member_named(from->holder, names);
  if (!member) return false;
  *value =
      ht_read_number(member->type, ht_blob_before(from->blob) + from->holder_place + member->value);
  const ht_shape *shape = ht_shape_of(member->type);
  if (shape->kind != HT_TYPE_POINTER || ht_shape_of(shape->target)->size != sizeof *value)
    return true;
  return *value >= FIRST_ADDRESS && copy_in(shot, value, *value, sizeof *value);
}

// The lists of functions name an array's length after the array. Returns false for a single value.
static bool find_length(const snapshot *shot, const pointer *from, uint64_t *length) {
  static const char *const LENGTHS[][2] = {
      {"after|edges", "after_count"},
      {"attributes|firsts", "attribute_count"},
      {"jit_options|jit_values", "jit_count"},
      {"headers|header_names", "header_count"},
      {"kernels", "room"},
      {"mask", "words"},
      {"attrs", "numAttrs"},
      {"from|to|nodes|dsts|srcs|sizes|copies|list|operations|launches|devices|semaphores|values|"
       "value_sizes|attributes|options|parts|resources|paramArray",
       "count|option_count"},
  };
  for (size_t i = 0; i < sizeof LENGTHS / sizeof *LENGTHS; i++) {
    if (ht_text_is(from->name, LENGTHS[i][0]) && read_sibling(shot, from, LENGTHS[i][1], length))
      return true;
  }
  *length = 4;
  return strcmp(from->name, "color") == 0;
}

// For bytes of no known type. Words of 8 bytes may be pointers.
static void add_bytes(const snapshot *shot, const pointer *from, uint64_t size, bool is_writable) {
  const ht_plain unit = size % 8 == 0   ? HT_PLAIN_WIDE
                        : size % 4 == 0 ? HT_PLAIN_WORD
                        : size == 2     ? HT_PLAIN_HALF
                                        : HT_PLAIN_BYTE;
  const ht_type_id type = ht_plain_type(unit);
  const uint64_t count = size / ht_shape_of(type)->size;
  if (count) add_blob(shot, target_of(from, type, count == 1 ? 0 : count, is_writable));
}

static pointer element_of(const ht_blob *list, uint16_t list_index, size_t index) {
  return (pointer){.blob = list, .blob_index = list_index, .place = index * sizeof(void *)};
}

static void add_kernel_arguments(const snapshot *shot, const pointer *from) {
  uint64_t kernel = 0;
  read_sibling(shot, from, "kernel|func|function", &kernel);
  const unsigned short *sizes = ht_parameter_sizes(kernel, shot->is_thorough);
  size_t count = 0;
  while (sizes && sizes[count]) count++;
  // What is not known gets a guess. An argument too many does no harm.
  if (!sizes && shot->is_thorough) count = GUESSED_ARGUMENTS;
  const uint16_t index = shot->entry->blob_count;
  const ht_type_id address = ht_plain_type(HT_PLAIN_ADDRESS);
  const ht_blob *list = count ? add_blob(shot, target_of(from, address, count, false)) : NULL;
  for (size_t i = 0; list && i < list->count; i++) {
    const pointer argument = element_of(list, index, i);
    add_bytes(shot, &argument, sizes ? sizes[i] : sizeof(uint64_t), false);
  }
}

// The list is a tag and the arguments' bytes, a tag and their size, and an end.
static void add_packed_arguments(const snapshot *shot, const pointer *from) {
  const uint16_t index = shot->entry->blob_count;
  const ht_blob *list = add_blob(shot, target_of(from, ht_plain_type(HT_PLAIN_ADDRESS), 5, false));
  if (!list) return;
  const bool are_bytes_first = word_at(list, 0) == 1;
  const pointer bytes = element_of(list, index, are_bytes_first ? 1 : 3);
  const pointer size = element_of(list, index, are_bytes_first ? 3 : 1);
  const ht_blob *told = add_blob(shot, target_of(&size, ht_plain_type(HT_PLAIN_WIDE), 0, false));
  if (told) add_bytes(shot, &bytes, word_at(told, 0), false);
}

static void follow_untyped(const snapshot *shot, const pointer *from, bool is_const) {
  const ht_function function = shot->entry->function;
  uint64_t size = sizeof(uint64_t);
  if (strcmp(from->name, "value") == 0) {
    read_sibling(shot, from, "value_size", &size);
    add_bytes(shot, from, size, !is_const);
  } else if (function == HT_FUNCTION_hipSetupArgument) {
    if (read_sibling(shot, from, "size", &size)) add_bytes(shot, from, size, false);
  } else if (function == HT_FUNCTION_hipGraphMemFreeNodeGetParams) {
    add_bytes(shot, from, size, true);
  } else if (function == HT_FUNCTION_hipMemGetHandleForAddressRange ||
             function == HT_FUNCTION_hipMemExportToShareableHandle ||
             function == HT_FUNCTION_hipMemPoolExportToShareableHandle) {
    if (from->place == 0) add_bytes(shot, from, sizeof(int), true);
  }
}

// Each element of `values` leads to the place for one answer.
static void add_answers(const snapshot *shot, const pointer *from, const ht_blob *list,
                        uint16_t index) {
  const ht_member *sizes = ht_member_named(from->holder, "value_sizes");
  for (size_t i = 0; i < list->count; i++) {
    uint64_t size = sizeof(uint64_t);
    if (sizes)
      ht_try_to_read(&size, word_at(from->blob, sizes->value) + i * sizeof size, sizeof size);
    const pointer answer = element_of(list, index, i);
    add_bytes(shot, &answer, size, true);
  }
}

static void follow_text(const snapshot *shot, const pointer *from, const ht_shape *target) {
  uint64_t room;
  if (target->is_const) {
    add_text(shot, target_of(from, 0, 0, false));
  } else if (read_sibling(shot, from, "size|log_size", &room) && (int64_t)room > 0) {
    // A recording has one byte more, which shows an overrun.
    add_blob(shot,
             target_of(from, ht_plain_type(HT_PLAIN_CHARACTER), room + shot->is_thorough, true));
  }
}

static void search(const snapshot *shot, pointer at);

static void follow(const snapshot *shot, const pointer *from) {
  const ht_type_id type = ht_shape_of(from->type)->target;
  const ht_shape *target = ht_shape_of(type);
  const ht_function function = shot->entry->function;
  if (word_at(from->blob, from->place) < FIRST_ADDRESS) return;
  // This one has the type of a pointer to an address, and is the address.
  if (function == HT_FUNCTION_hipStreamAttachMemAsync) return;
  if (target->kind == HT_TYPE_VOID) {
    if (!from->blob_index) follow_untyped(shot, from, target->is_const);
    return;
  }
  if (target->kind == HT_TYPE_CHARACTER) {
    follow_text(shot, from, target);
    return;
  }
  uint64_t length = 0;
  const bool is_list = target->kind == HT_TYPE_POINTER;
  if (is_list && ht_text_is(from->name, "arguments|args|kernelParams")) {
    add_kernel_arguments(shot, from);
  } else if (is_list && strcmp(from->name, "extra") == 0) {
    if (shot->is_thorough) add_packed_arguments(shot, from);
  } else {
    const bool is_array = find_length(shot, from, &length);
    // An empty array is an address that nothing may be read from.
    if (is_array && (int64_t)length <= 0) return;
    const uint16_t index = shot->entry->blob_count;
    const ht_blob *blob =
        add_blob(shot, target_of(from, type, is_array ? length : 0, !target->is_const));
    if (!blob || !target->has_pointers) return;
    if (shot->is_thorough && is_list && ht_name_has(function, "GetAttributes")) {
      add_answers(shot, from, blob, index);
    } else if (is_array ? shot->is_thorough : !is_list && ht_role_of(function) == HT_ROLE_WORK) {
      // A single pointer, or a structure that is asked for, holds nothing to follow yet.
      for (uint32_t place = 0; place < blob->size; place += target->size)
        search(shot, (pointer){blob, index, place, from->name, type, 0, 0});
    }
  }
}

// In a union, only the kernel's member of a node's parameters leads anywhere.
static bool is_kernel_node(const pointer *at) {
  return ht_member_named(at->holder, "type") &&
         !*(const int *)(ht_blob_before(at->blob) + at->holder_place);
}

static void search(const snapshot *shot, pointer at) {
  const ht_shape *shape = ht_shape_of(at.type);
  if (shape->kind == HT_TYPE_POINTER) follow(shot, &at);
  if (shape->kind != HT_TYPE_STRUCT && shape->kind != HT_TYPE_UNION) return;
  for (unsigned i = 0; i < shape->type->count; i++) {
    const ht_member *member = &HT_MEMBERS[shape->type->first + i];
    if (!ht_shape_of(member->type)->has_pointers) continue;
    if (shape->kind == HT_TYPE_UNION &&
        !(ht_text_is(member->name, "kernel") && is_kernel_node(&at)))
      continue;
    search(shot, (pointer){at.blob, at.blob_index, at.place + member->value,
                           member->name ? member->name : "", member->type, at.type, at.place});
  }
}

static void add_file(const snapshot *shot, const ht_blob *arguments) {
  const ht_member *path = ht_member_named(arguments->type, "path");
  if (!path || !ht_name_has(shot->entry->function, "Load|AddFile")) return;
  // The kernel checks the address of the path.
  const int file = open((const char *)(uintptr_t)word_at(arguments, path->value),
                        O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;
  if (file < 0) return;
  const bool fits = fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_size &&
                    status.st_size <= LARGEST_FILE;
  void *bytes = fits ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
  close(file);
  if (bytes == MAP_FAILED) return;
  add_blob(shot, (ht_blob){.address = (uintptr_t)bytes,
                           .count = status.st_size,
                           .place = path->value,
                           .type = ht_plain_type(HT_PLAIN_CHARACTER),
                           .is_file = true});
  munmap(bytes, status.st_size);
}

void ht_snapshot_before(ht_entry *entry, size_t room, const void *arguments, bool is_thorough) {
  const ht_type_id type = HT_ARGUMENT_TYPES[entry->function];
  ht_blob *first = (ht_blob *)ht_payload(entry);
  *first = (ht_blob){.size = ht_shape_of(type)->size, .type = type};
  memcpy(ht_blob_before(first), arguments, first->size);
  entry->length = (char *)ht_next_blob(first) - (char *)entry;
  entry->blob_count = 1;
  // A job may follow.
  if (is_thorough) room -= sizeof(ht_blob) + sizeof(ht_job);
  search(&(snapshot){entry, room, is_thorough}, (pointer){.blob = first, .name = "", .type = type});
  if (is_thorough) add_file(&(snapshot){entry, room, true}, first);
}

// What a call points to in its answer: a name, or the ends of a capture.
static void add_late_blob(const snapshot *shot, const ht_blob *answer, uint16_t index) {
  const ht_shape *shape = ht_shape_of(answer->type);
  if (shape->kind != HT_TYPE_POINTER || answer->count || !shape->target) return;
  const ht_blob *arguments = (const ht_blob *)ht_payload(shot->entry);
  ht_blob wanted = {.address = word_at(answer, 0), .parent = index, .is_late = true};
  uint64_t count;
  if (ht_shape_of(shape->target)->kind == HT_TYPE_CHARACTER) {
    add_text(shot, wanted);
  } else if (read_sibling(shot, &(pointer){.blob = arguments, .holder = arguments->type}, "count",
                          &count) &&
             count) {
    wanted.type = shape->target;
    wanted.count = count;
    add_blob(shot, wanted);
  }
}

void ht_snapshot_after(ht_entry *entry, size_t room, bool is_thorough) {
  const snapshot shot = {entry, room, is_thorough};
  // A broken runtime may give any address, so only a careful read follows one.
  const snapshot careful = {entry, room, true};
  const uint16_t count = entry->blob_count;
  const ht_blob *blob = (const ht_blob *)ht_payload(entry), *arguments = blob;
  for (uint16_t i = 0; i < count; i++, blob = ht_next_blob(blob)) {
    if (!blob->is_writable) continue;
    copy_in(&shot, ht_blob_after(blob), blob->address, blob->size);
    if (!entry->status) add_late_blob(&careful, blob, i);
  }
  if (entry->gives_answer && (uint64_t)entry->status > UINT32_MAX && entry->status > 0)
    add_text(&careful, (ht_blob){.address = entry->status, .is_late = true});
  if (entry->function == HT_FUNCTION_hiprtcGetProgramLog && !entry->status) {
    const uint32_t place = ht_member_named(arguments->type, "log")->value;
    add_text(&careful,
             (ht_blob){.address = word_at(arguments, place), .place = place, .is_late = true});
  }
}
