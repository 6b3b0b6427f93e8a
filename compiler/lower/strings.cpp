#include "compiler/lower/strings.h"

#include <algorithm>
#include <cstring>

#include "compiler/lower/conditions.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/memory.h"

namespace minigo::lower {
namespace {

// A constant up to this long is compared by a few loads.
constexpr int64_t kLongestComparedInline = 24;

std::optional<std::string_view> constant_text(const ir::Function& function, const Operand& string) {
  const std::optional<int64_t> data = function.constant_of(string.data());
  const std::optional<int64_t> length = function.constant_of(string.length());
  if (!data || !length) return std::nullopt;
  return std::string_view(reinterpret_cast<const char*>(*data), static_cast<size_t>(*length));
}

// The last load may overlap the one before it.
void require_bytes(Body& body, Value data, std::string_view text, BlockId otherwise) {
  const int64_t length = std::ssize(text);
  const Width width = length >= 8   ? Width::Word
                      : length >= 4 ? Width::Uint32
                      : length >= 2 ? Width::Uint16
                                    : Width::Uint8;
  const int step = bytecode::bytes_in(width);
  for (int64_t done = 0; done < length; done += step) {
    const int64_t offset = std::min(done, length - step);
    int64_t wanted = 0;
    std::memcpy(&wanted, text.data() + offset, step);
    const Value found = body.code.load(ir::Type::Integer, width, {.base = data, .offset = offset});
    require(body, {Condition::Equal, found, body.code.integer(wanted)}, otherwise);
  }
}

// Calls an Operation that reads the elements of `slice`, which the race detector must hear of.
ir::Values read_elements(Body& body, Operation operation, ir::Values arguments,
                         std::initializer_list<ir::Type> results) {
  return body.code.call({.op = Op::Runtime,
                         .flags = body.watch(ir::kWatchRead),
                         .number = static_cast<int64_t>(operation),
                         .operands = std::move(arguments)},
                        results);
}

}  // namespace

Value new_buffer(Body& body) {
  return body.code.allocate(body.basic(Kind::Uint8), bytecode::kBufferBytes, ir::kOptional);
}

Operand concatenation(Body& body, ExpressionId sum) {
  std::vector<ExpressionId> terms, unsplit{sum};
  while (!unsplit.empty()) {
    const ExpressionId term = unsplit.back();
    unsplit.pop_back();
    if (const auto* binary = body.pending<syntax::Binary>(term)) {
      unsplit.insert(unsplit.end(), {binary->right, binary->left});
    } else {
      terms.push_back(term);
    }
  }
  // If all the others are empty, the result is one of the terms, so that must not be borrowed.
  const bool may_borrow =
      !calls_or_receives(body.info(), sum) && std::ranges::any_of(terms, [&](ExpressionId term) {
        const types::ConstantValue* text = body.info().constant_of(term);
        return text != nullptr && text->string_length() != 0;
      });
  Operands pieces;
  for (const ExpressionId term : terms) {
    pieces.push_back(may_borrow ? borrow_string(body, term) : evaluate(body, term));
  }
  body.origins.at(sum);
  return concatenate(body, pieces, body.source.type_of(sum));
}

Operand concatenate(Body& body, const Operands& pieces, const Type* type) {
  ir::Builder& code = body.code;
  const auto results = {ir::Type::Pointer, ir::Type::Integer};
  if (pieces.size() == 2) {
    return {type, code.runtime(Operation::ConcatenateTwo,
                               {pieces[0].data(), pieces[0].length(), pieces[1].data(),
                                pieces[1].length(), new_buffer(body)},
                               results)};
  }
  const Value array = code.allocate(body.basic(Kind::String), std::ssize(pieces));
  for (int64_t i = 0; i < std::ssize(pieces); ++i) {
    initialize(code, {.base = array, .offset = i * size_of(type)}, pieces[i]);
  }
  return {type, code.runtime(Operation::Concatenate,
                             {array, code.integer(std::ssize(pieces)), new_buffer(body)}, results)};
}

Operand borrow_string(Body& body, ExpressionId id) {
  // The race detector hears of the bytes when they are copied.
  const ExpressionId bytes =
      body.is_watched ? ExpressionId::None : body.source.converted_operand(id);
  if (bytes == ExpressionId::None || body.source.type_of(id)->kind != Kind::String ||
      !is_byte_slice(body.source.type_of(bytes))) {
    return evaluate(body, id);
  }
  const Operand slice = evaluate(body, bytes);
  return {body.source.type_of(id), {slice.data(), slice.length()}};
}

void require_equal_strings(Body& body, const Operand& left, const Operand& right,
                           BlockId otherwise) {
  ir::Builder& code = body.code;
  const std::optional<std::string_view> text = constant_text(body.function, right);
  if (!text && constant_text(body.function, left)) {
    return require_equal_strings(body, right, left, otherwise);
  }
  require(body, {Condition::Equal, left.length(), right.length()}, otherwise);
  if (text && std::ssize(*text) <= kLongestComparedInline) {
    return require_bytes(body, left.data(), *text, otherwise);
  }
  const ir::Values equal = code.runtime(
      Operation::EqualBytes, {left.data(), right.data(), right.length()}, {ir::Type::Integer});
  require(body, !code.is_zero(equal[0]), otherwise);
}

Operand to_string(Body& body, const Operand& value, const Type* type) {
  const auto string = {ir::Type::Pointer, ir::Type::Integer};
  if (is_integer(value.type)) {
    return {type,
            body.code.runtime(Operation::RuneToString, {value.only(), new_buffer(body)}, string)};
  }
  if (!is_byte_slice(value.type)) {
    return {type,
            read_elements(body, Operation::RunesToString, {value.data(), value.length()}, string)};
  }
  const ir::Values data =
      read_elements(body, Operation::BytesToString,
                    {value.data(), value.length(), new_buffer(body)}, {ir::Type::Pointer});
  return {type, {data[0], value.length()}};
}

Operand from_string(Body& body, const Operand& string, const Type* type) {
  ir::Builder& code = body.code;
  const auto array = {ir::Type::Pointer, ir::Type::Integer};
  const std::optional<std::string_view> text = constant_text(body.function, string);
  // Go leaves no spare capacity after a constant, so appends to one never share memory.
  if (text && is_byte_slice(type)) {
    const Value data = code.allocate(type->element, std::ssize(*text));
    code.copy(data, string.data(), string.length(), type->element, ir::kNoOverlap);
    return {type, {data, string.length(), string.length()}};
  }
  if (is_byte_slice(type)) {
    const ir::Values made = code.runtime(Operation::StringToBytes,
                                         {string.data(), string.length(), new_buffer(body)}, array);
    return {type, {made[0], string.length(), made[1]}};
  }
  const Value count = code.runtime(Operation::CountRunes, string.words, {ir::Type::Integer})[0];
  const ir::Values made =
      code.runtime(Operation::StringToRunes, {string.data(), string.length(), count}, array);
  return {type, {made[0], count, text ? count : made[1]}};
}

}  // namespace minigo::lower
