#include "sparse/product.hpp"

#include "blas/gemm.hpp"
#include "elementwise/assign.hpp"
#include "plan/overlap.hpp"
#include "sparse/backend.hpp"

namespace nd4j {
namespace {

constexpr int32_t kKnownFlags = ND4J_SPARSE_ADJOINT_A | ND4J_SPARSE_ADJOINT_B | ND4J_SPARSE_NO_BLAS;

// A dense copy is kept only if it has at most this many elements for each entry.
constexpr double kMostElementsPerEntry = 16;

// The shapes and the dtype of a product, with the adjoints applied.
struct ProductPlan {
  ProductPlan(const Context& context, DType a_dtype, MatrixShape a_shape, int32_t flags,
              const Layout& b)
      : rank(b.rank()),
        adjoint_a((flags & ND4J_SPARSE_ADJOINT_A) != 0),
        adjoint_b((flags & ND4J_SPARSE_ADJOINT_B) != 0 && rank == 2),
        a(adjoint_a ? a_shape.transposed() : a_shape),
        dtype(a_dtype == b.dtype() ? a_dtype : promote(a_dtype, b.dtype(), context.promotion)) {
    if ((flags & ~kKnownFlags) != 0) refuse(ND4J_ERROR_VALUE, "unknown flags ", flags);
    if (rank != 1 && rank != 2) {
      refuse(ND4J_ERROR_VALUE, "b must be a vector or a matrix, but has shape ", b.shape());
    }
    if (b.extent(adjoint_b ? 1 : 0) != a.cols) {
      refuse(ND4J_ERROR_VALUE, "cannot multiply ", adjoint_a ? "the adjoint of " : "", "shape ",
             a_shape, " by ", adjoint_b ? "the adjoint of " : "", "shape ", b.shape());
    }
    z = {a.rows, rank == 1 ? 1 : b.extent(adjoint_b ? 0 : 1)};
  }

  Extents z_shape() const { return {z.data(), static_cast<size_t>(rank)}; }
  int64_t n() const { return z[1]; }

  void check_output(const Layout& output) const {
    if (output.rank() != rank || output.extent(0) != z[0] ||
        output.extent(rank - 1) != z[rank - 1]) {
      refuse(ND4J_ERROR_VALUE, "the output has shape ", output.shape(), ", not ", z_shape());
    }
    if (output.dtype() != dtype) check_output_dtype(dtype, output.dtype());
    check_writable(output);
  }

  int rank;
  bool adjoint_a;
  bool adjoint_b;
  MatrixShape a;
  DType dtype;
  std::array<int64_t, 2> z;
};

// Writes z through multiply(b, z), which gets matrices of the plan's dtype that have contiguous
// rows and do not overlap.
void run(Context& context, const ProductPlan& plan, int64_t entries, const Operand& b,
         const Operand& z, bool z_overlaps_a, const auto& multiply) {
  if (z.layout.empty()) return;
  if (entries == 0) {
    fill(context, Element(0.0), z);
    return;
  }
  const StagedMatrix input(plan.adjoint_b ? MatrixView(b).transposed() : MatrixView(b), plan.dtype);
  const StagedMatrix output(MatrixView(z), plan.dtype, z_overlaps_a || may_overlap(b, z));
  input.load(context);
  multiply(input.view(), output.view());
  output.store(context);
}

bool suits_blas(const ProductPlan& plan, int64_t entries) {
  const double elements = static_cast<double>(plan.a.rows) * static_cast<double>(plan.a.cols);
  return elements <= kMostElementsPerEntry * static_cast<double>(entries) &&
         backend::dense_is_faster(plan.a, plan.dtype, entries, plan.n());
}

// False if z may be wrong. gemm multiplies a NaN or an infinity in b by the zeros that stand for no
// entry. No product with one is finite, so it shows all down its column of z, the first row too.
bool multiply_as_dense(Context& context, const ProductPlan& plan, const MatrixView& a,
                       const MatrixView& b, const MatrixView& z) {
  gemm(context, 1, (plan.adjoint_a ? a.transposed() : a).operand(), b.operand(), 0, z.operand());
  return backend::all_finite(context, z.dense_rows().data, plan.dtype, plan.n());
}

}  // namespace

ShapeInfo infer_sparse_product(const Context& context, DType dtype, MatrixShape shape,
                               int32_t flags, const Layout& b) {
  const ProductPlan plan(context, checked_value_dtype(dtype), shape, flags, b);
  return ShapeInfo::contiguous(plan.dtype, plan.z_shape(), c_order(plan.rank));
}

void sparse_product(Context& context, const SparseArrays& a, int32_t flags, const Operand& b,
                    const Operand& z) {
  const ProductPlan plan(context, checked_value_dtype(a.values.dtype()), a.shape, flags, b.layout);
  plan.check_output(z.layout);
  const CheckedEntries entries(context, a, plan.dtype);
  const Coo coo = plan.adjoint_a ? entries.coo().transposed() : entries.coo();
  run(context, plan, coo.count, b, z, a.may_overlap(z),
      [&](const MatrixView& input, const MatrixView& output) {
        backend::multiply(context, coo, {input.dense_rows(), output.dense_rows(), plan.n()});
      });
}

void sparse_product(Context& context, const PreparedMatrix& a, int32_t flags, const Operand& b,
                    const Operand& z) {
  const ProductPlan plan(context, a.csr().types.value, a.csr().shape, flags, b.layout);
  plan.check_output(z.layout);
  const int64_t entries = a.csr().count;
  run(context, plan, entries, b, z, false, [&](const MatrixView& input, const MatrixView& output) {
    const PreparedMatrix& matrix = a.as(context, plan.dtype);
    if ((flags & ND4J_SPARSE_NO_BLAS) == 0 && suits_blas(plan, entries) &&
        multiply_as_dense(context, plan, matrix.dense(context), input, output)) {
      return;
    }
    backend::multiply(context, matrix.csr(context, plan.adjoint_a),
                      {input.dense_rows(), output.dense_rows(), plan.n()});
  });
}

}  // namespace nd4j
