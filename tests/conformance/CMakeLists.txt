function(minigo_conformance_test name program labels environment)
  add_test(NAME ${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance.py
                                --minigo $<TARGET_FILE:minigo> ${ARGN} ${program})
  # Verifying compiles the library afresh, so the plain run leaves it off and tests the snapshot.
  if(NOT "conformance" IN_LIST labels)
    list(APPEND environment MINIGO_VERIFY=1)
  endif()
  set_tests_properties(${name} PROPERTIES LABELS "${labels}" ENVIRONMENT "${environment}")
  # These show that two Ps run at once, so no other test may take one of the CPUs.
  if(name MATCHES "scheduler/(parallel_handshake|work_stealing)$")
    set_tests_properties(${name} PROPERTIES RUN_SERIAL ON)
  endif()
endfunction()

# These print the order in which goroutines run when none is preempted early.
set(need_whole_time_slices
    samples/run_order scheduler/global_queue_batch scheduler/global_queue_every_61
    scheduler/gosched_global_tail scheduler/ring_overflow scheduler/run_next_slot
    scheduler/syscall_return_needs_p)

# One test for each program, named FOLDER/NAME and labelled with its folder, one more without
# the optimisations, and one under each stress switch, as bytecode and as machine code.
file(GLOB programs CONFIGURE_DEPENDS */*.go ${PROJECT_SOURCE_DIR}/samples/*.go)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  cmake_path(GET program PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set(name ${folder}/${name})
  minigo_conformance_test(${name} ${program} "conformance;${folder}" "")
  if(folder STREQUAL errors)
    continue()
  endif()
  minigo_conformance_test(unoptimized/${name} ${program} unoptimized "" --no-optimize)
  set(stress_gc "MINIGO_STRESS_GC=5;GODEBUG=gccheckmark=1")
  minigo_conformance_test(stress-gc/${name} ${program} stress "${stress_gc};MINIGO_NO_JIT=1")
  minigo_conformance_test(stress-jit/${name} ${program} stress "${stress_gc};MINIGO_STRESS_JIT=1")
  if(NOT name IN_LIST need_whole_time_slices)
    minigo_conformance_test(stress-preempt/${name} ${program} stress
                            "MINIGO_STRESS_PREEMPT=1;MINIGO_STRESS_JIT=1")
    minigo_conformance_test(stress-loops/${name} ${program} stress
                            "MINIGO_STRESS_PREEMPT=1;MINIGO_STRESS_LOOPS=1")
  endif()
endforeach()
