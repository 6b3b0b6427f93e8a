find_program(ANTLR_GENERATOR antlr4)
minigo_require(ANTLR_GENERATOR antlr4)
minigo_find_header(ANTLR_INCLUDE_DIR antlr4-runtime.h libantlr4-runtime-dev
                   PATH_SUFFIXES antlr4-runtime)
minigo_find_library(ANTLR_LIBRARY antlr4-runtime libantlr4-runtime-dev)
if(NOT ANTLR_INCLUDE_DIR)
  return()
endif()

set(generated ${PROJECT_BINARY_DIR}/generated)
set(output ${generated}/grammar)
add_custom_command(
  OUTPUT ${output}/GoLexer.cpp ${output}/GoLexer.h ${output}/GoParser.cpp ${output}/GoParser.h
  BYPRODUCTS ${output}/symbols.h
  COMMAND ${ANTLR_GENERATOR} -Dlanguage=Cpp -package minigo::grammar -no-listener -Werror
          -o ${output} GoLexer.g4 GoParser.g4
  COMMAND ${CMAKE_COMMAND} -E chdir ${output}
          ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/write_symbols.cmake
  DEPENDS GoLexer.g4 GoParser.g4 Keywords.tokens write_symbols.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the Go lexer and parser"
  VERBATIM)

# Clang rejects one header of runtime 4.9, which minigo has no use for. This copy of the runtime's
# list of headers leaves it out, and is found first.
file(STRINGS ${ANTLR_INCLUDE_DIR}/antlr4-runtime.h includes REGEX "^#include")
list(FILTER includes EXCLUDE REGEX InterpreterDataReader)
list(JOIN includes "\n" includes)
file(CONFIGURE OUTPUT ${generated}/antlr4-runtime.h CONTENT "#pragma once\n${includes}\n")

add_library(minigo_grammar STATIC ${output}/GoLexer.cpp ${output}/GoParser.cpp)
set_target_properties(minigo_grammar PROPERTIES UNITY_BUILD OFF)
# ANTLR 4.7 writes u8 string literals, whose type C++20 changed.
target_compile_options(minigo_grammar PRIVATE -fno-char8_t -w)
target_compile_definitions(minigo_grammar PUBLIC ANTLR4CPP_STATIC)
target_include_directories(minigo_grammar SYSTEM PUBLIC ${generated} ${ANTLR_INCLUDE_DIR})
target_link_libraries(minigo_grammar PUBLIC ${ANTLR_LIBRARY} Threads::Threads)
