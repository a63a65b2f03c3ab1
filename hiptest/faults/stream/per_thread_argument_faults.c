// Faults in which a per-thread form loses an argument that its plain form honours.
#include "hiptest/faults/kit/call.h"

#define IS_NAMED(stream) ((uintptr_t)(stream) > (uintptr_t)hipStreamPerThread)

HT_WRONG_CALL(spt_fill_2d_ignores_named_stream,
              "hipMemset2DAsync_spt uses the thread's stream although another is named.",
              hipMemset2DAsync_spt, IS_NAMED(stream), stream = NULL)
HT_WRONG_CALL(spt_graph_ignores_named_stream,
              "hipGraphLaunch_spt uses the thread's stream although another is named.",
              hipGraphLaunch_spt, IS_NAMED(stream), stream = NULL)
HT_WRONG_CALL(spt_query_ignores_named_stream,
              "hipStreamQuery_spt answers for the thread's stream although another is named.",
              hipStreamQuery_spt, IS_NAMED(stream), stream = NULL)
HT_WRONG_CALL(spt_symbol_read_drops_offset, "hipMemcpyFromSymbolAsync_spt ignores its offset.",
              hipMemcpyFromSymbolAsync_spt, offset != 0, offset = 0)
HT_WRONG_CALL(spt_array_write_drops_row, "hipMemcpy2DToArray_spt starts at the array's first row.",
              hipMemcpy2DToArray_spt, y != 0, y = 0)
HT_WRONG_CALL(spt_fill_3d_has_one_slice, "hipMemset3D_spt fills only the first slice.",
              hipMemset3D_spt, extent.depth > 1, extent.depth = 1)
HT_WRONG_CALL(spt_copy_2d_packs_source, "hipMemcpy2D_spt takes the width for the source's pitch.",
              hipMemcpy2D_spt, src_pitch > width && height > 1, src_pitch = width)
HT_WRONG_CALL(spt_capture_is_always_relaxed, "hipStreamBeginCapture_spt ignores its mode.",
              hipStreamBeginCapture_spt,
              mode == hipStreamCaptureModeGlobal || mode == hipStreamCaptureModeThreadLocal,
              mode = hipStreamCaptureModeRelaxed)
HT_WRONG_RESULT(spt_priority_is_default, "hipStreamGetPriority_spt gives 0 for every stream.",
                hipStreamGetPriority_spt, *priority != 0, *priority = 0)
