// The arrays that a File is made of.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/syntax/nodes.h"
#include "frontend/syntax/position.h"

namespace minigo::syntax {

// From `position` on, a //line comment renames the file and renumbers its lines.
struct LineDirective {
  Position position;
  Text file_name;
  uint32_t line = 0;
  uint32_t column = 0;
};

struct FileRoot {
  Text name;
  Text source;
  Text doc;               // The comments right above `package`.
  Text build_constraint;  // What follows `//go:build`.
  ExpressionId package_name{};
  DeclarationList imports;
  DeclarationList declarations;
};

// The part of a file that is always in memory.
struct FileOutline {
  FileRoot root;
  // Decoded strings and other text that is not in the source. Their offsets follow the source's.
  std::vector<char> characters;
};

// The larger part, which a file of the library keeps packed until something reads it.
struct FileNodes {
  std::vector<char> source;
  std::vector<Expression> expressions;
  std::vector<Statement> statements;
  std::vector<Declaration> declarations;
  std::vector<ExpressionId> expression_lists;
  std::vector<StatementId> statement_lists;
  std::vector<DeclarationId> declaration_lists;
  std::vector<Field> fields;
  std::vector<FragmentItem> fragment_items;
  std::vector<Position> line_starts;
  std::vector<LineDirective> line_directives;
  std::vector<Directive> directives;
};

// A File while it is being built.
struct FileStorage : FileOutline, FileNodes {
  // Starts with the source, its line table and the nodes that the None ids stand for.
  FileStorage(std::string_view name, std::string_view text);
  FileStorage(const FileOutline& outline, const FileNodes& nodes)
      : FileOutline(outline), FileNodes(nodes) {}

  Text add_text(std::string_view text);
};

}  // namespace minigo::syntax
