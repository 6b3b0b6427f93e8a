#include "tools/repl/saved_program.h"

#include <algorithm>
#include <map>

#include "frontend/syntax/walk.h"
#include "frontend/types/last_value.h"
#include "tools/repl/saved_names.h"
#include "tools/repl/saved_source.h"

namespace minigo::tools::repl {
namespace {

using syntax::DeclarationId;
using syntax::ExpressionId;
using syntax::StatementId;

uint32_t end_of(syntax::Text text) { return text.offset + text.length; }

// Whether the statement would mean something else, or clash, in a function with other inputs.
bool needs_own_function(const syntax::File& file, StatementId id) {
  bool needs = file.get_if<syntax::Return>(id) || file.get_if<syntax::Defer>(id) ||
               file.get_if<syntax::Labeled>(id);
  for_each_child(file, id, [&]<typename Id>(Id child) {
    if constexpr (std::is_same_v<Id, StatementId>) needs = needs || needs_own_function(file, child);
  });
  return needs;
}

// Indents each line, unless a raw string might span some of them.
std::string indented(const std::string& code) {
  std::string text = "\t";
  const bool may_indent = code.find('`') == code.npos;
  for (const char byte : code) text += byte == '\n' && may_indent ? "\n\t" : std::string(1, byte);
  return text + "\n";
}

struct Parts {
  std::string declarations, variables, statements;
};

// Adds one input to the parts of the program.
class InputWriter {
 public:
  InputWriter(const Record& record, SavedNames& names, const types::Package& fmt, Parts& parts)
      : record_(record),
        info_(*record.input.fragment.info),
        file_(info_.file),
        names_(names),
        source_(info_, names),
        fmt_(fmt),
        parts_(parts) {}

  void write() {
    for (const syntax::FragmentItem& item : file_.fragment_items()) {
      sources_[item.statement] = item.source;
      if (const auto* group = file_.get_if<syntax::DeclarationStatement>(item.statement)) {
        write_declarations(file_[group->declarations], item.source);
      }
    }
    for (types::Object* object : record_.input.fragment.objects) {
      if (const auto* variable = object->as<types::Variable>()) write_variable(*variable);
    }
    if (record_.finished) write_steps();
  }

 private:
  void write_declarations(std::span<const DeclarationId> group, syntax::Text source) {
    if (group.empty() || file_.get_if<syntax::ImportDeclaration>(group[0])) return;
    if (file_.get_if<syntax::VariableDeclaration>(group[0])) {
      const bool has_parentheses =
          file_.source()
              .substr(source.offset, file_[group[0]].position.offset - source.offset)
              .find('(') != std::string_view::npos;
      for (size_t i = 0; i < group.size(); ++i) {
        ends_[group[i]] = i + 1 < group.size() ? file_[group[i + 1]].position.offset
                                               : end_of(source) - (has_parentheses ? 1 : 0);
      }
      return;
    }
    if (const auto* function = file_.get_if<syntax::FunctionDeclaration>(group[0])) {
      const types::Object* object = info_.object_of(function->name);
      if (object != nullptr && names_.is_replaced(*object)) return;
    }
    const std::string_view doc = file_[file_[group[0]].doc];
    parts_.declarations += fmt::format("{}{}{}\n\n", doc, doc.empty() ? "" : "\n",
                                       source_.text(source.offset, end_of(source)));
  }

  void write_variable(const types::Variable& variable) {
    if (variable.name == "_" && !(types::is_last_value(variable) && variable.used)) return;
    const std::string type = names_.of(variable.type);
    if (type.empty()) {
      nameless_.insert(&variable);
    } else {
      parts_.variables += fmt::format("var {} {}\n", names_.of(variable), type);
    }
  }

  void write_steps() {
    std::string code;
    bool is_apart = false;
    for (const types::Fragment::Step& step : record_.input.fragment.steps) {
      code += step.initializer != nullptr ? initialization(*step.initializer)
                                          : statement(step.statement);
      is_apart =
          is_apart || (step.initializer == nullptr && needs_own_function(file_, step.statement));
    }
    for (types::Object* object : record_.input.fragment.objects) {
      const auto* function = object->as<types::Function>();
      if (function != nullptr && function->is_init()) code += names_.of(*function) + "()\n";
    }
    if (code.empty()) return;
    code.pop_back();
    parts_.statements += indented(is_apart ? "func() {\n" + indented(code) + "}()" : code);
  }

