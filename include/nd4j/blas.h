#ifndef ND4J_BLAS_H
#define ND4J_BLAS_H
#endif
