// The one way that operations are submitted and checked. docs/memory.md lists the routes.
#ifndef HIPTEST_SUPPORT_ROUTE_H_
#define HIPTEST_SUPPORT_ROUTE_H_

#include "hiptest/support/operation.h"

typedef struct ht_route ht_route;

ht_route *ht_route_new(ht_test *t, const char *name);

// Puts fresh noise in the two stores, which all the operations share, and submits them between
// kernels that write and read those stores. Then checks their order, whether the host was held up
// as documented, and every byte of both stores.
void ht_submit(ht_route *route, const ht_form *form, const ht_operation *ops, size_t count);

// Issues one operation, which must succeed.
void ht_issue(ht_test *t, const ht_form *form, const ht_operation *op, ht_target to);

#endif  // HIPTEST_SUPPORT_ROUTE_H_
