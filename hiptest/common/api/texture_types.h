// The types of textures, the same in C on every platform and version.
#ifndef HIPTEST_COMMON_API_TEXTURE_TYPES_H_
#define HIPTEST_COMMON_API_TEXTURE_TYPES_H_

#include "hiptest/common/api/types.h"

// On CUDA the driver-style calls take the driver's types, whose values are the runtime's.
#ifdef __HIP_PLATFORM_NVIDIA__
typedef CUmipmappedArray ht_driver_mipmaps;
typedef struct CUtexref_st ht_texref;
typedef CUaddress_mode ht_texref_address_mode;
typedef CUfilter_mode ht_texref_filter_mode;
#else
typedef hipMipmappedArray_t ht_driver_mipmaps;
typedef textureReference ht_texref;
typedef enum hipTextureAddressMode hipTextureAddressMode, ht_texref_address_mode;
typedef enum hipTextureFilterMode hipTextureFilterMode, ht_texref_filter_mode;
typedef enum hipTextureReadMode hipTextureReadMode;
typedef struct hipResourceViewDesc hipResourceViewDesc;
#endif

#endif  // HIPTEST_COMMON_API_TEXTURE_TYPES_H_
