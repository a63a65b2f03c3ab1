// A remote action's files vanish with it, and the next has its own at other paths. So workers load
// copies, which lie beside the socket under a hash of their content.
#ifndef HIPTEST_RUNNER_WARM_STORE_H_
#define HIPTEST_RUNNER_WARM_STORE_H_

#include "hiptest/runner/suite/setup.h"
#include "hiptest/runner/suite/target.h"
#include "hiptest/runner/warm/endpoint.h"

// Points the setup, the family and `server` at the copies. A failure leaves them as they were.
bool store_files(const struct endpoint *endpoint, struct setup *setup, struct family *family,
                 char **server, struct text *error);
// Removes the copies that no test has asked for in a long time.
void store_sweep(const struct endpoint *endpoint);

#endif  // HIPTEST_RUNNER_WARM_STORE_H_
