find_package(Python3 REQUIRED COMPONENTS Interpreter)

# One test for each program, named FOLDER/NAME and labelled with its folder.
file(GLOB programs CONFIGURE_DEPENDS */*.go ${PROJECT_SOURCE_DIR}/samples/*.go)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  cmake_path(GET program PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  add_test(NAME ${folder}/${name}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance.py
                   --minigo $<TARGET_FILE:minigo> ${program})
  set_tests_properties(${folder}/${name} PROPERTIES LABELS "conformance;${folder}")
endforeach()
