// The abstract syntax tree of one source file.
//
// A File is a view of one blob of bytes that holds the source, the nodes and the lists. Nothing in
// the blob is a pointer, so the standard library's blobs are made when minigo is built and used
// where they lie in the executable. Files are cheap to copy, and copies share the blob.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "frontend/syntax/nodes.h"
#include "frontend/syntax/position.h"

namespace minigo::syntax {

// The place of a node in a side table of File::expression_count() entries, and so on.
constexpr uint32_t index_of(ExpressionId id) { return static_cast<uint32_t>(id); }
constexpr uint32_t index_of(StatementId id) { return static_cast<uint32_t>(id); }
constexpr uint32_t index_of(DeclarationId id) { return static_cast<uint32_t>(id); }

// From `position` on, a //line comment renames the file and renumbers its lines.
struct LineDirective {
  Position position;
  Text file_name;
  uint32_t line = 0;
  uint32_t column = 0;
};

// What a file holds besides its nodes.
struct FileRoot {
  Text name;
  Text source;
  Text doc;               // The comments right above `package`.
  Text build_constraint;  // What follows `//go:build`.
  ExpressionId package_name{};
  DeclarationList imports;
  DeclarationList declarations;
};

// The arrays of a file. `Array` is std::vector while it is built and a span once it is a blob.
template <template <typename> typename Array>
struct Tables {
  Array<Expression> expressions;
  Array<Statement> statements;
  Array<Declaration> declarations;
  Array<ExpressionId> expression_lists;
  Array<StatementId> statement_lists;
  Array<DeclarationId> declaration_lists;
  Array<Field> fields;
  Array<FragmentItem> fragment_items;
  Array<Position> line_starts;
  Array<LineDirective> line_directives;
  Array<Directive> directives;
  Array<char> characters;  // The source, then decoded strings and names.
};

class File {
 public:
  static constexpr size_t kBlobAlignment = 4;

  // Views what blob() returned, in constant time. The bytes must be aligned to kBlobAlignment, and
  // must outlive the File unless `owner` keeps them alive.
  static File from_blob(std::span<const std::byte> blob, std::shared_ptr<const void> owner = {});
  std::span<const std::byte> blob() const { return blob_; }

  std::string_view name() const { return (*this)[root_.name]; }
  std::string_view source() const { return (*this)[root_.source]; }
  std::string_view doc() const { return (*this)[root_.doc]; }
  std::string_view build_constraint() const { return (*this)[root_.build_constraint]; }
  ExpressionId package_name() const { return root_.package_name; }
  std::span<const DeclarationId> imports() const { return (*this)[root_.imports]; }
  // The top-level declarations other than imports, in source order.
  std::span<const DeclarationId> declarations() const { return (*this)[root_.declarations]; }
  // All of the file's, in source order. A go:linkname holds wherever it stands.
  std::span<const Directive> directives() const { return tables_.directives; }
  // The first of a top-level declaration's directives that has this name, or null.
  const Directive* find_directive(DeclarationId id, std::string_view name) const;
  // What a file from parse_fragment has in place of imports() and declarations().
  std::span<const FragmentItem> fragment_items() const { return tables_.fragment_items; }

  const Expression& operator[](ExpressionId id) const { return tables_.expressions[index_of(id)]; }
  const Statement& operator[](StatementId id) const { return tables_.statements[index_of(id)]; }
  const Declaration& operator[](DeclarationId id) const {
    return tables_.declarations[index_of(id)];
  }
  std::span<const ExpressionId> operator[](ExpressionList list) const {
    return tables_.expression_lists.subspan(list.start, list.count);
  }
  std::span<const StatementId> operator[](StatementList list) const {
    return tables_.statement_lists.subspan(list.start, list.count);
  }
  std::span<const DeclarationId> operator[](DeclarationList list) const {
    return tables_.declaration_lists.subspan(list.start, list.count);
  }
  std::span<const Field> operator[](FieldList list) const {
    return tables_.fields.subspan(list.start, list.count);
  }
  std::span<const Directive> operator[](List<Directive> list) const {
    return tables_.directives.subspan(list.start, list.count);
  }
  std::string_view operator[](Text text) const {
    return {tables_.characters.data() + text.offset, text.length};
  }

  // The node with this id if it is a `Node`; null if it is another kind or the id is None.
  template <typename Node, typename Id>
  const Node* get_if(Id id) const {
    return id == Id::None ? nullptr : std::get_if<Node>(&(*this)[id].node);
  }
  // The node with this id, which must be a `Node`.
  template <typename Node, typename Id>
  const Node& get(Id id) const {
    return std::get<Node>((*this)[id].node);
  }

  // The name of an Identifier; empty for None and for any other expression.
  std::string_view name_of(ExpressionId id) const {
    const Identifier* identifier = get_if<Identifier>(id);
    return identifier != nullptr ? (*this)[identifier->name] : std::string_view();
  }
  // The expression inside any parentheses.
  ExpressionId unparenthesized(ExpressionId id) const;
  // The position of the first token. Go reports most errors here.
  Position start_of(ExpressionId id) const;
  Position start_of(StatementId id) const;

  // Every id, None included, has an index below these.
  size_t expression_count() const { return tables_.expressions.size(); }
  size_t statement_count() const { return tables_.statements.size(); }

  // Where messages and tracebacks say that a position is, which //line directives can change.
  Location locate(Position position) const;
  // The position in the file itself, ignoring //line directives.
  Location locate_physically(Position position) const;
  // The text of a physical line, without its line ending.
  std::string_view line_text(uint32_t line) const;

 private:
  template <typename Element>
  using View = std::span<const Element>;

  FileRoot root_;
  Tables<View> tables_;
  std::span<const std::byte> blob_;
  std::shared_ptr<const void> owner_;
};

// An expression as Go's error messages show it: `func() {…}`, `T{…}`, `a[i] + 1`.
std::string to_string(const File& file, ExpressionId id);

// "file.go:line:column", or "file.go:line" if the column is unknown.
std::string to_string(const Location& location);

}  // namespace minigo::syntax
