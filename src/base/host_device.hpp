#pragma once

// Marks code that compiles for the host and for a CUDA device. It is always inlined, because only
// then does it take on the instruction set of the CPU kernel that calls it.
#ifdef __CUDACC__
#define ND4J_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define ND4J_HOST_DEVICE __attribute__((always_inline)) inline
#endif
