// The program's own source: the lines that it can stop at, and where its functions begin.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/types/info.h"
#include "tools/debug/messages.h"

namespace minigo::tools::debug {

class SourceIndex {
 public:
  // The files' names are relative to `folder`.
  SourceIndex(const std::vector<const types::FileInfo*>& files, std::filesystem::path folder);

  // These throw Error unless there is exactly one such thing.

  // By its whole path or the end of that. Returns its name.
  std::string find_file(std::string_view path) const;
  Breakpoint at_line(const std::string& file, uint32_t line) const;
  // Such as "work", "main.work", "T.Method", "main.(*T).Method" or "main.main.func1".
  Breakpoint at_function(std::string_view name) const;

  bool has_function(std::string_view name) const { return !functions_named(name).empty(); }
  std::filesystem::path path_of(std::string_view file) const;
  // Empty if the file is not the program's own.
  std::vector<std::string_view> lines_of(std::string_view file) const;

 private:
  struct Function {
    std::string name;  // With its package's, and with no punctuation but dots.
    syntax::Location location;
  };

  void add_function(const types::FileInfo& info, const std::string& name, syntax::Position position,
                    syntax::StatementId body, syntax::ExpressionId type, bool is_literal);
  std::vector<const Function*> functions_named(std::string_view name) const;

  const std::filesystem::path folder_;
  std::map<std::string_view, const syntax::File*> files_;
  std::map<std::string_view, std::set<uint32_t>, std::less<>> stopping_lines_;
  std::vector<Function> functions_;
};

}  // namespace minigo::tools::debug
