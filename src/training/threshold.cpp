#include "training/threshold.hpp"

#include "device/backend.hpp"
#include "elementwise/assign.hpp"
#include "elementwise/temporary.hpp"
#include "plan/overlap.hpp"
#include "training/backend.hpp"
#include "training/encoding.hpp"

namespace nd4j::threshold {
namespace {

void check_gradient(const Layout& x, const char* name) {
  if (!is_float(x.dtype())) {
    refuse(ND4J_ERROR_TYPE, name, " has dtype ", x.dtype(), ", but a gradient is of floats");
  }
  if (x.length() > INT32_MAX) {
    refuse(ND4J_ERROR_OVERFLOW, name, " has ", x.length(),
           " elements, but an encoding holds fewer than 2^31; take it in parts");
  }
}

void check_words(const Layout& words, const char* name) {
  if (words.dtype() != DType::int32) {
    refuse(ND4J_ERROR_TYPE, name, " has dtype ", words.dtype(), ", but an encoding is of int32");
  }
  if (words.rank() != 1 || words.length() < kHeaderWords) {
    refuse(ND4J_ERROR_VALUE, name, " has shape ", words.shape(),
           ", but an encoding is a vector of at least ", kHeaderWords, " words");
  }
}

bool is_usable(double threshold) { return threshold > 0 && std::isfinite(threshold); }

double checked_threshold(const Scalar& threshold, DType dtype) {
  const auto rounded = threshold.value().cast_to(dtype).as<double>();
  if (!is_usable(rounded)) {
    refuse(ND4J_ERROR_VALUE, "the threshold ", threshold.value().as<double>(),
           " is not positive and finite in ", dtype);
  }
  return rounded;
}

LoopPlan logical_plan(const Operand& x) { return plan_loop({&x, 1}, Traversal::logical); }

LoopPlan empty_plan(const Operand& x) {
  LoopPlan plan = unmerged_plan({}, {&x, 1});
  plan.length = 0;
  return plan;
}

ShapeInfo word_vector(int64_t length, int64_t stride = 1) {
  return ShapeInfo::strided(DType::int32, {&length, 1}, {&stride, 1});
}

// Some words of an encoding, one after another and safe from what is written to z.
class Words {
 public:
  Words(Context& context, const Operand& encoded, int64_t first, int64_t count, const Operand& z) {
    const int64_t stride = encoded.layout.stride(0);
    const ShapeInfo info = word_vector(count, stride);
    const Operand part(encoded.data + first * stride * size_of(DType::int32), info.layout(),
                       "encoded");
    const std::byte* data = part.data;
    if (stride != 1 || may_overlap(part, z)) {
      copy(context, part, copy_.emplace(context, word_vector(count)).operand());
      data = copy_->operand().data;
    }
    words_ = {reinterpret_cast<const int32_t*>(data), static_cast<size_t>(count)};
  }

  std::span<const int32_t> span() const { return words_; }

