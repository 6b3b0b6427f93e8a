// Finds the tests, benchmarks, fuzz tests and examples of a package, and writes the Go source of a
// package main that hands them to package testing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/ast.h"
#include "frontend/syntax/diagnostics.h"

namespace minigo::packages {

inline constexpr const char* kTestMainFile = "_testmain.go";

class TestMain {
 public:
  TestMain(std::string_view import_path, std::string_view module_path)
      : import_path_(import_path), module_path_(module_path) {}

  // Imports a package and lists what its _test.go files declare. Reports a test function that has
  // the wrong signature.
  void add_package(std::string_view import_path, const std::vector<syntax::File>& files,
                   syntax::Diagnostics& diagnostics);

  std::string source() const;

 private:
  void add_function(std::string_view qualifier, const syntax::File& file,
                    const syntax::Declaration& declaration, syntax::Diagnostics& diagnostics);

  std::string import_path_, module_path_;
  int package_count_ = 0;
  bool qualifier_used_ = false;
  std::string imports_;
  std::string test_main_;                                     // Empty if there is no TestMain.
  std::string tests_, benchmarks_, fuzz_targets_, examples_;  // Elements of composite literals.
};

}  // namespace minigo::packages
