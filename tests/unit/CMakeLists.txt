# Parts whose behaviour the C interface cannot reach or cannot show.
file(GLOB cases CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit ${cases} ${PROJECT_SOURCE_DIR}/src/runtime/system_limits.cpp)
target_include_directories(unit PRIVATE ../conformance ${PROJECT_SOURCE_DIR}/src
                           ${PROJECT_SOURCE_DIR}/cpu)
target_compile_options(unit PRIVATE -O1)
target_link_libraries(unit PRIVATE nd4j_warnings Catch2::Catch2WithMain)
add_test(NAME unit COMMAND unit)
