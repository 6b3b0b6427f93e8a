// What `go test` prints about one package, as text or as JSON events.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "base/os/child_process.h"
#include "tools/test/events.h"
#include "tools/test/test.h"

namespace minigo::tools {

class PackageReport {
 public:
  PackageReport(std::string import_path, const TestOptions& options)
      : import_path_(std::move(import_path)), options_(options) {}

  // Each of these is a whole report. `uncompilable` names the package that failed to compile, and
  // is empty if the failure came before compiling.
  void cannot_build(std::string_view errors, const std::string& uncompilable);
  void has_no_tests(bool has_uncovered_statements);

  // For a package that runs: the start, the output in pieces of any size, and the end.
  void start();
  void take_output(std::string_view text);
  void finish(const base::ChildStatus& status, std::string_view remark = "");

 private:
  bool shows_all_output() const;
  std::string remarks() const;
  void print_result(std::string_view action, const std::string& lines,
                    std::string_view failed_build = "");
  double seconds() const;

  const std::string import_path_;
  const TestOptions& options_;
  std::optional<EventWriter> events_;
  std::chrono::steady_clock::time_point start_;
  std::string output_;  // If it is shown as it comes, only its end.
};

}  // namespace minigo::tools
