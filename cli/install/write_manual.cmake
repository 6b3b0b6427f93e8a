# Writes ${manual}.gz from minigo.1.in and the help that ${minigo} prints, so the two cannot differ.

# Sets `help` to what `minigo ARGN --help` prints, and appends that to `commands` as a subsection.
function(add_help)
  execute_process(COMMAND ${minigo} ${ARGN} --help OUTPUT_VARIABLE help
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${help}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "`" "\\(ga" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  set(commands "${commands}.SS minigo ${ARGN}\n.nf\n${text}\n.fi\n" PARENT_SCOPE)
  set(help "${help}" PARENT_SCOPE)
endfunction()

set(commands "")
add_help()
string(REGEX MATCH "\nCommands:(\n [^\n]+)+" names "${help}")
string(REGEX MATCHALL "\n  [a-z]+" names "${names}")
foreach(name IN LISTS names)
  string(STRIP ${name} name)
  add_help(${name})
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/minigo.1.in ${manual} @ONLY)
execute_process(COMMAND gzip -9nf ${manual} COMMAND_ERROR_IS_FATAL ANY)
