// The kernels of the graph scenarios, as a kernel node takes them.
#ifndef HIPTEST_GRAPH_KIT_KERNELS_H_
#define HIPTEST_GRAPH_KIT_KERNELS_H_

#ifdef __cplusplus
extern "C" {
#endif

// (unsigned *to, const unsigned *from, const unsigned *hold) copies a word. If there is a hold, it
// first waits for that to be 0, but gives up after a million looks.
const void *relay_kernel(void);

// (unsigned *cells) stores the three sizes of the grid, and then those of the block.
const void *shape_kernel(void);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_GRAPH_KIT_KERNELS_H_
