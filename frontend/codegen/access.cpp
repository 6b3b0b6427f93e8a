// Loads and stores, each by the instruction that suits the place and the width of its type.
#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

using Root = Place::Root;
using enum Opcode;

struct Width {
  Opcode load, store, index;
  std::optional<Opcode> set_index;
  Opcode extend = Move, insert = Move;
};

// Empty for a size that only the general instructions handle.
std::optional<Width> width_of(const Type* type) {
  const bool sign = is_signed(type);
  switch (type->size) {
    case 1:
      return sign ? Width{LoadInt8, Store1, IndexInt8, SetIndex1, ExtendInt8, Insert1}
                  : Width{LoadUint8, Store1, IndexUint8, SetIndex1, ExtendUint8, Insert1};
    case 2:
      return sign ? Width{LoadInt16, Store2, IndexInt16, SetIndex2, ExtendInt16, Insert2}
                  : Width{LoadUint16, Store2, IndexUint16, SetIndex2, ExtendUint16, Insert2};
    case 4:
      return sign ? Width{LoadInt32, Store4, IndexInt32, SetIndex4, ExtendInt32, Insert4}
                  : Width{LoadUint32, Store4, IndexUint32, SetIndex4, ExtendUint32, Insert4};
    case 8:
      return Width{Load, Store, Index, SetIndex};
    case 16:
      return Width{Load16, Store16, Index16};
    case 24:
      return Width{Load24, Store24, Index24};
    default:
      return std::nullopt;
  }
}

}  // namespace

// Frees the temporaries above `mark`, and finds room for a result. An instruction reads before it
// writes, so the result may take the place of its operands.
Register Generator::destination(Register mark, Target target, const Type* type) {
  code_.release(mark);
  return target.anywhere() ? code_.allocate(type) : target.reg;
}

void Generator::move(Register to, Register from, int64_t bytes) {
  if (to == from || bytes == 0) return;
  if (bytes == kWord || bytes == 2 * kWord || bytes == 3 * kWord) {
    constexpr Opcode kMoves[] = {Move, Move16, Move24};
    code_.emit(kMoves[bytes / kWord - 1], to, from);
  } else {
    code_.emit(MoveBytes, to, from, static_cast<int32_t>(bytes));
  }
}

// Restores the upper bits of a narrow integer, if anything will read them.
Register Generator::extend(Register from, const Type* type, Register mark, Target target) {
  if (!is_narrow(type) || target.loose) return from;
  const Register result = destination(mark, target, type);
  code_.emit(width_of(type)->extend, result, from);
  return result;
}

Register Generator::load(const Place& place, Target target) {
  const Register mark = code_.top();
  const Type* type = place.type;
  if (place.is_register()) {
    return place.whole ? place.reg() : extend(place.reg(), type, mark, target);
  }
  if (place.root == Root::MapElement) {
    at(place.source);
    watch_map(place.base, false, place.source);
    const Register element = code_.allocate(kWord);
    code_.emit(MapFind, element, place.base, place.index);
    code_.extra(place.root_type);
    const Register result = destination(mark, target, type);
    code_.emit(LoadOrZero, result, element, static_cast<int32_t>(type->size));
    return extend(result, type, code_.top(), {result, false, target.loose});
  }
  const std::optional<Width> width = width_of(type);
  if (place.root == Root::Element && place.whole && width && !watches(place)) {
    at_bounds_check(place.source, place.unsigned_index ? 1 : 0);
    const Register result = destination(mark, target, type);
    code_.emit(width->index, result, place.base, place.index, place.bias);
    return result;
  }
  return load_settled(settle(place), mark, target);
}

Register Generator::load_settled(const Place& place, Register mark, Target target) {
  const Type* type = place.type;
  watch(place, false);
  if (place.root == Root::Global) {
    if (type->size != kWord && type->size != 2 * kWord) {
      Place behind = Place::behind(address_of(place, {}), type, true);
      behind.is_private = true;
      return load_settled(behind, mark, target);
    }
    const Register result = destination(mark, target, type);
    code_.emit(wide(type->size == kWord ? LoadGlobal : LoadGlobal16, result,
                    place.address + place.offset));
    return result;
  }
  const Register result = destination(mark, target, type);
  const auto offset = static_cast<int32_t>(place.offset);
  if (const std::optional<Width> width = width_of(type)) {
    code_.emit(width->load, result, place.base, offset);
  } else if (type->size != 0) {
    code_.emit(LoadBytes, result, place.base, offset);
    code_.extra(size_of(type));
  } else if (!place.non_nil) {
    code_.emit(CheckNil, place.base);
  }
  return result;
}

void Generator::store(const Place& place, Register value) {
  const Type* type = place.type;
  const std::optional<Width> width = width_of(type);
  if (place.root == Root::Blank) return;
  if (place.takes_slots()) return move(place.reg(), value, type->size != 0 ? slots_of(type) : 0);
  if (place.is_register()) {
    if (width) return code_.emit(width->insert, place.reg(), value);
    return move(place.reg(), value, size_of(type));
  }
  if (place.root == Root::Element && place.whole && width && width->set_index && !watches(place)) {
    at_bounds_check(place.source, place.unsigned_index ? 1 : 0);
    return code_.emit(*width->set_index, place.base, value, place.index, place.bias);
  }
  const Register mark = code_.top();
  store_settled(settle(place), value);
  code_.release(mark);
}

void Generator::store_settled(const Place& place, Register value) {
  const Type* type = place.type;
  watch(place, true);
  if (place.root == Root::Global) {
    if (type->size == kWord)
      return code_.emit(wide(StoreGlobal, value, place.address + place.offset));
    Place behind = Place::behind(address_of(place, {}), type, true);
    behind.is_private = true;
    return store_settled(behind, value);
  }
  const auto offset = static_cast<int32_t>(place.offset);
  if (const std::optional<Width> width = width_of(type)) {
    code_.emit(width->store, place.base, value, offset);
  } else if (type->size != 0) {
    code_.emit(StoreBytes, place.base, value, offset);
    code_.extra(size_of(type));
  } else if (!place.non_nil) {
    code_.emit(CheckNil, place.base);
  }
}

// From memory to memory, without passing through the frame.
void Generator::copy(const Place& to, const Place& from) {
  const Register mark = code_.top();
  const auto address = [this](const Place& place, bool writing) {
    const Place settled = settle(place);
    watch(settled, writing);
    return address_of(settled, {});
  };
  const Register source = address(from, false);
  code_.emit(CopyMemory, address(to, true), source);
  code_.extra(size_of(to.type));
  code_.release(mark);
}

}  // namespace minigo::codegen
