#include "frontend/modules/versions.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/text/splitting.h"

namespace minigo::modules {
namespace {

bool is_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_alphanumeric_or(std::string_view word, std::string_view marks) {
  return std::ranges::all_of(word, [&](unsigned char c) {
    return std::isalnum(c) != 0 || marks.find(static_cast<char>(c)) != std::string_view::npos;
  });
}

struct VersionParts {
  explicit VersionParts(std::string_view version) {
    std::tie(numbers, prerelease) = base::cut(base::cut(version.substr(1), "+").first, "-");
  }
  std::string_view numbers, prerelease;
};

// Numbers go before words. They are compared as text, since they may be of any size.
std::strong_ordering compare_identifiers(std::string_view left, std::string_view right) {
  if (is_number(left) != is_number(right)) return is_number(right) <=> is_number(left);
  if (is_number(left) && left.size() != right.size()) return left.size() <=> right.size();
  return left <=> right;
}

std::strong_ordering compare_dotted(std::string_view left, std::string_view right) {
  const auto these = base::split(left, '.'), those = base::split(right, '.');
  return std::lexicographical_compare_three_way(these.begin(), these.end(), those.begin(),
                                                those.end(), compare_identifiers);
}

}  // namespace

std::optional<int> parse_go_version(std::string_view text) {
  int minor = 0;
  const bool is_version = text.starts_with("1.") &&
                          std::from_chars(text.begin() + 2, text.end(), minor).ec == std::errc();
  return is_version && minor >= 0 ? std::optional(minor) : std::nullopt;
}

bool is_module_version(std::string_view text) {
  if (!text.starts_with('v') || !is_alphanumeric_or(text, ".-+")) return false;
  const auto numbers = base::split(VersionParts(text).numbers, '.');
  return numbers.size() == 3 && std::ranges::all_of(numbers, is_number);
}

std::strong_ordering compare_versions(std::string_view left, std::string_view right) {
  const VersionParts first(left), second(right);
  if (const auto order = compare_dotted(first.numbers, second.numbers); std::is_neq(order)) {
    return order;
  }
  if (first.prerelease.empty() || second.prerelease.empty()) {
    return first.prerelease.empty() <=> second.prerelease.empty();
  }
  return compare_dotted(first.prerelease, second.prerelease);
}

bool is_module_path(std::string_view path) {
  return std::ranges::all_of(base::split(path, '/'), [](std::string_view element) {
    return !element.empty() && element.front() != '.' && element.back() != '.' &&
           is_alphanumeric_or(element, "-._~");
  });
}

bool is_within(std::string_view path, std::string_view prefix) {
  return path.starts_with(prefix) && (path.size() == prefix.size() || path[prefix.size()] == '/');
}

}  // namespace minigo::modules
