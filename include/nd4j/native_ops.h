/* NativeOps: the whole C interface of the array engine.
 *
 * An operand is a buffer and a shapeInfo. The buffer points at the element whose indices are all
 * zero, is aligned to its element size, and may be NULL only when the array is empty. The caller
 * owns every operand and provides the output; the nd4j_infer_* functions say what it should be.
 * The library cannot see a buffer's length, so the caller answers for every element that a
 * shapeInfo reaches.
 *
 * An output may overlap an input: the result is as if the inputs had been read first. An output
 * may not overlap itself. A refused call leaves its outputs untouched.
 */
#ifndef ND4J_NATIVE_OPS_H
#define ND4J_NATIVE_OPS_H

#include <nd4j/blas.h>
#include <nd4j/concat.h>
#include <nd4j/context.h>
#include <nd4j/device.h>
#include <nd4j/dtype.h>
#include <nd4j/elementwise.h>
#include <nd4j/grid.h>
#include <nd4j/indexing.h>
#include <nd4j/interchange.h>
#include <nd4j/memory.h>
#include <nd4j/npy.h>
#include <nd4j/op_table.h>
#include <nd4j/random.h>
#include <nd4j/reduce.h>
#include <nd4j/reduce3.h>
#include <nd4j/runtime.h>
#include <nd4j/scan.h>
#include <nd4j/shape_info.h>
#include <nd4j/softmax.h>
#include <nd4j/sort.h>
#include <nd4j/sparse.h>
#include <nd4j/status.h>
#include <nd4j/training.h>
#include <nd4j/workspace.h>

#endif
