# Fails unless LIBRARY exports exactly the functions that the headers in HEADERS declare.
file(GLOB headers "${HEADERS}/*.h")
set(declared)
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(REGEX MATCHALL "\nND4J_API[^(;]*" declarations "${text}")
  list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
  list(APPEND declared ${declarations})
endforeach()

execute_process(COMMAND "${NM}" --dynamic --defined-only "${LIBRARY}"
  OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" exported "${table}")
list(TRANSFORM exported STRIP)

set(missing ${declared})
list(REMOVE_ITEM missing ${exported})
set(extra ${exported})
list(REMOVE_ITEM extra ${declared})
set(misnamed ${exported})
list(FILTER misnamed EXCLUDE REGEX "^nd4j_")
if(missing OR extra OR misnamed)
  message(FATAL_ERROR "not exported: ${missing}\nnot declared: ${extra}\nnot nd4j_*: ${misnamed}")
endif()
