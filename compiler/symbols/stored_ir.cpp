#include "compiler/symbols/stored_ir.h"

#include <bit>

#include "base/binary/compression.h"
#include "base/binary/packing.h"

namespace minigo::compiler {
namespace {

// Pointers are kept as they are, since what they point to stays where it is.
template <typename Stream>
class IrFormat : public Stream {
 public:
  using Stream::Stream;

  void special(ir::Value& value) { this->near(value, value_); }
  void special(ir::BlockId& block) { this->near(block, block_); }
  void special(const void*& reference) { pointer(reference, reference_); }
  void special(const bytecode::Function*& function) { pointer(function, function_); }

  void special(std::string_view& text) {
    const char* start = text.data();
    size_t size = text.size();
    pointer(start, text_);
    this->number(size);
    text = {start, size};
  }

  template <typename Key, typename Entry>
  void special(std::map<Key, Entry>& map) {
    std::vector<std::pair<Key, Entry>> pairs(map.begin(), map.end());
    base::transfer(*this, pairs);
    if constexpr (Stream::kUnpacks) map.insert(pairs.begin(), pairs.end());
  }

  template <typename Tuple>
  requires requires { std::tuple_size<Tuple>::value; }
  void special(Tuple& tuple) {
    std::apply([this](auto&... parts) { (base::transfer(*this, parts), ...); }, tuple);
  }

  void whole(ir::Function& function) {
    function.for_each_part([this](auto& part) { base::transfer(*this, part); });
  }

 private:
  template <typename Target>
  void pointer(Target*& target, uint64_t& last) {
    auto address = std::bit_cast<uintptr_t>(target);
    this->near(address, last);
    target = std::bit_cast<Target*>(address);
  }

  uint64_t value_ = 0, block_ = 0, reference_ = 0, function_ = 0, text_ = 0;
};

}  // namespace

StoredIr& StoredIr::operator=(std::unique_ptr<ir::Function> function) {
  packed_.clear();
  delete function_.exchange(function.release());
  return *this;
}

ir::Function* StoredIr::get() const {
  ir::Function* known = function_.load();
  if (known != nullptr || packed_.empty()) return known;
  auto unpacked = std::make_unique<ir::Function>(nullptr);
  IrFormat<base::Unpacker>(base::decompress(packed_).data()).whole(*unpacked);
  return function_.compare_exchange_strong(known, unpacked.get()) ? unpacked.release() : known;
}

void StoredIr::pack() {
  const std::unique_ptr<ir::Function> function(function_.exchange(nullptr));
  if (function == nullptr) return;
  IrFormat<base::Packer> format;
  format.whole(*function);
  packed_ = base::compress(format.bytes());
}

}  // namespace minigo::compiler
