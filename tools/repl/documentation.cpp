#include "tools/repl/documentation.h"

#include "base/text/splitting.h"
#include "frontend/types/lookup.h"
#include "frontend/types/type_string.h"
#include "stdlib/image/embedded.h"

namespace minigo::tools::repl {
namespace {

// What NAME, TYPE.METHOD or VALUE.METHOD denotes in the session, if anything.
const types::Object* find_subject(const Evaluator::View& view, std::string_view subject) {
  const auto [name, member] = base::cut(subject, ".");
  const types::Object* first = view.main().scope->find(name);
  if (first == nullptr || first->is<types::PackageName>()) return nullptr;
  if (name == subject) return first;
  return types::lookup_member(first->resolved_type(), true, &view.main(), member).method();
}

std::string describe_own(const types::Object& object) {
  if (object.is<types::Variable>() || object.declaration == nullptr) {
    return fmt::format("{}{} {}\n", object.is<types::Variable>() ? "var " : "", object.name,
                       types::type_string(object.type, object.package));
  }
  const syntax::File& file = object.declaration->info->file;
  const syntax::Declaration& declaration = file[object.declaration->id];
  return fmt::format("{}{}{}\n", file[declaration.doc], declaration.doc.empty() ? "" : "\n",
                     file[declaration.source]);
}

// A method of an unexported type is listed under the exported one that embeds it.
std::string name_of_method(const types::Function& method, const types::Type* receiver) {
  if (const auto* pointer = receiver->as<types::Pointer>()) receiver = pointer->element;
  const types::Named* owner = method.owner;
  if (owner == nullptr || !owner->object->exported()) owner = receiver->as<types::Named>();
  if (owner == nullptr) return std::string(method.name);
  return fmt::format("{}.{}", owner->object->name, method.name);
}

Documentation document(const Evaluator::View& view, const types::Package& package,
                       std::string_view name) {
  const std::string path(package.path);
  if (path == "unsafe" || stdlib::find_embedded_package(path) != nullptr) {
    return document_library(name.empty() ? path : fmt::format("{}.{}", path, name));
  }
  return document_package(path, view.files_of(package), std::string(name));
}

// Of the imports whose paths `subject` starts with, the one with the longest.
const types::Package* import_by_path(const Evaluator::View& view, const std::string& subject) {
  const types::Package* found = nullptr;
  for (const types::Package* package : view.main().imports) {
    const bool matches = (subject + '.').starts_with(std::string(package->path) + '.');
    if (matches && (found == nullptr || package->path.size() > found->path.size())) found = package;
  }
  return found;
}

}  // namespace

Documentation find_documentation(const Evaluator::View& view, const std::string& subject) {
  const auto [first, rest] = base::cut(subject, ".");
  if (const types::Object* object = find_subject(view, subject)) {
    if (object->package == &view.main() || object->package == nullptr) {
      return {true, describe_own(*object)};
    }
    if (first == subject) return document(view, *object->package, object->name);
    const types::Type* receiver = view.main().scope->find(first)->resolved_type();
    return document(view, *object->package,
                    name_of_method(*object->as<types::Function>(), receiver));
  }
  if (const types::Package* package = import_by_path(view, subject)) {
    const size_t name_start = std::min(package->path.size() + 1, subject.size());
    return document(view, *package, std::string_view(subject).substr(name_start));
  }
  if (const types::Package* package = view.package_named(first)) {
    return document(view, *package, rest);
  }
  if (view.context().universe()->find(subject) != nullptr) {
    return {true, fmt::format("{} is predeclared: the Go specification describes it\n", subject)};
  }
  return document_library(subject);
}

}  // namespace minigo::tools::repl
