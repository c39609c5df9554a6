/* Random numbers and dropout. docs/random.md defines the value of every element. */
#ifndef ND4J_RANDOM_H
#define ND4J_RANDOM_H

#include <nd4j/context.h>
#include <nd4j/dtype.h>
#include <nd4j/status.h>

ND4J_BEGIN_C

/* A generator's whole state is a seed and an offset. A call that draws takes the offset and adds 1
 * to it, whatever its size, unless it is refused. Any number of threads may draw from one generator
 * at once, and each call gets an offset of its own.
 *
 * Wherever a function takes a context and a generator, a NULL generator means the context's. Until
 * its state is set, that one has a seed from the system's entropy. */
typedef struct nd4j_generator nd4j_generator;

/* Makes a generator with offset 0 and a seed from the system's entropy. The caller destroys it. */
ND4J_API nd4j_status nd4j_generator_create(nd4j_generator** generator);

/* Calls that have returned no longer need their generator. Destroying NULL does nothing. */
ND4J_API nd4j_status nd4j_generator_destroy(nd4j_generator* generator);

/* To seed a generator, set its state with offset 0. A call that draws on another thread meanwhile
 * may see the new value of one of the two and the old value of the other. */
ND4J_API nd4j_status nd4j_generator_set_state(nd4j_context* context, nd4j_generator* generator,
                                              uint64_t seed, uint64_t offset);
ND4J_API nd4j_status nd4j_generator_get_state(nd4j_context* context, nd4j_generator* generator,
                                              uint64_t* seed, uint64_t* offset);

/* Reads the state and adds 1 to the offset in one step, as a draw does. No other thread gets that
 * state, so it can be set on another generator for a dropout, and again for its gradient. */
ND4J_API nd4j_status nd4j_generator_reserve(nd4j_context* context, nd4j_generator* generator,
                                            uint64_t* seed, uint64_t* offset);

/* Fills z from a distribution. x and x_info are NULL, and the dtypes in the op's row are z's.
 *
 *   uniform           low, high    floats in [low, high)
 *   normal            mean, scale  floats; scale is the standard deviation
 *   truncated_normal  mean, scale  the same, drawn again beyond two standard deviations
 *   log_normal        mean, scale  the exponential of a normal draw
 *   exponential       scale        floats with that mean
 *   bernoulli         p            1 with probability p and otherwise 0, in any dtype
 *   binomial          n, p         the successes in n trials, in any dtype but bool
 *   integers          low, high    integers from low to high, both included
 *
 * Or writes a dropout of the float array x to z, under the rules of nd4j_exec_transform. The one
 * parameter, `keep`, is the probability of keeping an element. From one state, all three keep the
 * elements where bernoulli with p = keep gives 1.
 *
 *   dropout           x or 0
 *   inverted_dropout  x * (1/keep) or 0
 *   alpha_dropout     keeps a mean of 0 and a variance of 1, for networks of SELUs
 *
 * The transform legacy_inverted_dropout is inverted_dropout on the context's generator.
 *
 * Refuses with ND4J_ERROR_VALUE a parameter that is not finite, a probability outside 0 to 1, a
 * negative scale or n, and an empty range; with ND4J_ERROR_OVERFLOW one that z's dtype cannot hold;
 * and with ND4J_ERROR_TYPE a float where an integer belongs. */
ND4J_API nd4j_status nd4j_exec_random(nd4j_context* context, int32_t op, nd4j_generator* generator,
                                      const void* x, const int64_t* x_info,
                                      const nd4j_scalar* parameters, int32_t parameter_count,
                                      void* z, const int64_t* z_info);

/* The output of a dropout. Refuses a distribution, whose shape and dtype are the caller's choice.
 */
ND4J_API nd4j_status nd4j_infer_random(nd4j_context* context, int32_t op, const int64_t* x_info,
                                       int64_t* z_info);

ND4J_END_C

#endif
