#include "hiptest/common/journal/job.h"

#include <unistd.h>

#include "hiptest/common/journal/snapshot.h"

void ht_do_job(const ht_deed *deed, void *stream, int status) {
  for (; deed->kind != HT_DEED_END; deed++) {
    void *to = (void *)(uintptr_t)deed->to;
    const void *from = (const void *)(uintptr_t)deed->from;
    if (deed->kind == HT_DEED_SLEEP && deed->amount) usleep(deed->amount);
    if (deed->kind == HT_DEED_KEEP_STREAM) ht_copy_unwatched(to, (void *)&stream, sizeof stream);
    if (deed->kind == HT_DEED_KEEP_STATUS) ht_copy_unwatched(to, &status, sizeof status);
    if (deed->kind == HT_DEED_COPY) ht_copy_unwatched(to, from, deed->amount);
    if (deed->kind == HT_DEED_COMPUTE) {
      uint32_t word;
      ht_copy_unwatched(&word, from, sizeof word);
      word = word * deed->amount + deed->addend;
      ht_copy_unwatched(to, &word, sizeof word);
    }
  }
}
