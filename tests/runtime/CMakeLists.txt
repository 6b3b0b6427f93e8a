minigo_unit_tests(memory_tests minigo_runtime FOLDERS types heap gc maps)
minigo_unit_tests(sched_tests minigo_runtime FOLDERS sched events)
minigo_unit_tests(chan_tests minigo_runtime FOLDERS chan sync)
minigo_unit_tests(seeded_tests minigo_runtime FOLDERS seeded)
