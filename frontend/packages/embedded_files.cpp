#include "frontend/packages/embedded_files.h"

#include <algorithm>
#include <fstream>
#include <system_error>

#include "base/text/quoting.h"
#include "frontend/packages/embed_patterns.h"
#include "frontend/syntax/parser.h"
#include "frontend/types/predicates.h"
#include "frontend/types/type_string.h"

namespace minigo::packages {
namespace {

constexpr std::string_view kEmbed = "go:embed";
// Offsets in a syntax::File have 32 bits.
constexpr uintmax_t kMaxEmbeddedBytes = uintmax_t{2} << 30;

std::string_view why_misplaced(const syntax::File& file, const syntax::Declaration& declaration) {
  const auto* variable = std::get_if<syntax::VariableDeclaration>(&declaration.node);
  if (variable == nullptr) return "misplaced go:embed directive";
  if (!imports(file, "embed")) return "go:embed only allowed in Go files that import \"embed\"";
  if (variable->names.size() > 1) return "go:embed cannot apply to multiple vars";
  if (!variable->values.empty()) return "go:embed cannot apply to var with initializer";
  return "";
}

// The function of internal/minigo/embedding that fills a variable of this type, if any does.
std::string_view setter_for(const types::Type* type) {
  const auto* named = type->unaliased()->as<types::Named>();
  if (named != nullptr && named->object->name == "FS" && named->object->package->path == "embed") {
    return "SetFiles";
  }
  if (types::is_string(type)) return "SetString";
  const auto* slice = type->under<types::Slice>();
  const auto* element = slice != nullptr ? slice->element->under<types::Basic>() : nullptr;
  return element != nullptr && element->basic_kind == types::BasicKind::Uint8 ? "SetBytes" : "";
}

std::string read_whole(const Path& path, uintmax_t& room, syntax::Diagnostics& diagnostics) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && size > room) {
    diagnostics.add(fmt::format("embed {}: a package may embed at most 2 GB", path.native()));
    return "";
  }
  std::string data(error ? 0 : size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(data.data(), static_cast<std::streamsize>(data.size()))) {
    diagnostics.add(fmt::format("embed {}: the file cannot be read", path.native()));
  }
  room -= data.size();
  return data;
}

}  // namespace

EmbeddedFiles::EmbeddedFiles(const Files& files, const Path& folder,
                             syntax::Diagnostics& diagnostics)
    : folder_(folder) {
  for (const syntax::File& file : files) {
    std::set<const syntax::Directive*> misplaced;
    for (const syntax::Directive& directive : file.directives()) {
      if (file[directive.name] == kEmbed) misplaced.insert(&directive);
    }
    if (misplaced.empty()) continue;
    for (const syntax::DeclarationId id : file.declarations()) {
      const syntax::Directive* first = file.find_directive(id, kEmbed);
      if (first == nullptr) continue;
      for (const syntax::Directive& directive : file[file[id].directives])
        misplaced.erase(&directive);
      if (const std::string_view fault = why_misplaced(file, file[id]); !fault.empty()) {
        diagnostics.add(file, {first->position.offset + 2}, std::string(fault));
      } else {
        add_variable(file, file[id], diagnostics);
      }
    }
    for (const syntax::Directive* directive : misplaced) {
      diagnostics.add(file, {directive->position.offset + 2}, "misplaced go:embed directive");
    }
  }
}

void EmbeddedFiles::add_variable(const syntax::File& file, const syntax::Declaration& declaration,
                                 syntax::Diagnostics& diagnostics) {
  const auto& names = std::get<syntax::VariableDeclaration>(declaration.node).names;
  Variable variable{file, file[names].front()};
  for (const syntax::Directive& directive : file[declaration.directives]) {
    if (file[directive.name] != kEmbed) continue;
    const auto patterns = split_embed_patterns(file[directive.arguments]);
    if (!patterns || patterns->empty()) {
      diagnostics.add(
          file, {directive.position.offset + 2},
          patterns ? "usage: //go:embed pattern..." : "invalid quoted string in //go:embed");
      continue;
    }
    for (const auto& [pattern, offset] : *patterns) {
      const std::string fault = match_embed_pattern(folder_, pattern, variable.file_names);
      if (fault.empty()) continue;
      diagnostics.report(file, {directive.arguments.offset + static_cast<uint32_t>(offset)},
                         "pattern {}: {}", pattern, fault);
    }
  }
  if (file.name_of(variable.name) != "_") variables_.push_back(std::move(variable));
}

std::optional<syntax::File> EmbeddedFiles::generate(const types::Package& package,
                                                    syntax::Diagnostics& diagnostics) const {
  const size_t reported = diagnostics.size();
  std::string source =
      fmt::format("package {}\nimport _embedding \"internal/minigo/embedding\"\n", package.name);
  std::vector<std::string> contents;
  uintmax_t room = kMaxEmbeddedBytes;
  for (const auto& [file, name, file_names] : variables_) {
    const types::Type* type = package.scope->find(file.name_of(name))->resolved_type();
    const std::string_view setter = setter_for(type);
    if (setter.empty() || (setter != "SetFiles" && file_names.size() > 1)) {
      diagnostics.report(file, file[name].position, "{} {}",
                         setter.empty() ? "go:embed cannot apply to var of type"
                                        : "invalid go:embed: multiple files for type",
                         types::type_string(type, &package));
      continue;
    }
    source += fmt::format("var _ = _embedding.{}(&{}", setter, file.name_of(name));
    for (const std::string& file_name : file_names) {
      source += setter == "SetFiles" ? fmt::format(", {}, ``", base::quote(file_name)) : ", ``";
      contents.push_back(read_whole(folder_ / file_name, room, diagnostics));
    }
    source += ")\n";
  }
  if (diagnostics.size() != reported) return std::nullopt;
  return syntax::parse_with_strings("_embedded.go", source, contents, diagnostics);
}

}  // namespace minigo::packages
