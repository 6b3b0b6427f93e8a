minigo_unit_tests(memory_tests minigo_runtime FOLDERS types heap gc maps)
minigo_unit_tests(sched_tests minigo_runtime FOLDERS sched)
minigo_unit_tests(chan_tests minigo_runtime FOLDERS chan sync)
