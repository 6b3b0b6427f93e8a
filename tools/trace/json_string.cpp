#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/trace/forms.h"

namespace minigo::tools::trace {

std::string json_string(std::string_view text) {
  const auto is_plain = [](char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<';
  };
  if (std::ranges::all_of(text, is_plain)) return '"' + std::string(text) + '"';  // Most sentences.
  const std::string json =
      nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  if (json.find('<') == json.npos) return json;
  std::string safe;
  for (const char character : json) {
    character == '<' ? safe += "\\u003c" : safe += character;
  }
  return safe;
}

std::string ending_json(const Ending& ending) {
  return R"({"kind":)" + json_string(ending.kind_name()) + R"(,"summary":)" +
         json_string(ending.summary) + R"(,"message":)" + json_string(ending.message) +
         R"(,"report":)" + json_string(ending.report) + R"(,"waits":)" + json_string(ending.waits) +
         '}';
}

}  // namespace minigo::tools::trace
