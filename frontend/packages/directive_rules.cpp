#include "frontend/packages/directive_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/words.h"

namespace minigo::packages {
namespace {

constexpr std::string_view kForAnyFunction[] = {
    "go:cgo_unsafe_args", "go:nocheckptr",     "go:noescape",
    "go:noinline",        "go:norace",         "go:nosplit",
    "go:registerparams",  "go:uintptrescapes", "go:uintptrkeepalive"};
constexpr std::string_view kForRuntimeFunctions[] = {"go:nowritebarrier", "go:nowritebarrierrec",
                                                     "go:systemstack", "go:yeswritebarrierrec"};

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::count(names, name) != 0;
}

// A name that Go does not know may stand on any line of its own.
bool is_misplaced(const syntax::File& file, const syntax::Directive& directive,
                  bool is_on_function) {
  const std::string_view name = file[directive.name];
  if (name == "go:build") return directive.position > file[file.package_name()].position;
  if (is_among(kForAnyFunction, name) || is_among(kForRuntimeFunctions, name))
    return !is_on_function;
  return name.empty();
}

// Empty if any package may use the directive.
std::string why_reserved(std::string_view name, std::string_view arguments) {
  if (is_among(kForRuntimeFunctions, name))
    return fmt::format("//{} only allowed in runtime", name);
  if (name == "go:uintptrkeepalive")
    return fmt::format("//{} is only allowed in the standard library", name);
  const bool names_library =
      name == "go:cgo_import_dynamic" && base::split_words(arguments).size() > 2;
  if (!name.starts_with("go:cgo_") || names_library) return "";
  return fmt::format("//{}{}{} only allowed in cgo-generated code", name,
                     arguments.empty() ? "" : " ", arguments);
}

}  // namespace

void check_directives(const syntax::File& file, bool is_standard,
                      syntax::Diagnostics& diagnostics) {
  if (file.directives().empty()) return;
  std::set<const syntax::Directive*> on_functions;
  for (const syntax::DeclarationId id : file.declarations()) {
    const auto* function = file.get_if<syntax::FunctionDeclaration>(id);
    if (function == nullptr) continue;
    for (const syntax::Directive& directive : file[file[id].directives])
      on_functions.insert(&directive);
    if (function->body != syntax::StatementId::None &&
        file.find_directive(id, "go:noescape") != nullptr) {
      diagnostics.add(file, file[id].position,
                      "can only use //go:noescape with external func implementations");
    }
  }
  for (const syntax::Directive& directive : file.directives()) {
    const std::string_view name = file[directive.name], arguments = file[directive.arguments];
    const syntax::Position past_slashes{directive.position.offset + 2};
    std::string fault = is_standard ? "" : why_reserved(name, arguments);
    if (name == "go:linkname" && base::split_words(arguments).size() > 2)
      fault = "usage: //go:linkname localname [linkname]";
    if (fault.empty() && is_misplaced(file, directive, on_functions.contains(&directive)))
      fault = "misplaced compiler directive";
    if (!fault.empty()) diagnostics.add(file, past_slashes, std::move(fault));
  }
}

}  // namespace minigo::packages
