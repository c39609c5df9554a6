#ifndef ND4J_SPARSE_H
#define ND4J_SPARSE_H
#endif
