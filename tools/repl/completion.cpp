#include "tools/repl/completion.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "frontend/types/lookup.h"
#include "tools/doc/exported_names.h"
#include "tools/repl/evaluator.h"
#include "tools/repl/meta_commands.h"

namespace minigo::tools::repl {
namespace {

using Names = std::set<std::string_view>;

constexpr std::string_view kKeywords[] = {
    "break",  "case",        "chan", "const",   "continue", "default", "defer",
    "else",   "fallthrough", "for",  "func",    "go",       "goto",    "if",
    "import", "interface",   "map",  "package", "range",    "return",  "select",
    "struct", "switch",      "type", "var"};

bool is_in_name(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || (byte & 0x80) != 0;
}

// The `a.b[i].c(x)` that `text` ends with.
std::string_view last_operand(std::string_view text) {
  size_t start = text.size();
  for (int depth = 0; start > 0; --start) {
    const char byte = text[start - 1];
    if (byte == ')' || byte == ']' || byte == '}') {
      ++depth;
    } else if (byte == '(' || byte == '[' || byte == '{') {
      if (--depth < 0) break;
    } else if (depth == 0 && !is_in_name(byte) && byte != '.') {
      break;
    }
  }
  return text.substr(start);
}

Names visible_names(const Evaluator::View& view) {
  Names names(std::begin(kKeywords), std::end(kKeywords));
  for (const types::Scope* scope = view.main().scope; scope != nullptr; scope = scope->parent()) {
    for (const types::Object* object : scope->objects()) names.insert(object->name);
  }
  for (const stdlib::EmbeddedPackage& package : stdlib::embedded_packages()) {
    const std::string_view name = package.path.substr(package.path.rfind('/') + 1);
    if (is_public(package) && !name.starts_with("v2")) names.insert(name);
  }
  return names;
}

void add_fields(const types::Type* type, std::set<const types::Type*>& seen, Names& names) {
  if (const auto* pointer = type->underlying()->as<types::Pointer>()) type = pointer->element;
  const auto* structure = type->underlying()->as<types::Struct>();
  if (structure == nullptr || !seen.insert(structure).second) return;
  for (const types::Variable* field : structure->fields) {
    names.insert(field->name);
    if (field->embedded) add_fields(field->resolved_type(), seen, names);
  }
}

Names members(std::string_view operand, const Evaluator::View& view) {
  Names names;
  if (const types::Package* package = view.package_named(operand)) {
    for (const types::Object* object : package->scope->objects()) {
      if (object->exported()) names.insert(object->name);
    }
    return names;
  }
  std::string ignored;
  const types::Type* type = view.type_of(operand, ignored);
  if (type == nullptr || type->is<types::Tuple>()) return names;
  std::set<const types::Type*> seen;
  add_fields(type, seen, names);
  for (const types::Type* receiver :
       {type, static_cast<const types::Type*>(view.context().pointer_to(type))}) {
    for (const types::Member& member : types::method_set(receiver))
      names.insert(member.object->name);
  }
  std::erase_if(names, [&](std::string_view name) {
    return !types::lookup_member(type, true, &view.main(), name).found();
  });
  return names;
}

Completion complete_path(std::string_view path) {
  const size_t name_start = path.rfind('/') + 1;
  const std::string folder(name_start == 0 ? "." : path.substr(0, name_start));
  Completion completion{std::string(path.substr(name_start))};
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    const bool is_printable = std::ranges::none_of(name, [](uint8_t c) { return std::iscntrl(c); });
    if (!name.starts_with(completion.typed) || !is_printable) continue;
    completion.words.push_back(entry.is_directory(ignored) ? name + '/' : name);
  }
  std::ranges::sort(completion.words);
  return completion;
}

}  // namespace

Completion complete(std::string_view text, Evaluator& evaluator) {
  for (const MetaCommand& command : meta_commands()) {
    const std::string start = fmt::format(":{} ", command.name);
    if (command.argument == "FILE" && text.starts_with(start)) {
      return complete_path(text.substr(start.size()));
    }
  }
  const auto word = std::find_if_not(text.rbegin(), text.rend(), is_in_name).base();
  const std::string_view before(text.begin(), word);
  const Evaluator::View view(evaluator);
  Names names;
  if (before == ":") {
    for (const MetaCommand& command : meta_commands()) names.insert(command.name);
  } else if (before.ends_with('.')) {
    names = members(last_operand(before.substr(0, before.size() - 1)), view);
  } else {
    names = visible_names(view);
  }
  Completion completion{{word, text.end()}};
  for (const std::string_view name : names) {
    if (name.starts_with(completion.typed)) completion.words.emplace_back(name);
  }
  return completion;
}

}  // namespace minigo::tools::repl