 private:
  std::optional<Temporary> copy_;
  std::span<const int32_t> words_;
};

void download_words(Context& context, void* host, std::span<const int32_t> words) {
  backend::copy_bytes(context, host, words.data(), static_cast<int64_t>(words.size_bytes()));
  synchronize(context);
}

double threshold_in(const Header& header) {
  return std::bit_cast<double>(uint64_t{header[ND4J_THRESHOLD_VALUE_HIGH]} << 32 |
                               header[ND4J_THRESHOLD_VALUE_LOW]);
}

Header checked_header(Context& context, const Operand& encoded, const Operand& z) {
  Header header;
  download_words(context, header.data(), Words(context, encoded, 0, kHeaderWords, z).span());
  const auto word = [&](int index) { return static_cast<int32_t>(header[index]); };
  if (word(ND4J_THRESHOLD_TAG) != ND4J_THRESHOLD_FORMAT) {
    refuse(ND4J_ERROR_VALUE, "the encoding starts with ", word(ND4J_THRESHOLD_TAG),
           ", not the format's tag ", int32_t{ND4J_THRESHOLD_FORMAT});
  }
  if (word(ND4J_THRESHOLD_LENGTH) != z.layout.length()) {
    refuse(ND4J_ERROR_VALUE, "the encoding is of ", word(ND4J_THRESHOLD_LENGTH),
           " elements, but the target has ", z.layout.length());
  }
  const int64_t room = std::min(encoded.layout.length() - kHeaderWords, z.layout.length());
  if (header[ND4J_THRESHOLD_COUNT] > room) {
    refuse(ND4J_ERROR_VALUE, "the encoding claims ", word(ND4J_THRESHOLD_COUNT),
           " entries, but can hold only 0 to ", room);
  }
  if (!is_usable(threshold_in(header))) {
    refuse(ND4J_ERROR_VALUE, "the encoding's threshold ", threshold_in(header),
           " is not positive and finite");
  }
  return header;
}

void check_sum(const Header& header, uint32_t entry_sum) {
  const Header wanted = make_header(header[ND4J_THRESHOLD_LENGTH], header[ND4J_THRESHOLD_COUNT],
                                    threshold_in(header), entry_sum);
  if (header == wanted) return;
  refuse(ND4J_ERROR_VALUE, "the encoding's checksum is ",
         static_cast<int32_t>(header[ND4J_THRESHOLD_CHECKSUM]), ", but its words sum to ",
         static_cast<int32_t>(wanted[ND4J_THRESHOLD_CHECKSUM]));
}

[[noreturn]] void refuse_entry(Context& context, std::span<const int32_t> entries, int64_t index,
                               int64_t length) {
  int32_t entry = 0;
  download_words(context, &entry, entries.subspan(index, 1));
  if (!is_in_range(entry, static_cast<uint32_t>(length))) {
    refuse(ND4J_ERROR_INDEX, "entry ", index, " is ", entry, ", whose magnitude is outside 1 to ",
           length);
  }
  refuse(ND4J_ERROR_VALUE, "entry ", index, " is ", entry,
         ", whose position is not past that of the entry before it");
}

}  // namespace

int64_t count(Context& context, const Operand& x, const Scalar& threshold) {
  check_gradient(x.layout, "x");
  const double value = checked_threshold(threshold, x.dtype());
  return x.layout.empty() ? 0 : backend::count_reaching(context, plan_loop({&x, 1}), value);
}

void encode(Context& context, const Operand& x, const Scalar& threshold, const Operand& z) {
  check_gradient(x.layout, "x");
  const double value = checked_threshold(threshold, x.dtype());
  check_words(z.layout, "z");
  check_writable(x.layout);
  check_writable(z.layout);
  if (may_overlap(x, z)) refuse(ND4J_ERROR_VALUE, "x overlaps z, and both would be written");

  const LoopPlan plan = x.layout.empty() ? empty_plan(x) : logical_plan(x);
  const auto encode_into = [&](const Operand& words) {
    backend::threshold_encode(
        context, plan, value,
        {reinterpret_cast<int32_t*>(words.data), static_cast<size_t>(words.layout.length())});
  };
  if (z.layout.c_contiguous()) return encode_into(z);
  const Temporary words(context, word_vector(z.layout.length()));
  encode_into(words.operand());
  copy(context, words.operand(), z);
}

void decode(Context& context, const Operand& encoded, const Operand& z) {
  check_words(encoded.layout, "encoded");
  check_gradient(z.layout, "the target");
  check_writable(z.layout);
  const Header header = checked_header(context, encoded, z);
  if (header[ND4J_THRESHOLD_COUNT] == 0) return check_sum(header, 0);

  const Words entries(context, encoded, kHeaderWords, header[ND4J_THRESHOLD_COUNT], z);
  const EntryCheck found = backend::check_entries(context, entries.span(), z.layout.length());
  if (found.first_bad) refuse_entry(context, entries.span(), *found.first_bad, z.layout.length());
  check_sum(header, found.sum);
  backend::threshold_decode(context, logical_plan(z), threshold_in(header), entries.span());
}

}  // namespace nd4j::threshold
