// The abstract syntax tree of one source file.
//
// A File holds the source, the nodes and the lists, in arrays that refer to each other by index. It
// never changes, so any thread may read it. Files are cheap to copy, and copies share the arrays.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "frontend/syntax/file_storage.h"
#include "frontend/syntax/nodes.h"
#include "frontend/syntax/position.h"

namespace minigo::syntax {

// The place of a node in a side table of File::expression_count() entries, and so on.
constexpr uint32_t index_of(ExpressionId id) { return static_cast<uint32_t>(id); }
constexpr uint32_t index_of(StatementId id) { return static_cast<uint32_t>(id); }
constexpr uint32_t index_of(DeclarationId id) { return static_cast<uint32_t>(id); }

class File {
 public:
  // The compressed form, in which the executable holds the standard library.
  template <typename Bytes>
  struct Packed {
    Bytes outline, nodes;
  };

  File() = default;  // Only to be assigned to.
  explicit File(FileStorage storage);
  // The bytes must outlive the File, which unpacks its nodes when they are first read.
  explicit File(Packed<std::string_view> packed);

  Packed<std::string> pack() const;
  // Frees the nodes and the source, if they can be unpacked again. Views of names, import paths,
  // tags and directives stay valid.
  void drop_nodes() const;

  // The same for all copies of a file.
  const void* identity() const { return contents_.get(); }

  std::string_view name() const { return (*this)[outline().root.name]; }
  std::string_view source() const { return (*this)[outline().root.source]; }
  std::string_view doc() const { return (*this)[outline().root.doc]; }
  std::string_view build_constraint() const { return (*this)[outline().root.build_constraint]; }
  ExpressionId package_name() const { return outline().root.package_name; }
  std::span<const DeclarationId> imports() const { return (*this)[outline().root.imports]; }
  // The top-level declarations other than imports, in source order.
  std::span<const DeclarationId> declarations() const {
    return (*this)[outline().root.declarations];
  }
  // All of the file's, in source order. A go:linkname holds wherever it stands.
  std::span<const Directive> directives() const { return nodes().directives; }
  // The first of a top-level declaration's directives that has this name, or null.
  const Directive* find_directive(DeclarationId id, std::string_view name) const;
  // What a file from parse_fragment has in place of imports() and declarations().
  std::span<const FragmentItem> fragment_items() const { return nodes().fragment_items; }

  const Expression& operator[](ExpressionId id) const { return nodes().expressions[index_of(id)]; }
  const Statement& operator[](StatementId id) const { return nodes().statements[index_of(id)]; }
  const Declaration& operator[](DeclarationId id) const {
    return nodes().declarations[index_of(id)];
  }
  std::span<const ExpressionId> operator[](ExpressionList list) const {
    return run_of(nodes().expression_lists, list);
  }
  std::span<const StatementId> operator[](StatementList list) const {
    return run_of(nodes().statement_lists, list);
  }
  std::span<const DeclarationId> operator[](DeclarationList list) const {
    return run_of(nodes().declaration_lists, list);
  }
  std::span<const Field> operator[](FieldList list) const { return run_of(nodes().fields, list); }
  std::span<const Directive> operator[](List<Directive> list) const {
    return run_of(nodes().directives, list);
  }
  std::string_view operator[](Text text) const {
    const uint32_t source_length = outline().root.source.length;
    if (text.offset < source_length) return {nodes().source.data() + text.offset, text.length};
    return {outline().characters.data() + (text.offset - source_length), text.length};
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
  size_t expression_count() const { return nodes().expressions.size(); }
  size_t statement_count() const { return nodes().statements.size(); }

  // Where messages and tracebacks say that a position is, which //line directives can change.
  Location locate(Position position) const;
  // The position in the file itself, ignoring //line directives.
  Location locate_physically(Position position) const;
  // The text of a physical line, without its line ending.
  std::string_view line_text(uint32_t line) const;

 private:
  struct Contents {
    FileOutline outline;
    FileNodes nodes;
    std::string_view packed_nodes;
    std::atomic<bool> has_nodes = false;
  };

  const FileOutline& outline() const { return contents_->outline; }
  const FileNodes& nodes() const {
    if (!contents_->has_nodes.load(std::memory_order_acquire)) [[unlikely]] {
      unpack_nodes();
    }
    return contents_->nodes;
  }
  void unpack_nodes() const;
  template <typename Element>
  static std::span<const Element> run_of(const std::vector<Element>& pool, List<Element> list) {
    return {pool.data() + list.start, list.count};
  }

  std::shared_ptr<Contents> contents_;
};

// An expression as Go's error messages show it: `func() {…}`, `T{…}`, `a[i] + 1`.
std::string to_string(const File& file, ExpressionId id);

// "file.go:line:column", or "file.go:line" if the column is unknown.
std::string to_string(const Location& location);

}  // namespace minigo::syntax
