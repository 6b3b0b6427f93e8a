// The file that -coverprofile names, which gathers the profiles of all the packages.
#pragma once

#include <string>
#include <string_view>

#include "tools/test/test.h"

namespace minigo::tools {

// A file for one package's tests and their children to write in. It has no name in any folder, so
// nothing is left of it however they end.
class UnnamedFile {
 public:
  UnnamedFile();  // Throws std::system_error.
  ~UnnamedFile();
  UnnamedFile(const UnnamedFile&) = delete;
  UnnamedFile& operator=(const UnnamedFile&) = delete;

  const std::string& path() const { return path_; }  // Valid in other processes too.

 private:
  int file_;
  std::string path_;
};

// Copies of this process may add to it side by side. Any method may throw std::system_error.
class CoverProfile {
 public:
  // Starts the file, if one is asked for.
  explicit CoverProfile(const TestOptions& options);
  ~CoverProfile();
  CoverProfile(const CoverProfile&) = delete;
  CoverProfile& operator=(const CoverProfile&) = delete;

  void add(std::string_view lines) const;
  void add_profile(const UnnamedFile& part) const;

 private:
  std::string path_;
  int file_ = -1;
};

}  // namespace minigo::tools
