# One test for each program that the patterns match, named CHECK/FOLDER/NAME.
function(minigo_seeded_checks check)
  file(GLOB programs CONFIGURE_DEPENDS ${ARGN})
  foreach(program IN LISTS programs)
    cmake_path(GET program STEM name)
    cmake_path(GET program PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    add_test(NAME ${check}/${folder}/${name}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/seeded_checks.py ${check}
                     $<TARGET_FILE:minigo> ${program})
    set_tests_properties(${check}/${folder}/${name} PROPERTIES LABELS "seeded;${check}")
  endforeach()
endfunction()

set(samples ${PROJECT_SOURCE_DIR}/samples/*.go)
set(conformance ${PROJECT_SOURCE_DIR}/tests/conformance)
minigo_seeded_checks(explore bugs/*.go)
minigo_seeded_checks(save bugs/*_bug.go)
foreach(pair IN ITEMS atomicity deadlock_with_ticker double_close field_race guard_timeout
                      lock_order lost_signal racy_map recursive_rlock stale_cas three_switches
                      waitgroup_add_inside)
  minigo_seeded_checks(exhaustive bugs/${pair}_bug.go bugs/${pair}_fixed.go)
endforeach()
add_test(NAME exhaustive/reduction
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/reduction_test.py
                 $<TARGET_FILE:minigo>)
set_tests_properties(exhaustive/reduction PROPERTIES LABELS "seeded;exhaustive")
minigo_seeded_checks(repeat ${samples})
minigo_seeded_checks(race ${samples} ${conformance}/scheduler/*.go ${conformance}/library/*.go
                     ${conformance}/runtime/*.go ${conformance}/language/*.go)
