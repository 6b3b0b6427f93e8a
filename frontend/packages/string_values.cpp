#include "frontend/packages/string_values.h"

#include <map>

#include "base/text/quoting.h"
#include "base/text/splitting.h"
#include "frontend/packages/source_edits.h"

namespace minigo::packages {
namespace {

using StringValues = std::map<std::string_view, std::string_view>;

// The variable loses its name to a new one at the end of the file.
void redeclare(const syntax::File& file, const syntax::VariableDeclaration& variables,
               const StringValues& values, std::vector<SourceEdit>& edits,
               syntax::Diagnostics& diagnostics) {
  for (size_t i = 0; i < variables.names.size(); ++i) {
    const syntax::ExpressionId name = file[variables.names][i];
    const auto value = values.find(file.name_of(name));
    if (value == values.end()) continue;
    const syntax::ExpressionId initializer =
        variables.values.empty() ? syntax::ExpressionId::None
                                 : file[variables.values][i % variables.values.size()];
    if (file.get_if<syntax::Call>(initializer) != nullptr) continue;
    const auto* literal = file.get_if<syntax::Literal>(initializer);
    if (variables.type != syntax::ExpressionId::None
            ? file.name_of(variables.type) != "string"
            : literal != nullptr && literal->kind != syntax::LiteralKind::String) {
      diagnostics.report(file, file[name].position,
                         "cannot set {} with -X: not a var of type string", value->first);
    }
    edits.push_back({file[name].position.offset, "_", value->first.size()});
    edits.push_back(
        edit_at_end(file, fmt::format("var {} = {}", value->first, base::quote(value->second))));
  }
}

}  // namespace

void set_string_values(Files& files, std::string_view path,
                       const std::vector<std::string>& settings, syntax::Diagnostics& diagnostics) {
  StringValues values;
  for (const std::string& setting : settings) {
    const auto [variable, value] = base::cut(setting, "=");
    const size_t dot = variable.rfind('.');
    if (variable.substr(0, dot) == path) values[variable.substr(dot + 1)] = value;
  }
  if (values.empty()) return;
  for (syntax::File& file : files) {
    std::vector<SourceEdit> edits;
    for (const syntax::DeclarationId id : file.declarations()) {
      if (const auto* variables = file.get_if<syntax::VariableDeclaration>(id)) {
        redeclare(file, *variables, values, edits, diagnostics);
      }
    }
    apply_edits(file, std::move(edits), diagnostics);
  }
}

}  // namespace minigo::packages
