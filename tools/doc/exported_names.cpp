// Declarations are cut up by lines, which gives the best results where gofmt has laid them out.
#include "tools/doc/exported_names.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/types/object.h"

namespace minigo::tools {
namespace {

using Kind = ExportedName::Kind;

using types::is_exported;

std::string_view before(std::string_view text, std::string_view mark) {
  return text.substr(0, text.find(mark));
}

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  std::erase(text, '\t');
  return text;
}

std::string without_markers(std::string_view comments) {
  if (comments.starts_with("/*")) {
    return std::string(base::trim(before(comments.substr(2), "*/"))) + '\n';
  }
  std::string text;
  while (!comments.empty()) {
    std::string_view line = before(comments, "\n");
    comments.remove_prefix(std::min(line.size() + 1, comments.size()));
    line = base::trim_start(line);
    if (line.starts_with("//go:") || line.starts_with("//minigo:")) continue;
    text.append(line.substr(line.starts_with("// ") ? 3 : std::min<size_t>(line.size(), 2))) +=
        '\n';
  }
  while (text.ends_with("\n\n")) text.pop_back();
  return text;
}

// A package's names, with the methods of unexported types that exported ones may take over.
struct Findings {
  std::vector<ExportedName> names;
  std::multimap<std::string, std::string> embedded;  // From a struct to unexported types in it.
};

class Collector {
 public:
  Collector(const syntax::File& file, const syntax::Declaration& declaration, Findings& findings)
      : file_(file), declaration_(declaration), findings_(findings) {}

  void operator()(const syntax::ImportDeclaration& /*import*/) {}

  // A constant often means little without the rest of its group.
  void operator()(const syntax::ConstantDeclaration& constants) {
    for (const syntax::ExpressionId id : file_[constants.names]) {
      const std::string name(file_.name_of(id));
      add(Kind::Constant, name, "const " + name, std::string(source()), shared_doc());
    }
  }

  void operator()(const syntax::VariableDeclaration& variables) {
    std::string detail =
        " = " + (variables.values.empty() ? "" : spell(file_[variables.values][0]));
    if (variables.type != syntax::ExpressionId::None) detail = " " + spell(variables.type);
    for (const syntax::ExpressionId id : file_[variables.names]) {
      const std::string name(file_.name_of(id));
      const std::string summary = std::string("var ").append(name).append(detail);
      add(Kind::Variable, name, summary, summary, own_doc());
    }
  }

  void operator()(const syntax::TypeDeclaration& type) {
    const std::string name(file_.name_of(type.name));
    std::string text(base::trim_start(base::cut(source(), "type").second).starts_with('(')
                         ? "type " + std::string(base::trim_start(own_line()))
                         : source());
    const std::string summary(before(before(before(text, "\n"), "{"), " //"));
    if (const auto* structure = file_.get_if<syntax::StructType>(type.type)) {
      text = describe_struct(summary, *structure);
      note_embedded(name, *structure);
    }
    add(Kind::Type, name, summary.substr(0, summary.find_last_not_of(' ') + 1), text, own_doc());
  }

  void operator()(const syntax::FunctionDeclaration& function) {
    const std::string name(file_.name_of(function.name));
    std::string signature(source());
    if (function.body != syntax::StatementId::None) {
      const size_t start = static_cast<size_t>(source().data() - file_.source().data());
      signature = base::trim_end(source().substr(0, file_[function.body].position.offset - start));
    }
    if (function.receiver.empty())
      return add(Kind::Function, name, signature, signature, shared_doc());
    const std::string receiver = spell(file_[function.receiver][0].type);
    const std::string owner(
        before(std::string_view(receiver).substr(receiver[0] == '*' ? 1 : 0), "["));
    if (is_exported(name))
      add(Kind::Method, owner + '.' + name, signature, signature, shared_doc());
  }

 private:
  std::string_view source() const { return file_[declaration_.source]; }
  std::string spell(syntax::ExpressionId id) const { return syntax::to_string(file_, id); }
  uint32_t line_of(syntax::Position position) const {
    return file_.locate_physically(position).line;
  }
  std::string_view own_line() const { return file_.line_text(line_of(declaration_.position)); }
  std::string shared_doc() const { return without_markers(file_[declaration_.doc]); }

  // The comments above a line or else at its end, one to a line.
  std::string comments_at(uint32_t line) const {
    std::string comments;
    for (uint32_t above = line - 1;
         above > 0 && base::trim_start(file_.line_text(above)).starts_with("//"); --above) {
      comments.insert(0, std::string(base::trim_start(file_.line_text(above))) + '\n');
    }
    const std::string_view text = file_.line_text(line);
    const size_t trailing = text.find(" // ");
    if (!comments.empty() || trailing == std::string_view::npos) return comments;
    return std::string(text.substr(trailing + 1)) + '\n';
  }

