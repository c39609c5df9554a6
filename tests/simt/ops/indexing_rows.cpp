#include "catch2.hpp"
#include "oracle/indexing.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

// They run from 0 to 5, so nearly all repeat.
Array indices_of(Scene& scene) { return scene.square(ND4J_INT64, 1); }

// Has room for each of those indices along its second axis.
Array target_for(int64_t rows) { return {ND4J_FLOAT32, c_order({rows, 6}), {1}}; }

Rows indexing_rows() {
  Rows rows;
  rows["exec_gather"] = [](Scene& scene, const Visit& visit) {
    visit(gather(target_for(1), {indices_of(scene)}, 1));
    visit(gather(target_for(6), {indices_of(scene), scene.square(ND4J_INT32)}, 0));
  };
  rows["exec_pull_rows"] = [](Scene& scene, const Visit& visit) {
    visit(pull_rows(scene.square(), std::vector<int64_t>(scene.side, -1), 0));
  };
  rows["exec_take_along_axis"] = [](Scene& scene, const Visit& visit) {
    visit(take_along_axis(target_for(scene.side), indices_of(scene), 1));
  };
  rows["exec_scatter"] = [](Scene& scene, const Visit& visit) {
    const Array z = target_for(scene.side);
    const Array indices = indices_of(scene).view(c_order({scene.side}));
    for (const char* name : {"scatter_assign", "scatter_add", "scatter_min", "scatter_max"}) {
      visit({scatter(name, z, {indices}, 1, scene.square()), z});
    }
  };
  rows["exec_scatter_along_axis"] = [](Scene& scene, const Visit& visit) {
    const Array z = target_for(scene.side);
    visit({scatter_along_axis("scatter_add", z, indices_of(scene), 1, scene.square()), z});
  };
  rows["exec_mask_select"] = [](Scene& scene, const Visit& visit) {
    visit(mask_select(scene.square(), scene.square(ND4J_BOOL), 0));
    visit(mask_select(scene.square(), Array(ND4J_BOOL, c_order({scene.side}), {1, 0}), 0));
  };
  rows["exec_mask_assign"] = [](Scene& scene, const Visit& visit) {
    const Array z = scene.square(ND4J_FLOAT32, 2);
    const Array mask = scene.square(ND4J_BOOL);
    visit({mask_assign(z, mask, 0, scene.vector(counted(mask))), z});
  };
  rows["exec_nonzero"] = [](Scene& scene, const Visit& visit) {
    visit(nonzero(scene.square(ND4J_BOOL)));
  };
  return rows;
}

const AddsRows kRows(indexing_rows);

TEST_CASE("pulling rows, and filling by a mask, do not wait for the device", "[indexing]") {
  Scene scene(16, false);
  const Array z = scene.square();
  for (const Trial& trial : {Trial(pull_rows(z, {3, 1}, 0)),
                             {mask_assign(z, scene.square(ND4J_BOOL), 0, scene.vector(1, 1)), z}}) {
    const simt_counters used = trial.count();
    CHECK(used.launches == 1);
    CHECK(used.downloads + used.synchronizations == 0);
  }
}

}  // namespace
}  // namespace conformance
