#include "tools/seeded/site.h"

#include <fstream>
#include <set>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/packages/test_main.h"
#include "vm/machine/machine.h"
#include "vm/stack/call_stack.h"
#include "vm/stack/frames.h"

namespace minigo::tools {
namespace {

vm::Frame top_frame(const runtime::G& g) {
  return vm::Frame::top_of(static_cast<const vm::Goroutine&>(g), vm::Machine::of(g).code());
}

// gofmt realigns a comment when a line is added beside it.
std::string_view without_comment(std::string_view line) {
  const size_t last_quote = line.find_last_of("\"`");
  return base::trim(line.substr(0, line.find("//", last_quote == line.npos ? 0 : last_quote)));
}

// "main.serve" for "main.serve.func2.1".
std::string_view declared_function(std::string_view name) {
  for (const std::string_view suffix : {".func", ".gowrap", ".deferwrap", "-range"}) {
    for (size_t at = name.find(suffix); at != name.npos; at = name.find(suffix, at + 1)) {
      const std::string_view rest = name.substr(at + suffix.size());
      if (!rest.empty() && base::digit_value(rest[0]) < 10) name = name.substr(0, at);
    }
  }
  return name;
}

}  // namespace

const Site* Site::intern(Site site) {
  static std::set<Site> sites;
  return &*sites.insert(std::move(site)).first;
}

std::string_view SourceLines::at(const std::filesystem::path& file, uint32_t line) {
  const auto [entry, is_new] = files_.try_emplace(file);
  std::vector<std::string>& lines = entry->second;
  if (is_new) {
    std::ifstream stream(file);
    for (std::string text; std::getline(stream, text);) lines.emplace_back(base::trim(text));
  }
  return line >= 1 && line <= lines.size() ? std::string_view(lines[line - 1]) : "";
}

const Site* SiteFinder::site_of(const runtime::G& g) {
  vm::Machine& machine = vm::Machine::of(g);
  const vm::Frame top = top_frame(g);
  vm::Frame own = top;
  while (!own.is_past_first() && (own.code == nullptr || !own.code->has_own_code)) {
    own = own.caller();
  }
  const Site*& known = known_[{top.pc, own.pc}];
  if (known != nullptr) return known;

  Site site;
  vm::visit_calls_before(machine.program(), top.pc, [&](const vm::Call& call) {
    if (call.function->is_library) site.library_function = call.function->name;
    return false;
  });
  vm::visit_calls_before(machine.program(), own.pc, [&](const vm::Call& call) {
    if (call.function->is_library || call.file == packages::kTestMainFile) return true;
    const std::filesystem::path folder = machine.options().source_folder;
    site.function = declared_function(call.function->name);
    site.text = without_comment(lines_.at(folder / call.file, call.line));
    if (site.text.empty()) site.text = "line " + std::to_string(call.line);
    return false;
  });
  return known = Site::intern(std::move(site));
}

const void* own_position(const runtime::G& g) {
  constexpr int kMostFrames = 3;
  vm::Frame frame = top_frame(g);
  for (int i = 0; i < kMostFrames && !frame.is_past_first(); ++i, frame = frame.caller()) {
    if (frame.code != nullptr && frame.code->has_own_code) return frame.pc;
  }
  return nullptr;
}

}  // namespace minigo::tools
