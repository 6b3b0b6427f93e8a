#include "runtime/sched/cgroup.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <string_view>
#include <vector>

#include "base/text/splitting.h"

namespace minigo::runtime {
namespace {

struct Membership {
  std::string path;  // From the top of its hierarchy.
  bool is_version_1;
};

bool lists_cpu(std::string_view names) {
  return std::ranges::count(base::split(names, ','), "cpu") > 0;
}

// A line is "number:controllers:path". Version 2 has the number 0, and controls the CPU unless a
// hierarchy of version 1 does.
std::optional<Membership> read_membership(const std::string& root) {
  std::optional<Membership> found;
  std::ifstream lines(root + "/proc/self/cgroup");
  for (std::string line; std::getline(lines, line);) {
    const auto [number, rest] = base::cut(line, ":");
    const auto [controllers, path] = base::cut(rest, ":");
    if (lists_cpu(controllers)) return Membership{std::string(path), true};
    if (number == "0") found = Membership{std::string(path), false};
  }
  return found;
}

// The kernel writes blanks and backslashes as a backslash and three octal digits.
std::string unescaped(std::string_view path) {
  constexpr size_t kEscapeLength = 4;
  std::string text;
  while (!path.empty()) {
    unsigned char byte = path[0];
    const bool is_escape = byte == '\\' && path.size() >= kEscapeLength;
    if (is_escape) std::from_chars(path.data() + 1, path.data() + kEscapeLength, byte, 8);
    text += static_cast<char>(byte);
    path.remove_prefix(is_escape ? kEscapeLength : 1);
  }
  return text;
}

// What is left of `path` below `top`, if it is there. A group outside the process's namespace has a
// path that starts by going up.
std::optional<std::string> path_below(const std::string& top, const std::string& path) {
  const std::string prefix = top == "/" ? top : top + '/', whole = path + '/';
  if (!whole.starts_with(prefix)) return std::nullopt;
  const std::string rest = whole.substr(prefix.size());
  return rest.starts_with("../") ? std::nullopt : std::optional(rest);
}

// A line is "id parent device top mount-point … - type source options", where `top` is the part of
// the hierarchy that is mounted.
std::optional<std::string> find_folder(const std::string& root, const Membership& group) {
  std::ifstream lines(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(lines, line);) {
    const auto [before, after] = base::cut(line, " - ");
    const std::vector<std::string_view> mount = base::split(before, ' ');
    const std::vector<std::string_view> system = base::split(after, ' ');
    if (mount.size() < 5 || system.size() < 3) continue;
    const bool controls_cpu =
        group.is_version_1 ? system[0] == "cgroup" && lists_cpu(system[2]) : system[0] == "cgroup2";
    if (!controls_cpu) continue;
    if (const std::optional<std::string> rest = path_below(unescaped(mount[3]), group.path))
      return root + unescaped(mount[4]) + '/' + *rest;
  }
  return std::nullopt;
}

std::string read_from_start(int file) {
  char text[64];
  return {text, static_cast<size_t>(std::max<ssize_t>(pread(file, text, sizeof text, 0), 0))};
}

// Zero for a word such as "max".
int64_t number_in(std::string_view word) {
  int64_t number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

}  // namespace

Cgroup::Cgroup(const std::string& root) {
  const std::optional<Membership> group = read_membership(root);
  const std::optional<std::string> folder = group ? find_folder(root, *group) : std::nullopt;
  if (!folder) return;
  const auto open_file = [&](const char* name) {
    return open((*folder + name).c_str(), O_RDONLY | O_CLOEXEC);
  };
  quota_file_ = open_file(group->is_version_1 ? "cpu.cfs_quota_us" : "cpu.max");
  if (group->is_version_1) period_file_ = open_file("cpu.cfs_period_us");
}

Cgroup::~Cgroup() {
  for (const int file : {quota_file_, period_file_}) {
    if (file >= 0) close(file);
  }
}

std::optional<double> Cgroup::cpu_limit() const {
  const std::string text = read_from_start(quota_file_) + ' ' + read_from_start(period_file_);
  const std::vector<std::string_view> words = base::fields(text);
  if (words.size() != 2) return std::nullopt;
  const int64_t quota = number_in(words[0]), period = number_in(words[1]);
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<double>(quota) / static_cast<double>(period);
}

}  // namespace minigo::runtime
