// The file that -coverprofile names, which gathers the profiles of all the packages.
#pragma once

#include <string>
#include <string_view>

#include "tools/test/test.h"

namespace minigo::tools {

// Copies of this process may add to it side by side. Any method may throw std::system_error.
class CoverProfile {
 public:
  // Starts the file, if one is asked for.
  explicit CoverProfile(const TestOptions& options);
  ~CoverProfile();
  CoverProfile(const CoverProfile&) = delete;
  CoverProfile& operator=(const CoverProfile&) = delete;

  void add(std::string_view lines) const;

  // A file for one package's tests to write their profile in. It has no name in any folder, so
  // nothing is left of it however they end.
  class Part {
   public:
    explicit Part(const CoverProfile& whole);
    ~Part();
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;

    // Valid in a copy of this process too. Empty if no profile is asked for.
    std::string path() const;
    void add_to_whole() const;

   private:
    const CoverProfile& whole_;
    int file_ = -1;
  };

 private:
  std::string path_;
  int file_ = -1;
};

}  // namespace minigo::tools