  // A member of a group may have a comment of its own.
  std::string own_doc() const {
    const std::string own = without_markers(comments_at(line_of(declaration_.position)));
    return own.empty() ? shared_doc() : own;
  }

  std::string describe_struct(std::string_view heading, const syntax::StructType& structure) const {
    std::string body;
    bool hides = false;
    for (const syntax::Field& field : file_[structure.fields]) {
      const std::string type = spell(field.type);
      const std::string_view name = file_.name_of(field.name);
      if (!is_exported(name) && !is_exported(embedded_name(field))) {
        hides = true;
        continue;
      }
      const uint32_t line = line_of(field.position);
      if (line != line_of(declaration_.position)) body += comments_at(line);
      body.append(name).append(name.empty() ? "" : " ").append(type) += '\n';
    }
    if (hides) body += "// Has unexported fields.\n";
    return std::string(before(heading, " struct")) + " struct {\n" + indented(body, "\t") + '}';
  }

  void note_embedded(const std::string& owner, const syntax::StructType& structure) {
    for (const syntax::Field& field : file_[structure.fields]) {
      const std::string type = embedded_name(field);
      if (!type.empty() && !is_exported(type)) findings_.embedded.emplace(owner, type);
    }
  }

  // An embedded field is named by the last word of its type. Empty for any other field.
  std::string embedded_name(const syntax::Field& field) const {
    if (field.name != syntax::ExpressionId::None) return "";
    const std::string type = spell(field.type);
    return type.substr(type.find_last_of("*.") + 1);
  }

  void add(Kind kind, const std::string& name, const std::string& summary,
           const std::string& declaration, const std::string& doc) {
    findings_.names.push_back({kind, name, on_one_line(summary), declaration, doc});
  }

  const syntax::File& file_;
  const syntax::Declaration& declaration_;
  Findings& findings_;
};

// Gives `owner` the methods that it lacks of the types embedded in `holder`, however deeply. Types
// may embed pointers to one another, so none is `seen` twice.
void promote_methods(Findings& findings, const std::string& owner, const std::string& holder,
                     std::set<std::string>& seen) {
  std::vector<ExportedName>& names = findings.names;
  const auto [first, last] = findings.embedded.equal_range(holder);
  for (auto entry = first; entry != last; ++entry) {
    const std::string& inner = entry->second;
    if (!seen.insert(inner).second) continue;
    for (size_t i = 0, count = names.size(); i < count; ++i) {
      if (!names[i].name.starts_with(inner + '.')) continue;
      ExportedName method = names[i];
      method.name.replace(0, inner.size(), owner);
      const size_t receiver = method.summary.rfind(inner, method.summary.find(')'));
      if (receiver != std::string::npos) method.summary.replace(receiver, inner.size(), owner);
      method.declaration = method.summary;
      if (std::ranges::count(names, method.name, &ExportedName::name) == 0) names.push_back(method);
    }
    promote_methods(findings, owner, inner, seen);
  }
}

}  // namespace

std::string indented(std::string_view lines, std::string_view margin) {
  std::string text;
  for (const char next : lines) {
    if (next != '\n' && (text.empty() || text.back() == '\n')) text += margin;
    text += next;
  }
  return text;
}

std::string package_doc(const std::vector<syntax::File>& files) {
  for (const syntax::File& file : files) {
    if (!file.doc().empty()) return without_markers(file.doc());
  }
  return "";
}

std::vector<ExportedName> exported_names(const std::vector<syntax::File>& files) {
  Findings findings;
  for (const syntax::File& file : files) {
    for (const syntax::DeclarationId id : file.declarations()) {
      std::visit(Collector(file, file[id], findings), file[id].node);
    }
  }
  for (const auto& [owner, _] : findings.embedded) {
    std::set<std::string> seen;
    if (is_exported(owner)) promote_methods(findings, owner, owner, seen);
  }
  std::vector<ExportedName> names = std::move(findings.names);
  std::erase_if(names, [](const ExportedName& entry) { return !is_exported(entry.name); });
  std::ranges::sort(names, {}, [](const ExportedName& entry) {
    return std::pair(std::min(entry.kind, Kind::Type), std::string_view(entry.name));
  });
  return names;
}

bool is_public(const stdlib::EmbeddedPackage& package) {
  return std::ranges::none_of(base::split(package.path, '/'), [](std::string_view element) {
    return element == "internal" || element == "vendor";
  });
}

const stdlib::EmbeddedPackage* find_public_package(std::string_view path) {
  const stdlib::EmbeddedPackage* found = stdlib::find_embedded_package(path);
  const std::string ending = '/' + std::string(path);
  for (const stdlib::EmbeddedPackage& package : stdlib::embedded_packages()) {
    const bool is_as_short = found == nullptr || package.path.size() <= found->path.size();
    if (is_as_short && is_public(package) && package.path.ends_with(ending)) found = &package;
  }
  return found;
}

}  // namespace minigo::tools
