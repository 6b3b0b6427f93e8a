#include "frontend/packages/assembly.h"

#include <algorithm>
#include <map>
#include <string>

#include "base/text/splitting.h"
#include "frontend/packages/source_edits.h"

namespace minigo::packages {
namespace {

constexpr std::string_view kMiddleDot = "·";
constexpr std::string_view kDivisionSlash = "∕";

// Assembly in Go's own extra modules that does what a function of the library does.
constexpr std::pair<std::string_view, std::string_view> kEquivalents[] = {
    {"golang.org/x/sys/unix.SyscallNoError", "syscall.syscallNoError"},
    {"golang.org/x/sys/unix.RawSyscallNoError", "syscall.rawSyscallNoError"},
    {"golang.org/x/sys/cpu.cpuid", "internal/cpu.cpuid"},
    {"golang.org/x/sys/cpu.xgetbv", "internal/cpu.xgetbv"}};

// For each function that assembly defines, the one that it stands for, or nothing.
using AssemblyFunctions = std::map<std::string, std::string, std::less<>>;

// "os/exec.Run" for `os∕exec·Run<ABIInternal>(SB)`, and ".Run" if it names no package.
std::string symbol_in(std::string_view operand) {
  const auto [path, name] = base::cut(operand.substr(0, operand.find_first_of("<(")), kMiddleDot);
  std::string symbol;
  for (std::string_view rest = path; !rest.empty();) {
    symbol.append(symbol.empty() ? "" : "/").append(base::cut(rest, kDivisionSlash).first);
    rest = base::cut(rest, kDivisionSlash).second;
  }
  return symbol.append(".").append(name);
}

void add_functions(std::string_view source, std::string_view import_path,
                   AssemblyFunctions& functions) {
  std::string* awaiting_body = nullptr;
  for (const std::string_view line : base::split(source, '\n')) {
    const std::vector<std::string_view> words = base::fields(base::cut(line, "//").first);
    if (words.empty()) continue;
    const std::string symbol = words.size() > 1 ? symbol_in(words[1]) : "";
    if (awaiting_body != nullptr && words[0] == "JMP" && line.find("(SB)") != line.npos) {
      *awaiting_body = symbol.starts_with('.') ? std::string(import_path) + symbol : symbol;
    }
    awaiting_body = words[0] == "TEXT" ? &functions[symbol.substr(symbol.rfind('.') + 1)] : nullptr;
  }
}

AssemblyFunctions find_assembly(const Path& folder, std::string_view import_path,
                                const BuildTags& tags) {
  AssemblyFunctions functions;
  syntax::Diagnostics ignored;
  for (const Path& path : list_folder(folder, ignored)) {
    if (!name_is_included(path.filename().native(), tags, ".s")) continue;
    const std::string source = read_text(path, ignored).value_or("");
    if (text_is_included(source, tags).value_or(false)) {
      add_functions(source, import_path, functions);
    }
  }
  for (const auto& [symbol, equivalent] : kEquivalents) {
    const size_t dot = symbol.rfind('.');
    const auto found = functions.find(symbol.substr(dot + 1));
    if (found != functions.end() && import_path.ends_with(symbol.substr(0, dot))) {
      found->second = equivalent;
    }
  }
  return functions;
}

// Links what it can, and reports the rest.
void link_functions(Files& files, const AssemblyFunctions& assembly,
                    syntax::Diagnostics& diagnostics) {
  for (syntax::File& file : files) {
    std::vector<SourceEdit> edits;
    for (const syntax::DeclarationId id : file.declarations()) {
      const auto* function = file.get_if<syntax::FunctionDeclaration>(id);
      if (function == nullptr || function->body != syntax::StatementId::None) continue;
      const auto found = assembly.find(file.name_of(function->name));
      if (found == assembly.end()) continue;
      const auto& [name, target] = *found;
      if (target.empty()) {
        diagnostics.report(file, file[id].position,
                           "{} is written only in assembly, which minigo cannot run", name);
      } else {
        edits.push_back(edit_at_end(file, fmt::format("//go:linkname {} {}", name, target)));
      }
    }
    if (!edits.empty() && !imports(file, "unsafe")) {
      const size_t end = file[file.package_name()].position.offset + package_name(file).size();
      edits.push_back({static_cast<uint32_t>(end), "; import _ \"unsafe\""});
    }
    apply_edits(file, std::move(edits), diagnostics);
  }
}

bool has_new_file(const Files& files, const Files& earlier) {
  return std::ranges::any_of(files, [&](const syntax::File& file) {
    return std::ranges::count(earlier, file.name(), &syntax::File::name) == 0;
  });
}

}  // namespace

std::optional<Files> read_folder_without_assembly(const Path& folder, std::string_view import_path,
                                                  TestFiles tests, const BuildTags& tags,
                                                  syntax::Diagnostics& diagnostics) {
  std::optional<Files> files = read_folder(folder, tests, tags, diagnostics);
  if (!files) return files;
  const AssemblyFunctions assembly = find_assembly(folder, import_path, tags.avoiding_assembly());
  syntax::Diagnostics unlinked;
  if (Files linked = *files; link_functions(linked, assembly, unlinked), unlinked.empty()) {
    return linked;
  }
  BuildTags portable = tags;
  portable.remove("amd64");
  portable.remove("amd64.v1");
  syntax::Diagnostics faults;
  std::optional<Files> others = read_folder(folder, tests, portable, faults);
  if (others) link_functions(*others, assembly, faults);
  if (faults.empty() && has_new_file(*others, *files)) return others;
  link_functions(*files, assembly, diagnostics);
  return std::nullopt;
}

}  // namespace minigo::packages
