// Softmax ops have the numbers 550 to 579.
#pragma once

#include "ops/row.hpp"

namespace nd4j {

// What an op makes of a line and its sum of exponentials.
enum class SoftmaxForm : uint8_t { shares, log_shares, log_total };

struct SoftmaxRow : Row<Family::softmax, rules::kFloats> {
  constexpr SoftmaxRow(int32_t op_number, const char* op_name, SoftmaxForm op_form)
      : Row(op_number, op_name), form(op_form) {}

  SoftmaxForm form;
};

struct SoftmaxOps {
  static constexpr void each(auto&& row) {
    row(SoftmaxRow(550, "softmax", SoftmaxForm::shares));
    row(SoftmaxRow(551, "log_softmax", SoftmaxForm::log_shares));
    row(SoftmaxRow(552, "logsumexp", SoftmaxForm::log_total));
  }
};

}  // namespace nd4j
