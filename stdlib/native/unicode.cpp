#include <utf8proc.h>

#include <algorithm>
#include <vector>

#include "stdlib/native/text.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

// A set of general categories, one bit for each utf8proc_category_t.
using Categories = uint32_t;

constexpr Categories span(int first, int last) { return (2U << last) - (1U << first); }
constexpr Categories only(int category) { return span(category, category); }

constexpr Categories kLetters = span(UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
constexpr Categories kMarks = span(UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
constexpr Categories kNumbers = span(UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_NO);
constexpr Categories kPunctuation = span(UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO);
constexpr Categories kSymbols = span(UTF8PROC_CATEGORY_SM, UTF8PROC_CATEGORY_SO);
constexpr Categories kVisible = kLetters | kMarks | kNumbers | kPunctuation | kSymbols;

bool belongs(Rune rune, Categories categories) {
  return (categories & only(utf8proc_category(rune))) != 0;
}

template <Categories kCategories>
bool is_in(Rune rune) {
  return belongs(rune, kCategories);
}

// Unicode's cased letters all lie in its first two planes.
constexpr Rune kLastCased = 0x1FFFF;

// The runes that folding changes, as (folded, rune) in ascending order.
struct FoldTable {
  std::vector<std::pair<Rune, Rune>> entries;

  FoldTable() {
    for (Rune rune = 0; rune <= kLastCased; ++rune) {
      if (const Rune folded = fold_case(rune); folded != rune) entries.emplace_back(folded, rune);
    }
    std::sort(entries.begin(), entries.end());
  }
};

Rune simple_fold(Rune rune) {
  static const FoldTable table;
  const Rune folded = fold_case(rune);
  // Unsigned distance wraps, so that runes below this one come after those above it.
  const auto distance = [rune](Rune other) { return static_cast<uint32_t>(other - rune) - 1; };
  Rune next = folded;
  auto entry = std::lower_bound(table.entries.begin(), table.entries.end(), std::pair(folded, 0));
  for (; entry != table.entries.end() && entry->first == folded; ++entry) {
    if (distance(entry->second) < distance(next)) next = entry->second;
  }
  return next;
}

template <typename Bound>
struct Range {
  Bound low, high, stride;
};

template <typename Bound>
bool holds(vm::Slice<Range<Bound>> ranges, uint32_t rune) {
  const auto* range = std::partition_point(
      ranges.begin(), ranges.end(), [rune](const Range<Bound>& next) { return next.high < rune; });
  if (range == ranges.end() || rune < range->low) return false;
  if (range->stride == 0) vm::NativeCall::runtime_error("integer divide by zero");
  return (rune - range->low) % range->stride == 0;
}

// Two capitals, such as "LC", stand for the three cased categories.
bool is_named(std::string_view category, std::string_view name) {
  if (name == "LC") return category == "Lu" || category == "Ll" || category == "Lt";
  return category.starts_with(name);
}

// The code points of a category, or of all whose names start alike, as pairs of first and last.
vm::Slice<Rune> category_bounds(vm::NativeCall& call, std::string_view name) {
  std::vector<Rune> bounds;
  bool inside = false;
  int previous = -1;
  for (Rune rune = 0; rune <= kMaxRune; ++rune) {
    const int category = utf8proc_category(rune);
    if (std::exchange(previous, category) == category) continue;
    if (is_named(utf8proc_category_string(rune), name) == inside) continue;
    bounds.push_back(inside ? rune - 1 : rune);
    inside = !inside;
  }
  if (inside) bounds.push_back(kMaxRune);
  const auto result = call.make_slice<Rune>(bounds.size());
  std::copy(bounds.begin(), bounds.end(), result.begin());
  return result;
}

}  // namespace

void bind_unicode(vm::NativePackage& unicode) {
  unicode.bind<&is_in<kLetters>>("IsLetter");
  unicode.bind<&is_in<only(UTF8PROC_CATEGORY_LU)>>("IsUpper");
  unicode.bind<&is_in<only(UTF8PROC_CATEGORY_LL)>>("IsLower");
  unicode.bind<&is_in<only(UTF8PROC_CATEGORY_LT)>>("IsTitle");
  unicode.bind<&is_in<only(UTF8PROC_CATEGORY_ND)>>("IsDigit");
  unicode.bind<&is_in<kNumbers>>("IsNumber");
  unicode.bind<&is_in<kMarks>>("IsMark");
  unicode.bind<&is_in<kPunctuation>>("IsPunct");
  unicode.bind<&is_in<kSymbols>>("IsSymbol");
  unicode.bind<&is_in<only(UTF8PROC_CATEGORY_CC)>>("IsControl");
  unicode.bind<&is_in<kVisible | only(UTF8PROC_CATEGORY_ZS)>>("IsGraphic");
  unicode.bind("IsPrint", [](Rune rune) { return rune == ' ' || belongs(rune, kVisible); });
  unicode.bind<&is_space>("IsSpace");
  unicode.bind<&to_upper>("ToUpper");
  unicode.bind<&to_lower>("ToLower");
  unicode.bind<&to_title>("ToTitle");
  unicode.bind<&simple_fold>("SimpleFold");
  unicode.bind("holds", [](vm::Slice<Range<uint16_t>> narrow, vm::Slice<Range<uint32_t>> wide,
                           uint32_t rune) { return holds(narrow, rune) || holds(wide, rune); });
  unicode.bind<&category_bounds>("categoryBounds");
}

}  // namespace minigo::stdlib
