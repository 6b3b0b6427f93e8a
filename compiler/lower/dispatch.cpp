#include "compiler/lower/dispatch.h"

#include <algorithm>
#include <bitset>
#include <map>

#include "compiler/lower/conditions.h"
#include "compiler/lower/constants.h"
#include "compiler/lower/strings.h"

namespace minigo::lower {
namespace {

constexpr size_t kMostTriedInTurn = 3;
// An indirect jump is harder to predict than a few comparisons.
constexpr size_t kFewestInTable = 7;
constexpr uint64_t kMostTableEntriesPerCase = 8;

// The cases are sorted as signed numbers, whatever the tag's type.
void search(Body& body, Value tag, std::span<const IntegerCase> cases, BlockId otherwise) {
  ir::Builder& code = body.code;
  if (cases.size() <= kMostTriedInTurn) {
    for (const IntegerCase& each : cases) {
      require(body, {Condition::NotEqual, tag, code.integer(each.value)}, each.target);
    }
    return code.jump(otherwise);
  }
  const int64_t first = cases.front().value;
  const uint64_t spread = static_cast<uint64_t>(cases.back().value) - static_cast<uint64_t>(first);
  if (cases.size() >= kFewestInTable && spread < cases.size() * kMostTableEntriesPerCase) {
    std::vector<BlockId> table(spread + 1, otherwise);
    for (const IntegerCase& each : cases) table[each.value - first] = each.target;
    return code.jump_table(code.binary(Op::Subtract, tag, first), table, otherwise);
  }
  const size_t middle = cases.size() / 2;
  const BlockId upper = body.function.add_block();
  require(body, {Condition::Less, tag, code.integer(cases[middle].value)}, upper);
  search(body, tag, cases.first(middle), otherwise);
  code.set_block(upper);
  search(body, tag, cases.subspan(middle), otherwise);
}

// Of distinct strings of one length.
size_t most_varied_position(std::span<const StringCase> cases) {
  size_t best = 0, most = 0;
  for (size_t position = 0; position < cases[0].text.size(); ++position) {
    std::bitset<256> seen;
    for (const StringCase& each : cases) seen.set(static_cast<uint8_t>(each.text[position]));
    if (seen.count() <= most) continue;
    best = position;
    most = seen.count();
  }
  return best;
}

// Sorts the cases into groups by a number, and goes to the group for `tag`.
template <typename KeyOf, typename Continue>
void dispatch_on_groups(Body& body, Value tag, std::span<const StringCase> cases, BlockId otherwise,
                        KeyOf key_of, Continue continue_with) {
  std::map<int64_t, std::vector<StringCase>> groups;
  for (const StringCase& each : cases) groups[key_of(each.text)].push_back(each);
  std::vector<IntegerCase> targets;
  for (const auto& [key, group] : groups) targets.push_back({key, body.function.add_block()});
  search(body, tag, targets, otherwise);
  for (const IntegerCase& target : targets) {
    body.code.set_block(target.target);
    continue_with(groups[target.value]);
  }
}

void dispatch_on_bytes(Body& body, const Operand& tag, std::span<const StringCase> cases,
                       BlockId otherwise) {
  ir::Builder& code = body.code;
  if (cases.size() == 1) {
    const Operand wanted = constant_string(body, cases[0].text);
    require_equal_strings(body, {tag.type, {tag.data(), wanted.length()}}, wanted, otherwise);
    return code.jump(cases[0].target);
  }
  const size_t position = most_varied_position(cases);
  const Value byte = code.load(ir::Type::Integer, Width::Uint8,
                               {.base = tag.data(), .offset = static_cast<int64_t>(position)});
  dispatch_on_groups(
      body, byte, cases, otherwise,
      [position](std::string_view text) { return static_cast<uint8_t>(text[position]); },
      [&](std::span<const StringCase> group) { dispatch_on_bytes(body, tag, group, otherwise); });
}

template <typename Case, typename Key>
void sort_and_drop_repeats(std::vector<Case>& cases, Key key) {
  std::ranges::stable_sort(cases, {}, key);
  const auto same = [key](const Case& a, const Case& b) { return a.*key == b.*key; };
  cases.erase(std::unique(cases.begin(), cases.end(), same), cases.end());
}

}  // namespace

void dispatch_on_integer(Body& body, Value tag, std::vector<IntegerCase> cases, BlockId otherwise) {
  sort_and_drop_repeats(cases, &IntegerCase::value);
  search(body, tag, cases, otherwise);
}

void dispatch_on_string(Body& body, const Operand& tag, std::vector<StringCase> cases,
                        BlockId otherwise) {
  sort_and_drop_repeats(cases, &StringCase::text);
  dispatch_on_groups(
      body, tag.length(), cases, otherwise, [](std::string_view text) { return std::ssize(text); },
      [&](std::span<const StringCase> group) { dispatch_on_bytes(body, tag, group, otherwise); });
}

}  // namespace minigo::lower
