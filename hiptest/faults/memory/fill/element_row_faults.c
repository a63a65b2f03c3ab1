// Faults of one of the hipMemsetD2D functions.
#include "hiptest/faults/kit/call.h"

HT_WRONG_CALL(d2d16_swaps_bytes, "hipMemsetD2D16 swaps the bytes of its value.", hipMemsetD2D16,
              value >> 8 != (value & 255), value = (unsigned short)(value >> 8 | value << 8))
HT_WRONG_CALL(d2d32_async_loses_top_bit, "hipMemsetD2D32Async clears its value's top bit.",
              hipMemsetD2D32Async, value >> 31, value &= INT32_MAX)
HT_WRONG_CALL(d2d8_async_drops_stream, "hipMemsetD2D8Async fills on the null stream.",
              hipMemsetD2D8Async, stream != NULL, stream = NULL)
HT_WRONG_CALL(d2d16_async_fills_pairs, "hipMemsetD2D16Async leaves the last of an odd row.",
              hipMemsetD2D16Async, width % 2, width--)
HT_WRONG_CALL(d2d8_cuts_rows_to_pitch,
              "hipMemsetD2D8 cuts a row that is wider than the pitch, and does not refuse it.",
              hipMemsetD2D8, height > 1 && pitch < width, width = pitch)
