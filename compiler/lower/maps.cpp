#include "compiler/lower/maps.h"

#include "compiler/lower/expressions.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/strings.h"

namespace minigo::lower {
namespace {

using enum ir::Type;

// The race detector takes a map for one variable: its first word.
ir::Values operate_on_map(Body& body, Operation operation, ir::Values arguments,
                          std::initializer_list<ir::Type> results, ir::Flags access,
                          ExpressionId source) {
  if (body.is_watched) body.origins.at_access({}, source);
  return body.code.call({.op = Op::Runtime,
                         .flags = body.watch(access),
                         .number = static_cast<int64_t>(operation),
                         .operands = std::move(arguments)},
                        results);
}

// `general` is the first of four Operations that differ in how they take the key.
ir::Values operate_with_key(Body& body, Operation general, const Operand& map, const Operand& key,
                            std::initializer_list<ir::Type> results, ExpressionId source) {
  const runtime::KeyClass key_class = map.type->key_class;
  const bool is_scalar = !is_aggregate(key.type);
  int form = 0;
  if (is_scalar && key_class == runtime::KeyClass::Bits32) form = 1;
  if (is_scalar && key_class == runtime::KeyClass::Bits64) form = 2;
  if (is_scalar && key_class == runtime::KeyClass::String) form = 3;
  ir::Values arguments{map.only()};
  if (form != 0) {
    arguments.insert(arguments.end(), key.words.begin(), key.words.end());
  } else {
    arguments.insert(arguments.end(), {in_memory(body.code, key), body.code.descriptor(map.type)});
  }
  const ir::Flags access = general == Operation::MapFind ? ir::kWatchRead : ir::kWatchWrite;
  return operate_on_map(body, static_cast<Operation>(static_cast<int>(general) + form),
                        std::move(arguments), results, access, source);
}

ExpressionId map_named_in(const Body& body, const Place& element) {
  if (element.source == ExpressionId::None) return {};
  const auto* index = body.file().get_if<syntax::Index>(element.source);
  return index != nullptr ? index->operand : element.source;
}

}  // namespace

Operand make_map(Body& body, const Type* type, Value hint) {
  return {type,
          body.code.runtime(Operation::MakeMap, {body.code.descriptor(type), hint}, {Pointer})};
}

FoundElement find_element(Body& body, const Place& map_element) {
  ir::Builder& code = body.code;
  body.origins.at(map_element.source);
  const ir::Values found =
      operate_with_key(body, Operation::MapFind, map_element.value, map_element.key,
                       {Pointer, Integer}, map_named_in(body, map_element));
  Value address = found[0];
  if (size_of(map_element.type) > bytecode::kSharedZeroBytes) {
    const Value zeros = code.pointer(body.unit.data.constant(map_element.type->size));
    address = code.select(code.is_zero(found[1]), zeros, address);
  }
  return {Place::at({address}, map_element.type), found[1]};
}

Place insert_element(Body& body, const Place& map_element) {
  body.origins.at(map_element.source);
  const ir::Values address =
      operate_with_key(body, Operation::MapInsert, map_element.value, map_element.key, {Pointer},
                       map_named_in(body, map_element));
  return Place::at({address[0]}, map_element.type);
}

Operands look_up(Body& body, ExpressionId id, const syntax::Index& index) {
  const Operand map = evaluate(body, index.operand);
  const ExpressionId key = body.file()[index.indices].front();
  const FoundElement found = find_element(
      body, {.type = map.type->element,
             .value = map,
             .key = map.type->key->kind == Kind::String ? borrow_string(body, key)
                                                        : evaluate_as(body, key, map.type->key),
             .source = id});
  return {load(body, found.element), {body.basic(Kind::Bool), {found.is_present}}};
}

void delete_element(Body& body, const Operand& map, const Operand& key, ExpressionId source) {
  operate_with_key(body, Operation::MapDelete, map, key, {}, source);
}

void clear_map(Body& body, const Operand& map, ExpressionId source) {
  operate_on_map(body, Operation::MapClear, {map.only()}, {}, ir::kWatchWrite, source);
}

Value map_length(Body& body, const Operand& map, ExpressionId source) {
  ir::Builder& code = body.code;
  const ir::Variable length = body.function.add_variable(Integer);
  const BlockId present = body.function.add_block(), done = body.function.add_block();
  code.set(length, code.integer(0));
  code.branch(!code.is_zero(map.only()), present, done);
  code.set_block(present);
  if (body.is_watched) body.origins.at_access({}, source);
  code.set(length,
           code.load(Integer, Width::Word, {map.only()}, ir::kLength | body.watch(ir::kWatchRead)));
  code.continue_in(done);
  return code.get(length);
}

MapIteration::MapIteration(Body& body, Operand map, ExpressionId source)
    : body_(body),
      map_(std::move(map)),
      source_(source),
      state_(body.code.allocate(body.basic(Kind::UnsafePointer), bytecode::kMapIteratorWords)) {
  body.code.runtime(Operation::MapBegin, {map_.only(), state_});
}

std::pair<Place, Place> MapIteration::next(BlockId done) const {
  ir::Values arguments{state_};
  if (body_.is_watched) arguments.push_back(map_.only());  // For the race detector alone.
  const ir::Values entry = operate_on_map(body_, Operation::MapNext, std::move(arguments),
                                          {Pointer, Pointer}, ir::kWatchRead, source_);
  const BlockId more = body_.function.add_block();
  body_.code.branch(!body_.code.is_zero(entry[0]), more, done);
  body_.code.set_block(more);
  return {Place::at({entry[0]}, map_.type->key), Place::at({entry[1]}, map_.type->element)};
}

}  // namespace minigo::lower
