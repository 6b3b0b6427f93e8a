// Checking JSON text. Everything else in encoding/json reads only text that has passed.
//
// A library parser would not do: Go's messages, offsets and treatment of malformed UTF-8 are all
// part of the package's behaviour.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace minigo::stdlib {

inline bool is_json_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

// Checks one value, whose text may arrive in pieces. Zero bytes are its initial state, and
// package json holds one as opaque memory.
class JsonChecker {
 public:
  enum class Status : int64_t { Complete, Incomplete, Invalid };

  // `text` begins with all that earlier calls were given. `last` says that no more will come.
  Status check(std::string_view text, bool last);
  // The same for a whole document, in which only spaces may follow the value.
  Status check_document(std::string_view text);

  // The end of a complete value, or else the byte at fault.
  size_t offset() const { return offset_; }
  std::string complaint(std::string_view text) const;

 private:
  static constexpr size_t kDeepest = 10'000;

  enum class Wanted : uint64_t {
    Value,
    FirstElement,
    FirstKey,
    Key,
    RestOfKey,
    Colon,
    RestOfString,
    Separator
  };

  // Each takes one token. Complete means only that the token is.
  Status step(std::string_view text, bool last);
  Status value(std::string_view text, bool last);
  Status open(bool object);
  Status close();
  Status separator(char c);
  Status rest_of_string(std::string_view text, bool last);
  Status number(std::string_view text, bool last);
  Status word(std::string_view text, std::string_view spelling, bool last);
  Status take(Wanted next);
  Status reject(const char* context);
  Status reject_inside(std::string_view text, size_t offset, const char* context, bool last);

  bool in_object() const { return (nesting_[(depth_ - 1) / 64] >> ((depth_ - 1) % 64) & 1) != 0; }

  size_t offset_ = 0;
  size_t depth_ = 0;
  Wanted wanted_ = Wanted::Value;
  const char* context_ = nullptr;
  uint64_t expected_letter_ = 0;
  uint64_t nesting_[kDeepest / 64 + 1] = {};  // A bit for each level, set for an object.
};

}  // namespace minigo::stdlib
