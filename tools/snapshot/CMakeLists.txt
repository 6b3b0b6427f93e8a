minigo_layer(minigo_snapshot minigo_base)
if(MINIGO_SANITIZE) # Sanitizers have their own operators new and delete.
  set_source_files_properties(operators.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
