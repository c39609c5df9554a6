/* Handing device memory to other libraries, and taking theirs, without waiting on the host. */
#ifndef ND4J_INTERCHANGE_H
#define ND4J_INTERCHANGE_H

#include <nd4j/context.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* As nd4j_export, but the context's stream waits for the block's earlier work in the host's place.
 * It counts as a write, so later calls on the block wait in turn for what that stream holds.
 * nd4j_unexport ends it. */
ND4J_API nd4j_status nd4j_export_on_stream(nd4j_context* context, const void* address);

/* The device whose memory holds `address`, or -1 for memory that every device can reach: pinned,
 * managed, and any in the CPU library. Refuses memory that no device can reach. */
ND4J_API nd4j_status nd4j_find_device(const void* address, int32_t* device);

ND4J_END_C

#endif
