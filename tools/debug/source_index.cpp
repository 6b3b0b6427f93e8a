#include "tools/debug/source_index.h"

#include <algorithm>

#include "base/text/splitting.h"
#include "frontend/syntax/walk.h"
#include "frontend/types/closure_numbers.h"
#include "tools/debug/error.h"
#include "tools/debug/places.h"

namespace minigo::tools::debug {
namespace {

using syntax::ExpressionId;
using syntax::StatementId;

// Finds the function literals that are directly inside something, in order.
struct LiteralFinder {
  void operator()(StatementId id) const { for_each_child(file, id, *this); }
  void operator()(ExpressionId id) const {
    if (file.get_if<syntax::FunctionLiteral>(id) == nullptr) return for_each_child(file, id, *this);
    found.push_back(id);
  }

  const syntax::File& file;
  std::vector<ExpressionId>& found;
};

// "main.(*List[T]).Push" becomes "main.List.Push".
std::string plain_name(std::string_view name) {
  std::string plain;
  int depth = 0;
  for (const char c : name) {
    depth += static_cast<int>(c == '[') - static_cast<int>(c == ']');
    if (depth == 0 && std::string_view("()*]").find(c) == std::string_view::npos) plain += c;
    if (depth == 0 && c == '/') plain.clear();
  }
  return plain;
}

// Where the compiler notes it, if it does.
std::optional<syntax::Position> stopping_place(const syntax::File& file, StatementId id) {
  if (const auto* clause = file.get_if<syntax::CommClause>(id))
    return clause->communication == StatementId::None ? std::optional(clause->colon) : std::nullopt;
  const bool has_no_code = file.get_if<syntax::Block>(id) != nullptr ||
                           file.get_if<syntax::Labeled>(id) != nullptr ||
                           file.get_if<syntax::EmptyStatement>(id) != nullptr;
  return has_no_code ? std::nullopt : std::optional(file.start_of(id));
}

}  // namespace

SourceIndex::SourceIndex(const std::vector<const types::FileInfo*>& files,
                         std::filesystem::path folder)
    : folder_(std::move(folder)) {
  for (const types::FileInfo* info : files) {
    const syntax::File& file = info->file;
    if (is_generated(file.name())) continue;
    files_[file.name()] = &file;
    stopping_lines_[file.name()];
    for (size_t index = 1; index < file.statement_count(); ++index) {
      const auto place = stopping_place(file, static_cast<StatementId>(index));
      if (place) stopping_lines_[file.locate(*place).file_name].insert(file.locate(*place).line);
    }
    const std::string package(file.name_of(file.package_name()));
    for (const syntax::DeclarationId id : file.declarations()) {
      const auto* function = file.get_if<syntax::FunctionDeclaration>(id);
      if (function == nullptr || function->body == StatementId::None) continue;
      std::string name = package + '.';
      for (const syntax::Field& receiver : file[function->receiver]) {
        name += plain_name(to_string(file, receiver.type)) + '.';
      }
      add_function(*info, name.append(file.name_of(function->name)), file[id].position,
                   function->body, function->type, false);
    }
  }
}

void SourceIndex::add_function(const types::FileInfo& info, const std::string& name,
                               syntax::Position position, StatementId body, ExpressionId type,
                               bool is_literal) {
  const syntax::File& file = info.file;
  const syntax::Location start = file.locate(position);
  functions_.push_back({name, start});
  stopping_lines_[start.file_name].insert(start.line);
  if (file.get<syntax::FunctionType>(type).results.empty()) {
    const syntax::Location end = file.locate(file.get<syntax::Block>(body).right_brace);
    stopping_lines_[end.file_name].insert(end.line);
  }
  std::vector<ExpressionId> literals;
  LiteralFinder{file, literals}(body);
  types::ClosureNumbers numbers;
  numbers.add(info, body);
  for (const ExpressionId id : literals) {
    const auto& literal = file.get<syntax::FunctionLiteral>(id);
    add_function(info,
                 fmt::format("{}.{}{}", name, is_literal ? "" : "func", numbers.number_of(literal)),
                 file[id].position, literal.body, literal.type, true);
  }
}

std::filesystem::path SourceIndex::path_of(std::string_view file) const {
  return (folder_ / file).lexically_normal();
}

std::string SourceIndex::find_file(std::string_view path) const {
  const std::string ending = '/' + std::filesystem::path(path).lexically_normal().native();
  std::vector<std::string_view> found;
  for (const auto& [name, lines] : stopping_lines_) {
    std::error_code ignored;
    if (name == path || equivalent(path_of(name), path_of(path), ignored)) return std::string(name);
    if (path_of(name).native().ends_with(ending)) found.push_back(name);
  }
  if (found.empty()) fail("{} is not one of the program's own files", path);
  if (found.size() > 1) fail("{} could be any of {}", path, base::join(found, ", "));
  return std::string(found.front());
}

Breakpoint SourceIndex::at_line(const std::string& file, uint32_t line) const {
  const auto lines = stopping_lines_.find(file);
  if (lines == stopping_lines_.end() || !lines->second.contains(line))
    fail("could not find a statement at {}:{}", file, line);
  return {.file = file, .line = line};
}

// A whole name goes before the end of one, and a function before a method.
std::vector<const SourceIndex::Function*> SourceIndex::functions_named(
    std::string_view name) const {
  const std::string wanted = plain_name(name);
  std::vector<const Function*> ranked[3];
  for (const Function& function : functions_) {
    if (function.name == wanted) {
      ranked[0].push_back(&function);
    } else if (function.name.ends_with('.' + wanted)) {
      ranked[base::cut(function.name, ".").second == wanted ? 1 : 2].push_back(&function);
    }
  }
  return !ranked[0].empty() ? ranked[0] : !ranked[1].empty() ? ranked[1] : ranked[2];
}

Breakpoint SourceIndex::at_function(std::string_view name) const {
  const std::vector<const Function*> found = functions_named(name);
  if (found.empty()) fail("the program's own code has no function {}", name);
  std::vector<std::string> places;
  for (const Function* function : found) {
    places.push_back(fmt::format("{} at {}:{}", function->name, function->location.file_name,
                                 function->location.line));
  }
  if (found.size() > 1) fail("{} could be any of {}", name, base::join(places, ", "));
  const syntax::Location& location = found.front()->location;
  return {.file = std::string(location.file_name), .line = location.line, .is_on_entry = true};
}

std::vector<std::string_view> SourceIndex::lines_of(std::string_view file) const {
  const auto found = files_.find(file);
  if (found == files_.end()) return {};
  std::vector<std::string_view> lines = base::split(found->second->source(), '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

}  // namespace minigo::tools::debug
