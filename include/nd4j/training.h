/* What a training loop does between its passes: summing and averaging many arrays, compressing
 * gradients, and shuffling examples. docs/training.md has the details. */
#ifndef ND4J_TRAINING_H
#define ND4J_TRAINING_H

#include <nd4j/context.h>
#include <nd4j/dtype.h>
#include <nd4j/random.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* `xs` and `x_infos` each list `count` pointers, at least one. The lists are in the host's memory
 * and are not kept. A refusal that is due to one array gives its index. */

/* z = xs[0] + xs[1] + ..., for inputs of one shape and of any layouts and dtypes. The result's
 * dtype is the promotion of the inputs', with bools and integers widened to 64 bits as in a sum.
 * z has the inputs' shape, takes the result under the same_kind rule, and may overlap them. To add
 * to what z holds, list it among the inputs. The error does not grow with `count`. */
ND4J_API nd4j_status nd4j_exec_accumulate(nd4j_context* context, const void* const* xs,
                                          const int64_t* const* x_infos, int64_t count, void* z,
                                          const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_accumulate(nd4j_context* context, const int64_t* const* x_infos,
                                           int64_t count, int64_t* z_info);

/* Passing NULL for the options is the same as zero in every field. */
typedef struct nd4j_average_options {
  int32_t size;      /* sizeof(nd4j_average_options) */
  int32_t propagate; /* non-zero: write the average to every input too */
} nd4j_average_options;

/* The same sum, divided by `count`. Bools and integers give float64.
 *
 * The inputs are written only with `propagate`. They must then be floats, z and z_info may both be
 * NULL, and any two of the arrays must be apart or be the same view. */
ND4J_API nd4j_status nd4j_exec_average(nd4j_context* context, void* const* xs,
                                       const int64_t* const* x_infos, int64_t count,
                                       const nd4j_average_options* options, void* z,
                                       const int64_t* z_info);
ND4J_API nd4j_status nd4j_infer_average(nd4j_context* context, const int64_t* const* x_infos,
                                        int64_t count, int64_t* z_info);

/* A threshold-encoded gradient is a vector of int32: a header, and then an entry for each element
 * that was sent. For the element at position p in C order, the entry is p + 1 if it was positive
 * and -(p + 1) if it was negative. Positions go strictly up. These index the header: */
enum {
  ND4J_THRESHOLD_TAG = 0,        /* holds ND4J_THRESHOLD_FORMAT */
  ND4J_THRESHOLD_LENGTH = 1,     /* the gradient's number of elements */
  ND4J_THRESHOLD_COUNT = 2,      /* the number of entries */
  ND4J_THRESHOLD_VALUE_LOW = 3,  /* the low 32 bits of the threshold, as a float64 */
  ND4J_THRESHOLD_VALUE_HIGH = 4, /* its high 32 bits */
  ND4J_THRESHOLD_CHECKSUM = 5,   /* the sum of the five words above and the entries, modulo 2^32 */
  ND4J_THRESHOLD_HEADER = 6      /* the header's length, and so the first entry */
};
enum { ND4J_THRESHOLD_FORMAT = 0x4e445401 };

/* Counts the elements of x whose magnitude is the threshold or more, and waits for the answer. NaN
 * is never among them. The threshold is first rounded to x's dtype, which must be a float.
 *
 * Refuses with ND4J_ERROR_VALUE a threshold that is then not positive and finite, and with
 * ND4J_ERROR_OVERFLOW an x of 2^31 elements or more, which must be encoded in parts. */
ND4J_API nd4j_status nd4j_threshold_count(nd4j_context* context, const void* x,
                                          const int64_t* x_info, const nd4j_scalar* threshold,
                                          int64_t* count);

/* Sends those elements to the int32 vector z, and moves each toward zero by the threshold, in
 * place, so that x keeps the residual. z is apart from x and has ND4J_THRESHOLD_HEADER + limit
 * words. Only the first `limit` such elements in C order are sent and changed. If there are fewer,
 * the rest of z is set to 0, so a caller with a fixed buffer needs no count call. */
ND4J_API nd4j_status nd4j_exec_threshold_encode(nd4j_context* context, void* x,
                                                const int64_t* x_info, const nd4j_scalar* threshold,
                                                void* z, const int64_t* z_info);

/* Adds the threshold, with each entry's sign, to that element of z. z has any float dtype, and any
 * shape of the encoded length. Words of `encoded` past its entries are ignored.
 *
 * Waits for a check of the header, every entry and the checksum, before anything is written. An
 * entry out of range is refused with ND4J_ERROR_INDEX, and other damage with ND4J_ERROR_VALUE. */
ND4J_API nd4j_status nd4j_exec_threshold_decode(nd4j_context* context, const void* encoded,
                                                const int64_t* encoded_info, void* z,
                                                const int64_t* z_info);

/* Fills the integer vector z, of length n, with 0 to n - 1 in an order drawn from the generator.
 * All orders are equally likely, and the generator's state and n alone decide which. Refuses with
 * ND4J_ERROR_OVERFLOW a dtype that cannot hold n - 1. */
ND4J_API nd4j_status nd4j_exec_permutation(nd4j_context* context, nd4j_generator* generator,
                                           void* z, const int64_t* z_info);

/* Reorders each array in place, xs[k] along axes[k], by that one permutation p: index i gets what
 * index p[i] had. A negative axis counts from the end. Those axes have one extent; the arrays may
 * differ in every other way, and must not overlap each other. It takes one offset of the generator.
 */
ND4J_API nd4j_status nd4j_exec_shuffle(nd4j_context* context, nd4j_generator* generator,
                                       void* const* xs, const int64_t* const* x_infos,
                                       const int32_t* axes, int64_t count);

ND4J_END_C

#endif