  // One declaration may make several initialisers. It is written whole, in place of the first.
  std::string initialization(const types::Initializer& initializer) {
    const DeclarationId id = initializer.variables.front()->declaration->id;
    if (!initialized_.insert(id).second) return "";
    const auto& declaration = file_.get<syntax::VariableDeclaration>(id);
    return assignment(declaration.names, declaration.values, ends_.at(id));
  }

  std::string statement(StatementId id) {
    const syntax::Text source = sources_.at(id);
    if (const auto* definition = file_.get_if<syntax::ShortVariableDeclaration>(id)) {
      return assignment(definition->left, definition->right, end_of(source));
    }
    const std::string code = source_.text(source.offset, end_of(source));
    if (!record_.input.shown.contains(id)) return code + "\n";
    const types::Variable* last = types::last_value_of(record_.input.fragment, id);
    if (last != nullptr && last->used) return keep_and_show(id, *last, code);
    return fmt::format("{}.Println({})\n", names_.of(fmt_), code);
  }

  // For a value that a later input used as `_`.
  std::string keep_and_show(StatementId id, const types::Variable& last, const std::string& code) {
    const ExpressionId expression = file_.get<syntax::ExpressionStatement>(id).expression;
    const auto* tuple = info_.type_of(file_.unparenthesized(expression))->as<types::Tuple>();
    const std::string name = names_.of(last), package = names_.of(fmt_);
    std::string others;
    for (size_t i = 1; tuple != nullptr && i < tuple->variables.size(); ++i) {
      others += fmt::format(", {}_result{}", name, i);
    }
    const std::string print = fmt::format("{}.Println({}{})\n", package, name, others);
    if (nameless_.contains(&last)) {
      parts_.variables += fmt::format("var {}{} = {}\n", name, others, code);
      return print;
    }
    if (others.empty()) return fmt::format("{} = {}\n{}", name, code, print);
    return fmt::format("{0}_result0{1} := {2}\n{0} = {0}_result0\n{3}", name, others, code, print);
  }

  // A variable whose type cannot be named can only be declared with its value.
  std::string assignment(syntax::ExpressionList left, syntax::ExpressionList right, uint32_t end) {
    std::string targets;
    bool must_declare = false;
    for (const ExpressionId id : file_[left]) {
      const types::Object* object = info_.object_of(id);
      targets += (targets.empty() ? "" : ", ") + (object != nullptr ? names_.of(*object) : "_");
      must_declare = must_declare || nameless_.contains(object);
    }
    std::string values = source_.text(file_.start_of(file_[right].front()).offset, end);
    values.erase(values.find_last_not_of(" \t\r\n;") + 1);
    const std::string code = fmt::format("{} = {}\n", targets, values);
    if (!must_declare) return code;
    parts_.variables += "var " + code;
    return "";
  }

  const Record& record_;
  const types::FileInfo& info_;
  const syntax::File& file_;
  SavedNames& names_;
  const SavedSource source_;
  const types::Package& fmt_;
  Parts& parts_;
  std::map<StatementId, syntax::Text> sources_;
  std::map<DeclarationId, uint32_t> ends_;  // Of the declarations of variables.
  std::set<DeclarationId> initialized_;
  std::set<const types::Object*> nameless_;
};

}  // namespace

std::string saved_program(Evaluator& evaluator) {
  const Evaluator::View view(evaluator);
  SavedNames names(evaluator.records(), view.main());
  Parts parts;
  for (const Record& record : evaluator.records()) {
    InputWriter(record, names, *view.library("fmt"), parts).write();
  }
  return fmt::format("package main\n\n{}{}{}{}func main() {{\n{}}}\n", names.import_declaration(),
                     parts.declarations, parts.variables, parts.variables.empty() ? "" : "\n",
                     parts.statements);
}

}  // namespace minigo::tools::repl
