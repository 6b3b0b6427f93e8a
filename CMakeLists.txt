cmake_minimum_required(VERSION 3.22)
project(minigo VERSION 0.1.0 DESCRIPTION "A Go interpreter on a real G/M/P runtime" LANGUAGES CXX ASM)

option(MINIGO_TESTS "Build the tests" ON)
option(MINIGO_WERROR "Treat compiler warnings as errors" OFF)
set(MINIGO_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as thread or address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2") # Assertions stay on: they guard invariants, off the hot paths.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A layer's files read the same large headers, so compiling them together takes a third of the time.
option(CMAKE_UNITY_BUILD "Compile each layer as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers>")
# GCC mistakes a file in such a unit for a header.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
# It also takes the unused room of an inlined vector for a value that is read.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>)
if(MINIGO_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Werror>)
endif()
if(MINIGO_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${MINIGO_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${MINIGO_SANITIZE})
endif()

find_package(Threads REQUIRED)

# Notes the Debian package of a dependency that was not found. One error at the end names them all.
function(minigo_require found package)
  if(NOT ${found})
    set_property(GLOBAL APPEND PROPERTY MINIGO_MISSING_PACKAGES ${package})
  endif()
endfunction()

# Notes a file of someone else's that goes into minigo, for cli/notices to find its licence.
function(minigo_note_dependency file)
  set_property(GLOBAL APPEND PROPERTY MINIGO_DEPENDENCIES ${file})
endfunction()

# Sets `variable` to the folder that holds a header. Further arguments go to find_path.
function(minigo_find_header variable header package)
  find_path(${variable} ${header} ${ARGN})
  minigo_require(${variable} ${package})
  minigo_note_dependency(${${variable}}/${header})
endfunction()

# Sets `variable` to a library's path, preferring the static archive because every shared library
# slows start-up.
function(minigo_find_library variable name package)
  find_library(${variable} NAMES lib${name}.a ${name})
  minigo_require(${variable} ${package})
  minigo_note_dependency(${${variable}})
  if(NOT ${variable} MATCHES "\\.a$")
    set_property(GLOBAL PROPERTY MINIGO_LACKS_AN_ARCHIVE ON)
  endif()
endfunction()

# The same for a library under the LGPL. Whoever passed on a binary that held a copy of one would
# have to supply the means to link it again, so only the shared form will do.
function(minigo_find_shared_library variable name package)
  find_library(${variable} NAMES lib${name}.so)
  minigo_require(${variable} ${package})
  minigo_note_dependency(${${variable}})
endfunction()

# Declares the current folder as a layer that links only the targets listed after its name. The
# layer takes in the subfolders that have no CMakeLists.txt of their own.
function(minigo_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB other_layers */CMakeLists.txt)
  foreach(layer IN LISTS other_layers)
    cmake_path(GET layer PARENT_PATH folder)
    file(GLOB_RECURSE others ${folder}/*.cpp)
    list(REMOVE_ITEM sources ${others})
  endforeach()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# {fmt}'s formatting engine, compiled once. Debian has no static archive of it, and its
# header-only form would be compiled again in every file that words a message.
minigo_find_header(FMT_INCLUDE_DIR fmt/core.h libfmt-dev)
file(CONFIGURE OUTPUT fmt_engine.cpp CONTENT [[
#define FMT_HEADER_ONLY
#include <fmt/format.h>
std::string (*minigo_fmt_engine)(fmt::string_view, fmt::format_args) = &fmt::vformat;
]])
add_library(minigo_fmt STATIC ${CMAKE_BINARY_DIR}/fmt_engine.cpp)
target_include_directories(minigo_fmt SYSTEM PUBLIC ${FMT_INCLUDE_DIR})

foreach(layer IN ITEMS base grammar frontend/syntax frontend/types frontend/modules
                       frontend/packages runtime vm compiler stdlib tools cli)
  add_subdirectory(${layer})
endforeach()

if(MINIGO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

get_property(missing GLOBAL PROPERTY MINIGO_MISSING_PACKAGES)
if(missing)
  list(REMOVE_DUPLICATES missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR "minigo needs these Debian packages, or their equivalents:\n  ${missing}\n"
                      "`./setup.sh install` installs them. With -DMINIGO_TESTS=OFF, GoogleTest and "
                      "Python are not needed.")
endif()
