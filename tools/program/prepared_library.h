// A Loader and a Compiler that did their work on the standard library when minigo was built.
//
// The build runs minigo once to make them, and saves the memory that they lie in. A program's
// packages are then added to them as they would be to new ones. So this is only a cache.
//
// Nothing that a Loader or a Compiler keeps may point outside that memory, except into the
// executable's constants. So it may not come from malloc, from a mapping that Compiler::suspend
// does not list, or from a static variable that is set on first use, and may not be a thread or a
// file. Nor may it be a function or a constant of a shared library, since those move from run to
// run. Compiler::resume is the place to make such things again.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "compiler/compiler.h"
#include "frontend/packages/loader.h"

namespace minigo::tools {

// `minigo --prepare-library PROFILE OUTPUT` is the step of the build.
inline constexpr std::string_view kPrepareArgument = "--prepare-library";
int prepare_library(const std::filesystem::path& profile, const std::filesystem::path& output);

class PreparedLibrary {
 public:
  struct Saved;

  // Null if this executable has none, if it cannot be mapped, and every time after the first.
  static std::unique_ptr<PreparedLibrary> take();

  explicit PreparedLibrary(Saved& saved) : saved_(saved) {}
  ~PreparedLibrary() { drop_compiler(); }
  PreparedLibrary(const PreparedLibrary&) = delete;
  PreparedLibrary& operator=(const PreparedLibrary&) = delete;

  // It is never destroyed, which would touch all its pages.
  packages::Loader& loader();

  // Null if the options need other code than it holds, and every time after the first.
  std::unique_ptr<compiler::Compiler> take_compiler(types::Package* main,
                                                    const compiler::Options& options);

 private:
  void drop_compiler();

  Saved& saved_;
};

}  // namespace minigo::tools
