# Gathers the notices of Go's library and of DEPENDENCIES, which lists the headers and libraries that
# the build found. It writes these into the working directory:
#
#   copyright    the notices, which refer to Debian's copies of the common licences
#   NOTICES.txt  the same, followed by those licences
#   notices.cpp  NOTICES.txt as a constant
#   missing.txt  the dependencies whose licence was not found
cmake_minimum_required(VERSION 3.22)

string(REPEAT "=" 79 rule)
function(add_section title file)
  file(READ ${file} body)
  set(text "${text}\n${rule}\n${title}\n${rule}\n\n${body}" PARENT_SCOPE)
endfunction()

# Sets `title` and `licence` from the Debian package that owns `file`, if one does.
function(ask_dpkg file)
  execute_process(COMMAND dpkg-query --search ${file} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+)(:[a-z0-9]+)?: /")
    set(licence /usr/share/doc/${CMAKE_MATCH_1}/copyright PARENT_SCOPE)
    execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}"
                            ${CMAKE_MATCH_1}${CMAKE_MATCH_2} OUTPUT_VARIABLE title)
    set(title "${title}" PARENT_SCOPE)
  endif()
endfunction()

set(text "minigo holds or loads the software below, whose notices and licences follow. They say
nothing of minigo's own code, for which its owner has not yet chosen a licence.

The libraries that are offered only under the GNU LGPL or GPL (the GNU C Library, GMP and Nettle)
are used under the LGPL. They are not copied into minigo, which loads them as shared libraries, so
you can replace them. GCC's libraries are used under its Runtime Library Exception.
")
add_section("The standard library of ${GO_VERSION}, with the modules that it vendors" ${GO_NOTICES})

set(titles "")
set(missing "")
foreach(file IN LISTS DEPENDENCIES)
  cmake_path(NORMAL_PATH file)
  cmake_path(GET file STEM name)
  set(title ${file})
  set(licence ${LICENSE_FOLDER}/${name}.txt)
  if(NOT LICENSE_FOLDER OR NOT EXISTS ${licence})
    set(licence "")
    file(REAL_PATH ${file} real_file)
    ask_dpkg(${real_file})
  endif()
  if(title IN_LIST titles)
    continue()
  endif()
  list(APPEND titles ${title})
  if(EXISTS "${licence}")
    add_section("${title}" ${licence})
  else()
    string(APPEND missing "  ${name}.txt, for ${file}\n")
  endif()
endforeach()
if(missing)
  set(missing "These notices are incomplete. The folder MINIGO_LICENSE_FOLDER lacks:\n${missing}")
  message(WARNING "${missing}")
  string(PREPEND text "${missing}\n")
endif()
file(WRITE missing.txt "${missing}")

# Files under the Apache License point to it by its address.
if(text MATCHES "apache.org/licenses/LICENSE-2.0")
  string(APPEND text "\nOn Debian, the Apache License is /usr/share/common-licenses/Apache-2.0.\n")
endif()
file(WRITE copyright "${text}")

string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${text}")
list(SORT common)
foreach(file IN LISTS common)
  file(REAL_PATH ${file} file)
  if(EXISTS ${file} AND NOT file IN_LIST titles)
    list(APPEND titles ${file})
    add_section(${file} ${file})
  endif()
endforeach()
file(WRITE NOTICES.txt "${text}")
file(WRITE notices.cpp "#include \"cli/notices/notices.h\"
using namespace std::string_view_literals;
const std::string_view minigo::cli::kNotices = R\"notices(${text})notices\"sv;
")
