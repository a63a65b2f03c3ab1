// A module with one texture reference. CUDA 12 can declare one only in PTX, which texrefs.c has.
#include <hip/hip_runtime.h>

#ifndef __HIP_PLATFORM_NVIDIA__
texture<float4, 2> module_texref(0, hipFilterModePoint, hipAddressModeClamp,
                                 {32, 32, 32, 32, hipChannelFormatKindFloat});
#endif

#ifdef __HIP_REFERENCE__
const hipReferenceExport hipReferenceExports[] = {HIP_REFERENCE_VARIABLE(module_texref), {}};
#endif
