#include "oracle/training.hpp"
#include "catch2.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

TEST_CASE("a sum of any number of small arrays is one launch, after one upload at most",
          "[training]") {
  Scene scene(256, false);
  for (const bool mixed : {false, true}) {
    for (const int64_t inputs : {2, 64, 8192}) {
      std::vector<Array> xs;
      for (int64_t i = 0; i < inputs; ++i) {
        const Array x = scene.square(mixed && i % 3 == 0 ? ND4J_INT16 : ND4J_FLOAT32);
        Layout layout = (mixed && i % 2 == 0 ? f_order : c_order)({2, 3});
        layout.offset = i * 8;
        xs.push_back(x.view(layout));
      }
      const simt_counters used = Trial(average(xs)).count();
      CHECK(used.launches == 1);
      CHECK(used.uploads == (inputs > 64 ? 1 : 0));
      CHECK(used.downloads + used.synchronizations == 0);
    }
  }
}

}  // namespace
}  // namespace conformance
