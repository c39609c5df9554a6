#ifndef ND4J_RANDOM_H
#define ND4J_RANDOM_H
#endif
