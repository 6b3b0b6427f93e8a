// Turns a File into compressed bytes and back.
#include <mutex>
#include <unordered_map>

#include "base/binary/compression.h"
#include "base/binary/packing.h"
#include "frontend/syntax/ast.h"

namespace minigo::syntax {
namespace {

// Nodes are made as the source is read, so each offset and index is near the last of its kind.
template <typename Stream>
class TreeFormat : public Stream {
 public:
  using Stream::Stream;

  void special(Position& position) { this->near(position.offset, offset_); }
  void special(Text& text) {
    this->near(text.offset, offset_);
    this->number(text.length);
  }
  void special(Identifier& identifier) {
    this->near(identifier.name.offset, name_);
    this->number(identifier.name.length);
  }
  void special(ExpressionId& id) { this->near(id, expression_); }
  void special(StatementId& id) { this->near(id, statement_); }
  void special(DeclarationId& id) { this->near(id, declaration_); }
  void special(ExpressionList& list) { run(list, expression_list_); }
  void special(StatementList& list) { run(list, statement_list_); }
  void special(FieldList& list) { run(list, field_); }

 private:
  template <typename Element>
  void run(List<Element>& list, uint64_t& last_end) {
    this->near(list.start, last_end);
    this->number(list.count);
    last_end += list.count;
  }

  uint64_t offset_ = 0, name_ = 0, expression_ = 0, statement_ = 0, declaration_ = 0;
  uint64_t expression_list_ = 0, statement_list_ = 0, field_ = 0;
};

// The checker and the compiler keep views of these, which must outlast the source.
void copy_names_out_of_source(const File& file, FileStorage& storage) {
  std::unordered_map<std::string_view, Text> copies;
  const auto copy = [&](Text& text) {
    const auto [entry, is_new] = copies.try_emplace(file[text]);
    if (is_new) entry->second = storage.add_text(file[text]);
    text = entry->second;
  };
  const auto copy_string = [&](ExpressionId id) {
    if (auto* literal = std::get_if<Literal>(&storage.expressions[index_of(id)].node)) {
      copy(literal->value);
    }
  };
  for (Expression& expression : storage.expressions) {
    if (auto* identifier = std::get_if<Identifier>(&expression.node)) copy(identifier->name);
  }
  for (const DeclarationId id : file.imports()) copy_string(file.get<ImportDeclaration>(id).path);
  for (const Field& field : storage.fields) copy_string(field.tag);
  for (LineDirective& directive : storage.line_directives) copy(directive.file_name);
  for (Directive& directive : storage.directives) {
    copy(directive.name);
    copy(directive.arguments);
  }
}

template <typename Part>
std::string pack_part(Part& part) {
  TreeFormat<base::Packer> format;
  base::transfer(format, part);
  return base::compress(format.bytes());
}

template <typename Part>
void unpack_part(std::string_view packed, Part& part) {
  const std::string bytes = base::decompress(packed);
  TreeFormat<base::Unpacker> format(bytes.data());
  base::transfer(format, part);
}

}  // namespace

File::Packed<std::string> File::pack() const {
  FileStorage storage(outline(), nodes());
  copy_names_out_of_source(*this, storage);
  return {pack_part<FileOutline>(storage), pack_part<FileNodes>(storage)};
}

File::File(Packed<std::string_view> packed) : contents_(std::make_shared<Contents>()) {
  unpack_part(packed.outline, contents_->outline);
  contents_->packed_nodes = packed.nodes;
}

void File::unpack_nodes() const {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (contents_->has_nodes) return;
  unpack_part(contents_->packed_nodes, contents_->nodes);
  contents_->has_nodes = true;
}

void File::drop_nodes() const {
  if (contents_->packed_nodes.empty()) return;
  contents_->has_nodes = false;
  contents_->nodes = {};
}

}  // namespace minigo::syntax
