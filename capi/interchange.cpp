#include <nd4j/interchange.h>

#include "base/error.hpp"
#include "guarded.hpp"
#include "memory/access.hpp"
#include "memory/allocator.hpp"

using namespace nd4j;

nd4j_status nd4j_export_on_stream(nd4j_context* context, const void* address) {
  return guarded("export_on_stream", [&] {
    // In this order, so that no call can be queued on the block in between.
    Allocator::instance().add_export(address);
    try {
      take_turn(resolve(context), address, true);
    } catch (...) {
      Allocator::instance().remove_export(address);
      throw;
    }
  });
}

nd4j_status nd4j_find_device(const void* address, int32_t* device) {
  return guarded("find_device", [&] {
    int32_t& result = required(device, "device");
    const Place place = backend::kHasStreams ? Allocator::instance().place_of(address) : kShared;
    if (place == kPageable) {
      refuse(ND4J_ERROR_VALUE, "the address is in pageable host memory, which no device can reach");
    }
    result = place;
  });
}
