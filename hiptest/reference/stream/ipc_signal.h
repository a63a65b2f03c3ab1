// The part of an interprocess event that both processes see.
#ifndef HIPTEST_REFERENCE_STREAM_IPC_SIGNAL_H_
#define HIPTEST_REFERENCE_STREAM_IPC_SIGNAL_H_

#include "hiptest/reference/stream/operation.h"

typedef struct ipc_signal ipc_signal;

// Exporting makes the signal if `*signal` is null.
hipError_t ipc_signal_export(ipc_signal **signal, hipIpcEventHandle_t *handle);
hipError_t ipc_signal_import(ipc_signal **signal, const hipIpcEventHandle_t *handle);
void ipc_signal_release(ipc_signal *signal);

bool ipc_signal_is_pending(const ipc_signal *signal);

// Operations that complete a new record, and that wait for the latest one.
operation ipc_signal_raise(ipc_signal *signal);
operation ipc_signal_await(ipc_signal *signal);

#endif  // HIPTEST_REFERENCE_STREAM_IPC_SIGNAL_H_
