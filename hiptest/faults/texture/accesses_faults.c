// The mutations in accesses.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(indexed_fetch_clamps, "tex1Dfetch gives the first texel for a negative index.");
HT_DEVICE_FAULT(indexed_fetch_filters, "tex1Dfetch blends a texel with the one before it.");
HT_DEVICE_FAULT(fetch_swaps_two_channels, "tex1Dfetch swaps the channels of a short2.");
HT_DEVICE_FAULT(gather_channel_is_off_by_one, "tex2Dgather counts the channels from 1.");
HT_DEVICE_FAULT(gather_goes_clockwise, "tex2Dgather gives its texels in the opposite order.");
HT_DEVICE_FAULT(filter_has_four_bits, "tex1D keeps four bits of a coordinate's fraction.");
HT_DEVICE_FAULT(layered_fetch_takes_first_layer, "tex1DLayered ignores the layer.");
HT_DEVICE_FAULT(cubemap_is_mirrored, "texCubemap takes z with the wrong sign.");
HT_DEVICE_FAULT(layered_fetch_ignores_level, "tex2DLayeredLod always takes the first level.");
HT_DEVICE_FAULT(volume_ignores_first_gradient, "tex3DGrad uses its second gradient twice.");
HT_DEVICE_FAULT(cubemap_gradients_give_zero, "texCubemapGrad fetches nothing, and gives 0.");
HT_DEVICE_FAULT(stored_fetch_swaps_axes, "The tex3D that takes a pointer swaps x and y.");
HT_DEVICE_FAULT(
    surface_read_takes_layer_for_level,
    "A read of a layered surface passes its layer as a level, and gets the first layer.");
HT_DEVICE_FAULT(
    surface_write_takes_layer_for_level,
    "A write to a layered surface passes its layer as a level, and hits the first layer.");
HT_DEVICE_FAULT(surface_scales_x_twice, "surf2Dread divides x by the size of a texel twice.");
HT_DEVICE_FAULT(surface_ignores_boundary_mode, "surf2Dread gives 0 where it should clamp.");
