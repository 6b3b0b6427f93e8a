#include "stdlib/image/overlay.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/words.h"
#include "frontend/syntax/linkname.h"
#include "frontend/syntax/parser.h"

namespace minigo::stdlib::image {
namespace {

using syntax::DeclarationId;
using syntax::ExpressionId;
using syntax::File;

struct DeclaredName {
  std::string name;  // A method's is "Type.Method".
  ExpressionId identifier;
};

std::string_view receiver_name(const File& file, ExpressionId type) {
  if (const auto* star = file.get_if<syntax::Unary>(type))
    return receiver_name(file, star->operand);
  if (const auto* index = file.get_if<syntax::Index>(type)) return file.name_of(index->operand);
  return file.name_of(type);
}

std::vector<DeclaredName> names_of(const File& file, DeclarationId id) {
  std::vector<DeclaredName> names;
  const auto add = [&](ExpressionId name) {
    names.push_back({std::string(file.name_of(name)), name});
  };
  if (const auto* function = file.get_if<syntax::FunctionDeclaration>(id)) {
    add(function->name);
    for (const syntax::Field& receiver : file[function->receiver]) {
      names[0].name = fmt::format("{}.{}", receiver_name(file, receiver.type), names[0].name);
    }
  } else if (const auto* type = file.get_if<syntax::TypeDeclaration>(id)) {
    add(type->name);
  } else if (const auto* variable = file.get_if<syntax::VariableDeclaration>(id)) {
    std::ranges::for_each(file[variable->names], add);
  } else {
    std::ranges::for_each(file[file.get<syntax::ConstantDeclaration>(id).names], add);
  }
  return names;
}

// What an overlay asks of Go's package.
struct Changes {
  std::set<std::string, std::less<>> omitted;  // Names, files' names, or "*" for every file.
  std::map<std::string, std::string, std::less<>> renamed;

  explicit Changes(const Files& overlay) {
    for (const File& file : overlay) add(file);
  }

  void add(const File& file) {
    syntax::Position additions{UINT32_MAX};
    for (const syntax::Directive& directive : file.directives()) {
      const std::string_view name = file[directive.name];
      const std::vector<std::string_view> words = base::split_words(file[directive.arguments]);
      if (name == "minigo:additions") additions = directive.position;
      if (name == "minigo:rename") renamed.emplace(words.at(0), words.at(1));
      if (name != "minigo:omit") continue;
      for (const std::string_view word : words) omitted.emplace(word);
    }
    for (const DeclarationId id : file.declarations()) {
      if (file[id].position > additions) break;
      for (const DeclaredName& declared : names_of(file, id)) omitted.insert(declared.name);
    }
  }
};

// Makes the changes to one of Go's files, and notes which it found.
class Editor {
 public:
  Editor(const File& file, const Changes& changes, std::set<std::string>& found)
      : file_(file), changes_(changes), found_(found), source_(file.source()) {}

  std::string run() {
    for (const syntax::Linkname& linkname : linknames_of(file_)) {
      const size_t start = linkname.position.offset;
      if (changes_.omitted.contains(linkname.local)) blank(start, source_.find('\n', start));
    }
    // From the last, because a new name may be longer than the old.
    const auto declarations = file_.declarations();
    for (size_t i = declarations.size(); i-- > 0;) {
      edit(declarations[i],
           i + 1 < declarations.size() ? declarations[i + 1] : DeclarationId::None);
    }
    return source_;
  }

 private:
  void edit(DeclarationId id, DeclarationId next) {
    for (const auto& [name, identifier] : names_of(file_, id)) {
      const size_t start = file_[identifier].position.offset;
      if (const auto renamed = changes_.renamed.find(name); renamed != changes_.renamed.end()) {
        source_.replace(start, file_.name_of(identifier).size(), renamed->second);
      } else if (!changes_.omitted.contains(name)) {
        continue;
      } else if (file_.get_if<syntax::ConstantDeclaration>(id) != nullptr) {
        source_.replace(start, name.size(), "_");  // Later constants count on this one's place.
      } else {
        blank_declaration(id, start, next);
      }
      found_.insert(name);
    }
  }

  void blank_declaration(DeclarationId id, size_t name_start, DeclarationId next) {
    const syntax::Text whole = file_[id].source;
    const size_t end = whole.offset + whole.length;
    const bool is_in_group = file_.get_if<syntax::FunctionDeclaration>(id) == nullptr &&
                             file_.source().find('(', whole.offset) < name_start;
    if (is_in_group) {
      const size_t next_start = next == DeclarationId::None ? end : file_[next].position.offset;
      return blank(name_start, std::min(next_start, end - 1));
    }
    // Its directives would otherwise pass to the next declaration.
    for (const syntax::Directive& directive : file_[file_[id].directives]) {
      if (file_[directive.name] == "go:linkname") continue;
      blank(directive.position.offset, source_.find('\n', directive.position.offset));
    }
    blank(whole.offset, end);
  }

  void blank(size_t start, size_t end) {
    std::replace_if(
        &source_[start], &source_[end], [](char c) { return c != '\n'; }, ' ');
  }

  const File& file_;
  const Changes& changes_;
  std::set<std::string>& found_;
  std::string source_;
};

}  // namespace

std::set<std::string> chosen_files(const Files& overlay) {
  std::set<std::string> names;
  for (const File& file : overlay) {
    for (const syntax::Directive& directive : file.directives()) {
      if (file[directive.name] == "minigo:choose") names.emplace(file[directive.arguments]);
    }
  }
  return names;
}

Files apply_overlay(Files original, const Files& overlay, syntax::Diagnostics& diagnostics) {
  if (overlay.empty()) return original;
  const Changes changes(overlay);
  if (original.empty() || changes.omitted.contains("*")) return overlay;

  Files files;
  std::set<std::string> found;
  for (const File& file : original) {
    const std::string source = Editor(file, changes, found).run();
    if (const std::string name = Path(file.name()).filename(); changes.omitted.contains(name)) {
      found.insert(name);
    } else if (source == file.source()) {
      files.push_back(file);
    } else if (const std::optional<File> edited = parse_file(file.name(), source, diagnostics)) {
      files.push_back(*edited);
    }
  }
  const auto require = [&](const std::string& name) {
    if (found.contains(name)) return;
    diagnostics.add(fmt::format("the overlay of {} replaces {}, which Go's package does not have",
                                Path(overlay[0].name()).parent_path().native(), name));
  };
  std::ranges::for_each(changes.omitted, require);
  for (const auto& [name, new_name] : changes.renamed) require(name);
  files.insert(files.end(), overlay.begin(), overlay.end());
  return files;
}

}  // namespace minigo::stdlib::image
