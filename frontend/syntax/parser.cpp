#include "frontend/syntax/parser.h"

#include <fmt/core.h>

#include "frontend/syntax/builder.h"
#include "frontend/syntax/characters.h"
#include "frontend/syntax/comments.h"
#include "frontend/syntax/walk.h"

namespace minigo::syntax {
namespace {

// Chains such as `a + b + c` and `a.b.c` are flat in the grammar, but deep in the tree.
template <typename Id>
void check_depth(const File& file, Id id, int depth) {
  if (depth > kMaxTreeDepth) throw SyntaxError{file[id].position, too_deep_message()};
  for_each_child(file, id, [&](auto child) { check_depth(file, child, depth + 1); });
}

void build(std::string_view name, std::string_view source, Rule start, FileStorage& storage) {
  check_encoding(source);
  TokenList list = scan(source);
  read_line_directives(list, name, storage);
  if (start == Rule::ReplInput) mark_function_declarations(list);
  const ParseTree tree = recognize(list, start);

  Builder builder(tree, storage);
  if (start == Rule::ReplInput) {
    builder.repl_input(Cursor(tree));
  } else {
    builder.source_file(Cursor(tree));
    read_directives(list, storage);
    storage.root.build_constraint = storage.add_text(find_build_constraint(source));
  }
}

void check_depth(const File& file) {
  for (const DeclarationId id : file.declarations()) check_depth(file, id, 1);
  for (const FragmentItem& item : file.fragment_items()) check_depth(file, item.statement, 1);
}

void fill_in_strings(std::string_view source, std::span<const std::string> strings,
                     FileStorage& storage) {
  auto next = strings.begin();
  for (Expression& expression : storage.expressions) {
    if (next == strings.end()) return;
    auto* literal = std::get_if<Literal>(&expression.node);
    if (literal != nullptr && source.substr(expression.position.offset).starts_with("``")) {
      literal->value = storage.add_text(*next++);
    }
  }
}

FragmentResult parse(std::string_view name, std::string_view source, Rule start,
                     Diagnostics& diagnostics, std::span<const std::string> strings = {}) {
  if (source.size() > kMaxSourceBytes) {
    diagnostics.add(
        fmt::format("{}: file is too large (the limit is {} MB)", name, kMaxSourceBytes >> 20));
    return {};
  }
  FileStorage storage(name, source);
  const auto refuse = [&](const File& file, SyntaxError& error) {
    diagnostics.add(file, error.position, std::move(error.message));
    return FragmentResult{std::nullopt, error.input_ended};
  };
  try {
    build(name, source, start, storage);
  } catch (SyntaxError& error) {
    return refuse(File(std::move(storage)), error);
  }
  fill_in_strings(source, strings, storage);
  const File file(std::move(storage));
  try {
    check_depth(file);
  } catch (SyntaxError& error) {
    return refuse(file, error);
  }
  return {file};
}

}  // namespace

std::optional<File> parse_file(std::string_view name, std::string_view source,
                               Diagnostics& diagnostics) {
  return parse(name, source, Rule::SourceFile, diagnostics).file;
}

std::optional<File> parse_with_strings(std::string_view name, std::string_view source,
                                       std::span<const std::string> strings,
                                       Diagnostics& diagnostics) {
  return parse(name, source, Rule::SourceFile, diagnostics, strings).file;
}

FragmentResult parse_fragment(std::string_view name, std::string_view source,
                              Diagnostics& diagnostics) {
  return parse(name, source, Rule::ReplInput, diagnostics);
}

}  // namespace minigo::syntax
