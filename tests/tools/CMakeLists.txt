minigo_unit_tests(tools_tests minigo_tools FOLDERS race seeded snapshot)
