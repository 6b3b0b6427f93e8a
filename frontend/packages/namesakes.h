// Finds the packages of a program that share a name. As in Go, a message gives the path of such a
// package in place of its name.
//
// It goes by what the program imports, directly or not. Which packages of the library are open must
// not matter, since that depends on what was checked ahead.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace minigo::packages {

// The paths that a package of the library imports, found without opening it.
using LibraryImports = std::function<std::vector<std::string_view>(std::string_view path)>;

class Namesakes {
 public:
  using Paths = std::set<std::string, std::less<>>;

  // `imports` may be null, to add this package alone.
  void add(std::string_view path, std::string_view name, const LibraryImports& imports = nullptr);

  const Paths& paths() const { return namesakes_; }

 private:
  Paths added_, namesakes_;
  std::map<std::string, std::string_view, std::less<>> first_paths_;  // By name.
};

}  // namespace minigo::packages
