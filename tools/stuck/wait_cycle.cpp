#include "tools/stuck/wait_cycle.h"

#include <algorithm>
#include <unordered_map>

namespace minigo::tools {

// A depth-first search, with its own stack since the chain may be long.
std::vector<uint64_t> find_wait_cycle(
    const std::vector<uint64_t>& starts,
    const std::function<std::vector<uint64_t>(uint64_t id)>& blockers) {
  enum class State : uint8_t { New, OnPath, Done };
  std::unordered_map<uint64_t, State> states;
  std::vector<uint64_t> path;
  // The starts, and then the blockers of each goroutine on the path.
  std::vector<std::vector<uint64_t>> untried{{starts.rbegin(), starts.rend()}};
  while (!path.empty() || !untried.back().empty()) {
    if (untried.back().empty()) {
      states[path.back()] = State::Done;
      path.pop_back();
      untried.pop_back();
      continue;
    }
    const uint64_t next = untried.back().back();
    untried.back().pop_back();
    if (states[next] == State::OnPath) return {std::ranges::find(path, next), path.end()};
    if (states[next] == State::Done) continue;
    states[next] = State::OnPath;
    path.push_back(next);
    untried.push_back(blockers(next));
  }
  return {};
}

}  // namespace minigo::tools
