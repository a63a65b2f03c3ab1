#include "hiptest/runner/supervisor/slots.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/runner/supervisor/variables.h"

enum { MAX_SLOTS = 64 };
enum { TURN, USE, FIRST_SLOT };

// Bazel's sandbox has a private /tmp, but shares this one.
static const char default_folder[] = "/dev/shm/hiptest-locks";

struct lock {
  int descriptor;
  int holders;  // Claims of this process.
  int mode;
};

struct device_locks {
  char bus_id[32];
  int lock_count;
  struct lock locks[FIRST_SLOT + MAX_SLOTS];
};

static bool try_lock(struct lock *lock, int mode) {
  if (lock->holders && (mode == LOCK_EX || lock->mode == LOCK_EX)) return false;
  if (!lock->holders && flock(lock->descriptor, mode | LOCK_NB) != 0) return false;
  lock->holders++;
  lock->mode = mode;
  return true;
}

static void unlock(struct lock *lock) {
  if (--lock->holders == 0) flock(lock->descriptor, LOCK_UN);
}

// Every user must be able to open these. In a sticky folder, O_CREAT may be refused for a file of
// another user, so it is the second resort.
static int open_lock_file(int folder, const char *name) {
  const int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
  int descriptor = openat(folder, name, flags);
  if (descriptor >= 0 || errno != ENOENT) return descriptor;
  const mode_t mask = umask(0);
  descriptor = openat(folder, name, flags | O_CREAT | O_EXCL, 0444);
  umask(mask);
  return descriptor < 0 && errno == EEXIST ? openat(folder, name, flags) : descriptor;
}

static bool open_device(const struct slots *slots, struct device_locks *device, const char *bus_id,
                        struct text *error) {
  for (size_t i = 0; i + 1 < sizeof device->bus_id && bus_id[i]; i++) {
    const unsigned char letter = (unsigned char)bus_id[i];
    device->bus_id[i] = (char)(isalnum(letter) || strchr(":.-", letter) ? tolower(letter) : '_');
  }
  for (int i = 0; i < FIRST_SLOT + slots->per_device; i++) {
    SCOPED_TEXT name = {0};
    text_add(&name, "%s%s.", slots->name_prefix, device->bus_id);
    if (i < FIRST_SLOT) {
      text_add(&name, i == TURN ? "turn" : "use");
    } else {
      text_add(&name, "slot-%d", i - FIRST_SLOT);
    }
    device->locks[i].descriptor = open_lock_file(slots->folder, name.bytes);
    if (device->locks[i].descriptor < 0) {
      return FAIL(error, "cannot open the lock %s/%s: %s", slots->folder_path, name.bytes,
                  strerror(errno));
    }
    device->lock_count++;
  }
  return true;
}

static bool open_folder(struct slots *slots, const char *path, struct text *error) {
  slots->folder_path = copy_string(path);
  const mode_t mask = umask(0);
  const bool exists = mkdir(path, S_ISVTX | 0777) == 0 || errno == EEXIST;
  umask(mask);
  slots->folder = exists ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
  return slots->folder >= 0 ||
         FAIL(error, "cannot keep device locks in %s: %s; set HIPTEST_LOCK_DIR to a shared folder",
              path, strerror(errno));
}

bool slots_open(struct slots *slots, const ht_environment *environment, const char *name_prefix,
                const struct words *variables, int default_per_device, struct text *error) {
  *slots = (struct slots){.folder = -1, .name_prefix = name_prefix};
  slots->per_device = default_per_device < MAX_SLOTS ? default_per_device : MAX_SLOTS;
  const char *setting = variable_get(variables, "HIPTEST_SLOTS");
  if (*setting) {
    char *end;
    const long number = strtol(setting, &end, 10);
    if (*end || number < 1 || number > MAX_SLOTS) {
      return FAIL(error, "HIPTEST_SLOTS must be from 1 to %d, not '%s'", MAX_SLOTS, setting);
    }
    slots->per_device = (int)number;
  }
  const char *folder = variable_get(variables, "HIPTEST_LOCK_DIR");
  if (!open_folder(slots, *folder ? folder : default_folder, error)) return false;
  slots->device_count = environment->device_count;
  slots->devices = allocate((size_t)slots->device_count, sizeof *slots->devices);
  for (int i = 0; i < slots->device_count; i++) {
    if (!open_device(slots, &slots->devices[i], environment->devices[i].bus_id, error))
      return false;
    for (int j = 0; j < i; j++) {
      if (strcmp(slots->devices[i].bus_id, slots->devices[j].bus_id) != 0) continue;
      return FAIL(error,
                  "devices %d and %d have the same bus id '%s'; make only one of them visible", j,
                  i, slots->devices[i].bus_id);
    }
  }
  return true;
}

