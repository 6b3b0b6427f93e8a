#include "tools/network/network_options.h"

#include <utility>

#include "base/text/splitting.h"

namespace minigo::tools {
namespace {

constexpr std::pair<std::string_view, bool Faults::*> kFaultNames[] = {
    {"short", &Faults::short_reads}, {"delay", &Faults::delays}, {"reset", &Faults::resets}};

}  // namespace

std::optional<Faults> Faults::parse(std::string_view list) {
  Faults faults;
  for (const std::string_view word : base::fields(list, ",")) {
    bool is_known = false;
    for (const auto& [name, is_on] : kFaultNames) {
      if (word == name || word == "all") is_known = faults.*is_on = true;
    }
    if (!is_known) return std::nullopt;
  }
  return faults;
}

std::string Faults::text() const {
  std::string list;
  for (const auto& [name, is_on] : kFaultNames) {
    if (this->*is_on) list += (list.empty() ? "" : ",") + std::string(name);
  }
  return list;
}

}  // namespace minigo::tools
