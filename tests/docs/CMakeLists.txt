add_test(NAME docs COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py
                           $<TARGET_FILE_DIR:minigo>)
