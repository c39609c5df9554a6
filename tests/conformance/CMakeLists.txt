# Neither the harness nor the oracles include Catch2, which would cost seconds in each file.
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp oracle/*.cpp)
file(GLOB case_sources CONFIGURE_DEPENDS *_test.cpp)
add_library(conformance_harness OBJECT ${harness_sources})
add_library(conformance_cases OBJECT ${case_sources})

foreach(part conformance_harness conformance_cases)
  target_compile_features(${part} PRIVATE cxx_std_20)
  target_include_directories(${part} PRIVATE . "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${part} PRIVATE -O1 -ffp-contract=off)
  target_link_libraries(${part} PRIVATE nd4j_warnings)
endforeach()
find_package(Threads REQUIRED)
target_link_libraries(conformance_harness PUBLIC Threads::Threads)
target_link_libraries(conformance_cases PRIVATE Catch2::Catch2)
target_precompile_headers(conformance_cases PRIVATE catch2.hpp <functional> <optional>)
target_precompile_headers(conformance_harness PRIVATE
  <algorithm> <cmath> <functional> <memory> <optional> <stdexcept> <string> <vector>)

# The objects name no backend, so each library gets the same cases for the price of a link.
add_executable(conformance_cpu)
target_link_libraries(conformance_cpu PRIVATE
  conformance_cases conformance_harness nd4jcpu Catch2::Catch2WithMain)

foreach(instruction_set avx512 avx2 neon baseline)
  add_test(NAME conformance.${instruction_set} COMMAND conformance_cpu --warn NoAssertions)
  # Three threads split work unevenly, and take the threaded paths on a machine of any size.
  set_tests_properties(conformance.${instruction_set} PROPERTIES
    ENVIRONMENT
      "ND4J_TEST_INSTRUCTION_SET=${instruction_set};OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive"
    SKIP_RETURN_CODE 77
    TIMEOUT 900)
endforeach()
