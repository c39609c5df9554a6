#ifndef ND4J_SCAN_H
#define ND4J_SCAN_H
#endif
