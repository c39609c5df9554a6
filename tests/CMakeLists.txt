add_subdirectory(c)
add_subdirectory(conformance)
