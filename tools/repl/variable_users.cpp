#include "tools/repl/variable_users.h"

#include <algorithm>

#include "frontend/syntax/walk.h"

namespace minigo::tools::repl {

void VariableUsers::add(const types::Fragment& input, const bytecode::Function& code) {
  info_ = input.info;
  code_ = &code;
  for (types::Object* object : input.objects) {
    if (auto* variable = object->as<types::Variable>()) candidates_[variable];
  }
  const syntax::File& file = info_->file;
  for (const syntax::FragmentItem& item : file.fragment_items()) {
    const auto* group = file.get_if<syntax::DeclarationStatement>(item.statement);
    const bool is_function = group != nullptr && !group->declarations.empty() &&
                             file.get_if<syntax::FunctionDeclaration>(file[group->declarations][0]);
    visit(item.statement, is_function ? Place::Function : Place::TopLevel);
  }
}

template <typename Id>
void VariableUsers::visit(Id id, Place place) {
  const syntax::File& file = info_->file;
  if constexpr (std::is_same_v<Id, syntax::ExpressionId>) {
    if (file.get_if<syntax::FunctionLiteral>(id) != nullptr) place = Place::Function;
    types::Object* object = info_->object_of(id);
    const auto found =
        candidates_.find(object != nullptr ? object->as<types::Variable>() : nullptr);
    if (found != candidates_.end() && place == Place::Goroutine) found->second.push_back(code_);
    if (found != candidates_.end() && place == Place::Function) candidates_.erase(found);
  } else if (const auto* go = file.get_if<syntax::Go>(id);
             go != nullptr && place == Place::TopLevel) {
    const auto& call = file.get<syntax::Call>(go->call);
    if (const auto* literal = file.get_if<syntax::FunctionLiteral>(call.function)) {
      for (const syntax::ExpressionId argument : file[call.arguments]) visit(argument, place);
      return visit(literal->body, Place::Goroutine);
    }
  } else if (const auto* loop = file.get_if<syntax::ForRange>(id)) {
    // The body of a range over a function is a closure.
    if (info_->type_of(loop->range)->underlying()->template is<types::Signature>())
      place = Place::Function;
  }
  for_each_child(file, id, [&](auto child) { visit(child, place); });
}

std::vector<types::Variable*> VariableUsers::private_variables(const Creators& creators) const {
  std::vector<types::Variable*> variables;
  for (const auto& [variable, users] : candidates_) {
    if (variable->address_taken) continue;
    if (std::ranges::any_of(users, [&](auto* code) { return creators.contains(code); })) continue;
    variables.push_back(variable);
  }
  return variables;
}

}  // namespace minigo::tools::repl
