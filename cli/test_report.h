// The line in which `go test` gives its verdict on a package.
#pragma once

#include <fmt/core.h>

#include <chrono>
#include <string>
#include <string_view>

#include "frontend/packages/loader.h"

namespace minigo::cli {

// For a package that has no tests, or whose tests do not compile.
inline std::string verdict_without_run(const packages::Loader::Tests& tests) {
  return tests.exist ? fmt::format("FAIL\t{} [build failed]\n", tests.import_path)
                     : fmt::format("?   \t{}\t[no test files]\n", tests.import_path);
}

inline constexpr std::string_view kNoTestsToRun = "no tests to run";

inline std::string verdict_after_run(const packages::Loader::Tests& tests, bool passed,
                                     std::chrono::steady_clock::time_point start,
                                     std::string_view remark) {
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return fmt::format("{}\t{}\t{:.3f}s{}\n", passed ? "ok  " : "FAIL", tests.import_path,
                     time.count(), remark.empty() ? "" : fmt::format(" [{}]", remark));
}

}  // namespace minigo::cli
