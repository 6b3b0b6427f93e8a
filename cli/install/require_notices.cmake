# A package is made to be passed on, so none is made without every notice.
file(READ ${CPACK_MINIGO_MISSING_NOTICES} missing)
if(missing)
  message(FATAL_ERROR "${missing}")
endif()
