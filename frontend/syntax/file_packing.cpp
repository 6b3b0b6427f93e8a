// Turns a File into compressed bytes and back.
#include <mutex>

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

  uint64_t offset_ = 0, expression_ = 0, statement_ = 0, declaration_ = 0;
  uint64_t expression_list_ = 0, statement_list_ = 0, field_ = 0;
};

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
  nodes();
  return {pack_part(contents_->outline), pack_part(contents_->nodes)};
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
