#include "frontend/modules/mod_file.h"

#include <algorithm>
#include <span>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/modules/error.h"

namespace minigo::modules {
namespace {

using Role = ModFile::Role;
using Arguments = std::span<const std::string_view>;

// A line's words without their quotes, up to any comment. A parenthesis is a word of its own.
std::vector<std::string_view> words_of_line(std::string_view line) {
  std::vector<std::string_view> words;
  while (true) {
    line = base::trim_start(line);
    if (line.empty() || line.starts_with("//")) return words;
    const bool quoted = line[0] == '"' || line[0] == '`';
    const size_t end =
        quoted ? line.find(line[0], 1)
               : std::max<size_t>(std::min(line.find_first_of(" \t\r()"), line.find("//")), 1);
    if (quoted && end == std::string_view::npos) throw Error("unexpected newline in string");
    words.push_back(quoted ? line.substr(1, end - 1) : line.substr(0, end));
    line.remove_prefix(end >= line.size() ? line.size() : end + (quoted ? 1 : 0));
  }
}

ModuleVersion module_version(std::string_view path, std::string_view version) {
  std::string whole(version);
  // v1 and v1.2 are short for v1.0.0 and v1.2.0.
  for (int added = 0; added < 2 && !is_module_version(whole); ++added) whole += ".0";
  if (!is_module_version(whole)) {
    throw Error("{}: version \"{}\" invalid: must be of the form v1.2.3", path, version);
  }
  return {std::string(path), whole};
}

Replacement read_replacement(Arguments arguments, const Path& root) {
  const size_t arrow = std::ranges::find(arguments, "=>") - arguments.begin();
  if (arrow < 1 || arrow > 2 || arguments.size() < arrow + 2 || arguments.size() > arrow + 3) {
    throw Error(
        "usage: replace module/path [v1.2.3] => other/module v1.4\n\tor replace module/path "
        "[v1.2.3] => ../local/directory");
  }
  const auto side = [](Arguments words) {
    return words.size() == 2 ? module_version(words[0], words[1])
                             : ModuleVersion{std::string(words[0])};
  };
  Replacement replacement{side(arguments.first(arrow)), side(arguments.subspan(arrow + 1))};
  const auto& [path, version] = replacement.to;
  const bool is_local = path.starts_with('/') || is_within(path, ".") || is_within(path, "..");
  if (is_local && !version.empty()) {
    throw Error("replacement module directory path \"{}\" cannot have version", path);
  }
  if (!is_local && version.empty()) {
    throw Error(
        "replacement module without version must be directory path (rooted or starting with . or "
        "..)");
  }
  if (is_local) replacement.folder = (root / path / "").lexically_normal().parent_path();
  return replacement;
}

void apply_directive(ModFile& file, Role role, std::string_view verb, Arguments arguments) {
  const auto expect = [&](size_t count, std::string_view example) {
    if (arguments.size() != count) throw Error("usage: {} {}", verb, example);
  };
  const bool is_module = role != Role::Workspace;
  if (verb == "go") {
    expect(1, "1.26");
    file.go_version = parse_go_version(arguments[0]);
    if (!file.go_version && role != Role::Dependency) {
      throw Error("invalid go version '{}': must match format 1.26.0", arguments[0]);
    }
  } else if (verb == "module" && is_module) {
    expect(1, "module/path");
    file.module_path = arguments[0];
  } else if (verb == "require" && is_module) {
    expect(2, "module/path v1.2.3");
    file.requirements.push_back(module_version(arguments[0], arguments[1]));
  } else if (role == Role::Dependency || verb == "toolchain") {
    return;
  } else if (verb == "replace") {
    file.replacements.push_back(read_replacement(arguments, file.root));
  } else if (verb == "godebug") {
    expect(arguments.empty() || arguments[0].find('=') != std::string_view::npos ? 1 : 0,
           "key=value");
    file.godebug.emplace_back(arguments[0]);
  } else if (verb == "use" && !is_module) {
    expect(1, "local/dir");
    file.used.push_back(resolved(file.root / arguments[0]));
  } else if (verb == "exclude" && is_module) {
    expect(2, "module/path v1.2.3");
    file.exclusions.push_back(module_version(arguments[0], arguments[1]));
  } else if (verb == "ignore" && is_module) {
    expect(1, "local/dir");
    file.ignored.emplace_back(arguments[0]);
  } else if (!is_module || (verb != "retract" && verb != "tool")) {
    throw Error("unknown directive: {}", verb);
  }
}

// `block` is the directive whose parentheses are open.
void read_line(ModFile& file, Role role, std::string_view line, std::string_view& block) {
  const std::vector<std::string_view> words = words_of_line(line);
  if (words.empty()) return;
  if (!block.empty() && words[0] == ")") {
    block = {};
  } else if (!block.empty()) {
    apply_directive(file, role, block, words);
  } else if (words.size() > 1 && words[1] == "(") {
    if (words.back() != ")") block = words[0];
    if (words.size() != (block.empty() ? 3 : 2)) throw Error("expected a newline after (");
  } else {
    apply_directive(file, role, words[0], Arguments(words).subspan(1));
  }
}

}  // namespace

const Replacement* find_replacement(const std::vector<Replacement>& replacements,
                                    const ModuleVersion& module) {
  const Replacement *exact = nullptr, *general = nullptr;
  for (const Replacement& replacement : replacements) {
    if (replacement.from.path != module.path) continue;
    if (replacement.from.version == module.version) exact = &replacement;
    if (replacement.from.version.empty()) general = &replacement;
  }
  return exact != nullptr ? exact : general;
}

ModFile ModFile::read(const Path& file, const Path& root, Role role) {
  const std::optional<std::string> source = read_if_present(file);
  if (!source) throw Error("open {}: no such file or directory", file.native());
  ModFile result{.file = file, .root = root};
  std::string_view block;
  int number = 0;
  for (const std::string_view line : base::split(*source, '\n')) {
    ++number;
    try {
      read_line(result, role, line, block);
    } catch (const Error& error) {
      throw Error("{}:{}: {}", file.native(), number, error.what());
    }
  }
  if (!block.empty()) throw Error("{}:{}: unterminated {} block", file.native(), number, block);
  if (role == Role::MainModule && result.module_path.empty()) {
    throw Error("{}: missing module declaration; add a line such as `module example`",
                file.native());
  }
  if (role != Role::Dependency && result.language_version() > kGoVersion) {
    throw Error("{} requires go >= 1.{} (minigo runs go 1.{})", file.native(),
                result.language_version(), kGoVersion);
  }
  return result;
}

}  // namespace minigo::modules
