#include "cli/flag_routing.h"

#include <utility>

#include "cli/flag_tables.h"
#include "cli/flag_values.h"

namespace minigo::cli {

CommandWords route_flags(const std::vector<std::string>& arguments,
                         const FlagDestinations& destinations, const FlagKinds& own_kind_of) {
  const auto testing_flag = [&](std::string_view name) {
    constexpr std::string_view kPrefix = "test.";
    if (name.starts_with(kPrefix)) name.remove_prefix(kPrefix.size());
    return destinations.testing != nullptr ? find_flag(testing_flags(), name) : nullptr;
  };
  const auto kind_of = [&](const std::string& name) {
    if (const GoFlag* flag = testing_flag(name)) return flag->kind();
    if (const FlagKind kind = own_kind_of(name); kind != FlagKind::Unknown) return kind;
    const GoFlag* flag = find_flag(build_flags(), name);
    return flag != nullptr ? flag->kind() : FlagKind::Unknown;
  };
  // A -timeout or -json in GOFLAGS is meant for tests, not for another command's flag of that name.
  std::vector<Flag> flags = flags_from_environment([&](const std::string& name) {
    const bool applies = destinations.testing != nullptr || name == "race" ||
                         (name != "vet" && find_flag(build_flags(), name) != nullptr);
    return applies ? kind_of(name) : FlagKind::Unknown;
  });
  CommandWords words = split_words(arguments, destinations.order, kind_of);
  for (Flag& flag : std::exchange(words.flags, {})) flags.push_back(std::move(flag));

  FlagValues own;
  for (const Flag& flag : flags) {
    if (const GoFlag* known = testing_flag(flag.name)) {
      if (known->name == std::string_view("count")) parse_count("-count", flag.value);
      (*destinations.testing)[known->name] = flag.value;
    } else if (own_kind_of(flag.name) != FlagKind::Unknown) {
      own[flag.name] = flag.value;
    } else {
      apply_build_flag(flag, *destinations.build);
    }
  }
  for (const auto& [name, value] : own) words.flags.push_back({name, value});
  return words;
}

}  // namespace minigo::cli
