// What the tests of searches share.
#pragma once

#include <string>

#include "tests/cli/cli_fixture.h"

namespace minigo::cli {

class ExploreTest : public CliTest {
 protected:
  // A main.go whose imports are those that `body` mentions.
  void write_main(const std::string& body, const std::string& globals = "") {
    std::string text = "package main\n";
    for (const std::string path :
         {"fmt", "math/rand", "os", "runtime", "sync", "sync/atomic", "time"}) {
      const std::string name = path.substr(path.rfind('/') + 1) + ".";
      const bool is_used = (body + globals).find(" " + name) != std::string::npos;
      if (is_used) text += "import \"" + path + "\"\n";
    }
    write("main.go", text + globals + "\nfunc main() {\n" + body + "\n}\n");
  }

  // Runs the command that a search has printed.
  Result replay(const Result& search) {
    const size_t start = search.out.find("minigo run --");
    if (start == std::string::npos) return shell("echo there is no replay; exit 99");
    return shell(search.out.substr(start, search.out.find('\n', start) - start));
  }
};

inline const std::string kBugs = "$ROOT/tests/tools/explore/bugs/";

}  // namespace minigo::cli
