#ifndef ND4J_CONCAT_H
#define ND4J_CONCAT_H
#endif
