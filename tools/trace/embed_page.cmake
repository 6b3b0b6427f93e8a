# Joins the files of page/ into one page, and writes that to OUTPUT as C++.
#
# The modules become one script, with main.js last. So their top-level names must all differ, and
# only main.js may use what it imports as it loads.
file(GLOB modules page/*.js)
list(FILTER modules EXCLUDE REGEX "/main\\.js$")
foreach(module IN LISTS modules ITEMS page/main.js)
  file(READ ${module} text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND SCRIPT "${text}")
endforeach()
file(READ page/page.css STYLE)
set(TRACE ")page\", kPageEnd = R\"page(")

file(READ page/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${OUTPUT} "#include <string_view>
namespace minigo::tools::trace {
extern const std::string_view kPageStart = R\"page(${page})page\";
}
")
