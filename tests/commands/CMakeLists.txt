file(GLOB cases CONFIGURE_DEPENDS cases/*.txt)
foreach(case IN LISTS cases)
  cmake_path(GET case STEM name)
  add_test(NAME commands/${name} COMMAND Python3::Interpreter -B
           ${CMAKE_CURRENT_SOURCE_DIR}/run_cases.py $<TARGET_FILE:minigo> ${case})
  set_tests_properties(commands/${name} PROPERTIES LABELS commands)
endforeach()

add_test(NAME commands/download COMMAND Python3::Interpreter -B
         ${CMAKE_CURRENT_SOURCE_DIR}/download_test.py $<TARGET_FILE:minigo>)
set_tests_properties(commands/download PROPERTIES LABELS commands)