static bool take_slot(struct slots *slots, struct claim *claim, int device, int slot) {
  for (int i = 0; i < claim->count; i++) {
    if (claim->devices[i] == device) return false;
  }
  struct lock *locks = slots->devices[device].locks;
  if (!try_lock(&locks[TURN], LOCK_SH)) return false;
  bool taken = try_lock(&locks[USE], LOCK_SH);
  if (taken && !try_lock(&locks[FIRST_SLOT + slot], LOCK_EX)) {
    unlock(&locks[USE]);
    taken = false;
  }
  unlock(&locks[TURN]);
  if (!taken) return false;
  claim->devices[claim->count] = device;
  claim->slots[claim->count++] = slot;
  return true;
}

bool slots_try_shared(struct slots *slots, struct claim *claim, int count, const int *order,
                      bool keep_to_first) {
  for (int slot = 0; keep_to_first && slot < slots->per_device; slot++) {
    if (take_slot(slots, claim, order[0], slot)) break;
  }
  // Slot by slot, so that separate processes spread over the devices.
  for (int slot = 0; slot < slots->per_device && claim->count < count; slot++) {
    for (int i = 0; i < slots->device_count && claim->count < count; i++) {
      take_slot(slots, claim, order[i], slot);
    }
  }
  if (claim->count == count) return true;
  slots_release(slots, claim);  // Who waits holds nothing, so there is no deadlock.
  return false;
}

static bool join_queue(struct slots *slots, struct claim *claim, int device) {
  claim->devices[claim->count] = device;
  claim->queued = try_lock(&slots->devices[device].locks[TURN], LOCK_EX);
  return claim->queued;
}

static void leave_queue(struct slots *slots, struct claim *claim) {
  if (claim->queued) unlock(&slots->devices[claim->devices[claim->count]].locks[TURN]);
  claim->queued = false;
}

// For the head of a queue: takes the device once its users have left.
static bool take_whole(struct slots *slots, struct claim *claim) {
  if (!try_lock(&slots->devices[claim->devices[claim->count]].locks[USE], LOCK_EX)) return false;
  leave_queue(slots, claim);
  claim->count++;
  return true;
}

// Takes any device that is free, or else queues for one.
static bool try_one_whole(struct slots *slots, struct claim *claim, const int *order) {
  if (claim->queued && take_whole(slots, claim)) return true;
  for (int i = 0; i < slots->device_count; i++) {
    struct claim other = {.exclusive = true};
    if (!join_queue(slots, &other, order[i])) continue;
    const bool taken = take_whole(slots, &other);
    if (!taken && claim->queued) {
      leave_queue(slots, &other);
      continue;
    }
    leave_queue(slots, claim);
    *claim = other;
    if (taken) return true;
  }
  return false;
}

static int next_by_bus_id(const struct slots *slots, const struct claim *claim) {
  const char *previous =
      claim->count ? slots->devices[claim->devices[claim->count - 1]].bus_id : NULL;
  int next = -1;
  for (int i = 0; i < slots->device_count; i++) {
    const char *bus_id = slots->devices[i].bus_id;
    if (previous && strcmp(bus_id, previous) <= 0) continue;
    if (next < 0 || strcmp(bus_id, slots->devices[next].bus_id) < 0) next = i;
  }
  return next;
}

bool slots_try_exclusive(struct slots *slots, struct claim *claim, int count, const int *order) {
  claim->exclusive = true;
  if (count == 1) return try_one_whole(slots, claim, order);
  // This holds one device while it waits for the next, so every process keeps to the same order.
  while (claim->count < count) {
    if (!claim->queued && !join_queue(slots, claim, next_by_bus_id(slots, claim))) return false;
    if (!take_whole(slots, claim)) return false;
  }
  return true;
}

void slots_release(struct slots *slots, struct claim *claim) {
  leave_queue(slots, claim);
  for (int i = 0; i < claim->count; i++) {
    struct lock *locks = slots->devices[claim->devices[i]].locks;
    if (!claim->exclusive) unlock(&locks[FIRST_SLOT + claim->slots[i]]);
    unlock(&locks[USE]);
  }
  *claim = (struct claim){0};
}

void slots_close(struct slots *slots) {
  if (!slots->folder_path) return;
  for (int i = 0; i < slots->device_count; i++) {
    const struct device_locks *device = &slots->devices[i];
    for (int j = 0; j < device->lock_count; j++) close(device->locks[j].descriptor);
  }
  if (slots->folder >= 0) close(slots->folder);
  free(slots->devices);
  free(slots->folder_path);
  *slots = (struct slots){0};
}
