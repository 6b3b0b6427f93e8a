// The stream of JSON events that `go test -json` writes, and `go doc test2json` describes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace minigo::tools {

// Prints the events of one package.
class EventWriter {
 public:
  // Prints the event "start".
  explicit EventWriter(std::string package);

  // Takes the output of tests that run with -test.v=test2json, cut anywhere.
  void take_output(std::string_view text);
  // Takes lines that belong to no test. The tests' output is over.
  void take_summary(std::string_view text);
  // `action` is "pass", "fail" or "skip". `failed_build` names a package, or is empty.
  void finish(std::string_view action, double seconds, std::string_view failed_build);

  // What stopped a package from being built. It comes before the events of those that need it.
  static void print_build_failure(std::string_view package, std::string_view errors);

 private:
  void take_line(std::string_view line);
  bool take_progress(std::string_view line);
  bool take_result(std::string_view line);
  void end_result();
  void emit(std::string_view action, std::string_view more_fields = "");
  void emit_output(std::string_view text);

  struct Result {
    std::string action, fields;
  };

  const std::string package_;
  std::string test_;              // Whose output is coming.
  std::optional<Result> result_;  // Of that test. It waits, since a report may follow its line.
  std::string unfinished_line_;
  std::string events_;  // Not printed yet.
};

}  // namespace minigo::tools
