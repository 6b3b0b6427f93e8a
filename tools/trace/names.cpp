#include "tools/trace/names.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/bytecode/function.h"

namespace minigo::tools::trace {
namespace {

constexpr std::string_view kSortNames[] = {"channel", "lock", "wait group", "cond", "timer"};

// The last part of a path, in quotes if it has characters that a terminal might obey.
std::string file_label(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const std::string quoted = fmt::format("{:?}", name);
  return quoted.size() == name.size() + 2 ? std::string(name) : quoted;
}

}  // namespace

Names::Names(History& history, Recording& recording) : history_(history) {
  std::vector<uint64_t> ids = {0, 1};
  for (const Record& record : recording.records) {
    for (const uint64_t id : {record.g, record.other}) {
      if (id > 1 && id != ids.back()) ids.push_back(id);
    }
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  const auto index_of = [&](uint64_t id) {
    return std::ranges::lower_bound(ids, id) - ids.begin();
  };

  for (Record& record : recording.records) {
    record.g = index_of(record.g);
    record.other = index_of(record.other);
  }
  for (const uint64_t id : ids) history.goroutines.push_back({.id = id});
  identities_.resize(ids.size());
  for (const auto& [id, identity] : recording.identities) identities_[index_of(id)] = identity;
}

uint32_t Names::site_of(const Record& record, uint32_t g) {
  const bool is_of_opening = history_.events.size() <= history_.opening_size;
  if (record.g != 0 && !is_of_opening) identities_[record.g].note(record);
  // A goroutine that returns from main is at no line.
  const bool has_returned =
      record.kind == EventKind::ProgramEnd && history_.ending.kind == Ending::Kind::Exit;
  const bool is_as_before = record.site == nullptr && !has_returned;
  return site_of(is_as_before ? identities_[g].last_site() : record.site);
}

uint32_t Names::site_of(const bytecode::Origin* origin) {
  if (origin == nullptr) return 0;
  uint32_t& site = sites_[origin];
  if (site != 0) return site;
  const auto next = static_cast<uint32_t>(history_.sites.size());
  site = sites_by_line_.try_emplace({origin->file, origin->line}, next).first->second;
  if (site == next) {
    history_.sites.push_back(
        {origin->file, origin->line, fmt::format("{}:{}", file_label(origin->file), origin->line)});
  }
  return site;
}

uint32_t Names::object_of(const Record& record) {
  if (record.object == nullptr) return 0;
  uint32_t& position = entry(positions_, record.object->index);
  if (position == 0) {
    position = static_cast<uint32_t>(objects_.size());
    objects_.push_back(record.object);
  }
  return position;
}

// "jobs", or "fmt's lock", or just "channel".
std::string Names::stem_of(const Object& object) {
  if (!object.name.empty()) return std::string(object.name);
  const std::string_view sort = kSortNames[static_cast<size_t>(object.sort)];
  if (object.library_call == nullptr || object.sort == Sort::Timer) return std::string(sort);
  const std::string_view function = object.library_call->name;
  return fmt::format("{}'s {}", function.substr(0, function.find('.')), sort);
}

void Names::finish() {
  for (const Identity& identity : identities_) site_of(identity.creation_site());
  name_goroutines();  // It refers to the labels of the sites, which no longer move.
  name_objects();
}

void Names::name_goroutines() {
  for (size_t g = 2; g < identities_.size(); ++g) {
    const Identity& identity = identities_[g];
    GoroutineName& name = history_.goroutines[g];
    name.is_own = identity.is_own();
    name.function = identity.function() != nullptr
                        ? identity.function()->name
                        : history_.sites[site_of(identity.creation_site())].label;
  }
  history_.goroutines[1] = {1, "main.main", true};
}

void Names::name_objects() {
  struct Uses {
    uint32_t all = 0, numbered = 0;
  };
  std::unordered_map<std::string, Uses> uses;
  for (size_t i = 1; i < objects_.size(); ++i) {
    const Object& object = *objects_[i];
    history_.objects.push_back({stem_of(object), object.is_own});
    ++uses[history_.objects.back().name].all;
  }
  for (size_t i = 1; i < objects_.size(); ++i) {
    std::string& name = history_.objects[i].name;
    Uses& use = uses[name];
    const bool is_bare = name == kSortNames[static_cast<size_t>(objects_[i]->sort)];
    if (use.all > 1 || (is_bare && objects_[i]->name.empty())) {
      name += '#' + std::to_string(++use.numbered);
    }
  }
}

}  // namespace minigo::tools::trace
