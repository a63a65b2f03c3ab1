// Faults of one offset or of the stream in the array copies that HIP 6 added.
#include "hiptest/faults/kit/call.h"

HT_WRONG_CALL(array_to_array_drops_source_offset, "hipMemcpyAtoA reads from the array's start.",
              hipMemcpyAtoA, src_x != 0, src_x = 0)
HT_WRONG_CALL(device_to_array_drops_offset, "hipMemcpyDtoA writes to the array's start.",
              hipMemcpyDtoA, x != 0, x = 0)
HT_WRONG_CALL(array_to_device_rounds_offset, "hipMemcpyAtoD rounds its offset down to 16 bytes.",
              hipMemcpyAtoD, x % 16, x -= x % 16)
HT_WRONG_CALL(array_to_array_2d_shares_row,
              "hipMemcpy2DArrayToArray writes to the row that it reads, if that is the earlier.",
              hipMemcpy2DArrayToArray, src_y < dst_y, dst_y = src_y)
HT_WRONG_CALL(array_to_host_drops_stream, "hipMemcpyAtoHAsync copies on the null stream.",
              hipMemcpyAtoHAsync, stream != NULL, stream = NULL)
