#include "frontend/types/language_version.h"

#include <cctype>

#include "frontend/syntax/walk.h"
#include "frontend/types/predicates.h"
#include "frontend/types/type_set.h"
#include "frontend/types/type_string.h"

namespace minigo::types {
namespace {

// The names of the universe and of package unsafe that came after Go 1.
struct NewName {
  std::string_view name, shown;
  int version;
};
constexpr NewName kNewNames[] = {{"Add", "unsafe.Add", 17},
                                 {"Slice", "unsafe.Slice", 17},
                                 {"any", "predeclared any", 18},
                                 {"comparable", "predeclared comparable", 18},
                                 {"SliceData", "unsafe.SliceData", 20},
                                 {"String", "unsafe.String", 20},
                                 {"StringData", "unsafe.StringData", 20},
                                 {"clear", "clear", 21},
                                 {"max", "built-in max", 21},
                                 {"min", "built-in min", 21}};

class FeatureSearch {
 public:
  FeatureSearch(const FileInfo& info, int version, std::string_view cause,
                syntax::Diagnostics& diagnostics)
      : info_(info),
        file_(info.file),
        version_(version),
        cause_(cause),
        diagnostics_(diagnostics) {}

  template <typename Id>
  void search(Id id) {
    std::visit([&](const auto& node) { inspect(node, id); }, file_[id].node);
    for_each_child(file_, id, [&](auto child) { search(child); });
  }

 private:
  using ExpressionId = syntax::ExpressionId;

  void require(int version, syntax::Position position, std::string_view feature) {
    if (version <= version_) return;
    diagnostics_.report(file_, position, "{} requires go1.{} or later ({})", feature, version,
                        cause_);
  }
  void require(int version, ExpressionId id, std::string_view feature) {
    require(version, file_.start_of(id), feature);
  }

  // The invalid type if the checker found a fault there.
  const Type* type_of(ExpressionId id) const {
    return info_.type_of(id) != nullptr ? info_.type_of(id) : invalid_type();
  }
  std::string shown_type(ExpressionId id) const { return type_string(type_of(id), info_.package); }
  std::string described(ExpressionId id) const {
    return fmt::format("{} ({} of type {})", to_string(file_, id),
                       info_.mode_of(id) == Mode::Variable ? "variable" : "value", shown_type(id));
  }

  void inspect(const auto&, auto) {}

  void inspect(const syntax::Identifier&, ExpressionId id) {
    const Object* object = info_.object_of(id);
    if (object == nullptr) return;
    if (object->is<Builtin>() || (object->is<TypeName>() && object->package == nullptr)) {
      for (const NewName& known : kNewNames) {
        if (known.name == object->name) require(known.version, id, known.shown);
      }
    }
  }

  void inspect(const syntax::Literal& literal, ExpressionId id) {
    using enum syntax::LiteralKind;
    const std::string_view digits = file_[literal.spelling];
    if (literal.kind == String || literal.kind == Rune || digits.size() < 3) return;
    const int base = digits[0] == '0' ? std::tolower(digits[1]) : 0;
    if (digits.find('_') != digits.npos) return require(13, id, "underscore in numeric literal");
    if (base == 'b') require(13, id, "binary literal");
    if (base == 'o') require(13, id, "0o/0O-style octal literal");
    if (base == 'x' && literal.kind != Integer)
      require(13, id, "hexadecimal floating-point literal");
  }

  void inspect_shift(syntax::Operator operation, ExpressionId count) {
    if (operation != syntax::Operator::ShiftLeft && operation != syntax::Operator::ShiftRight)
      return;
    if (version_ < 13 && info_.mode_of(count) != Mode::Constant && is_integer(type_of(count)) &&
        !is_unsigned(type_of(count))) {
      require(13, count, "invalid operation: signed shift count " + described(count));
    }
  }
  void inspect(const syntax::Binary& node, ExpressionId) {
    inspect_shift(node.operation, node.right);
  }
  void inspect(const syntax::Assignment& node, syntax::StatementId) {
    inspect_shift(node.operation, file_[node.right].front());
    for (const ExpressionId value : file_[node.right]) inspect_function_value(value);
  }

  void inspect(const syntax::Index& node, ExpressionId id) {
    if (info_.mode_of(id) == Mode::Type) require(18, node.operand, "type instantiation");
    if (info_.instance_of(id) != nullptr) require(18, file_[id].position, "function instantiation");
  }

  // A generic function that is not called, and whose type arguments are not all written.
  void inspect_function_value(ExpressionId id, std::string_view use = "in assignment") {
    const Instance* instance = info_.instance_of(id);
    if (instance == nullptr) return;
    const auto* index = file_.get_if<syntax::Index>(file_.unparenthesized(id));
    if (index != nullptr && index->indices.size() == instance->type_arguments.size()) return;
    require(21, id,
            fmt::format("{} instantiated function {}", index ? "partially" : "implicitly", use));
  }
  void inspect(const syntax::Return& node, syntax::StatementId) {
    for (const ExpressionId value : file_[node.results]) inspect_function_value(value);
  }
  void inspect(const syntax::VariableDeclaration& node, syntax::DeclarationId) {
    for (const ExpressionId value : file_[node.values]) inspect_function_value(value);
  }

  void inspect(const syntax::Call& call, ExpressionId id) {
    if (info_.instance_of(call.function) != nullptr &&
        file_.get_if<syntax::Index>(call.function) == nullptr) {
      require(18, call.function, "implicit function instantiation");
    }
    for (const ExpressionId value : file_[call.arguments])
      inspect_function_value(value, "as argument");
    if (call.arguments.size() != 1) return;
    const ExpressionId argument = file_[call.arguments].front();
    if (info_.mode_of(call.function) == Mode::Type) return inspect_conversion(argument, id);
    const Mode mode = info_.mode_of(argument);
    if (info_.mode_of(call.function) == Mode::Builtin && mode != Mode::Type &&
        mode != Mode::Invalid && info_.object_of(call.function)->name == "new") {
      require(26, call.function, fmt::format("new({})", to_string(file_, argument)));
    }
  }

  void inspect_conversion(ExpressionId operand, ExpressionId result) {
    if (type_of(operand)->under<Slice>() == nullptr) return;
    const auto* pointer = type_of(result)->under<Pointer>();
    if ((pointer != nullptr ? pointer->element : type_of(result))->under<Array>() == nullptr)
      return;
    require(pointer != nullptr ? 17 : 20, operand,
            fmt::format("cannot convert {} to type {}: conversion of slice to array{}",
                        described(operand), shown_type(result), pointer ? " pointer" : ""));
  }

  void inspect(const syntax::InterfaceType& node, ExpressionId) {
    for (const syntax::Field& element : file_[node.elements]) {
      const Type* type = type_of(element.type);
      if (element.name != ExpressionId::None || !is_valid(type) || is_interface(type)) continue;
      require(18, element.type, "embedding non-interface type " + to_string(file_, element.type));
    }
  }

  void inspect(const syntax::ForRange& loop, syntax::StatementId) {
    const Type* type = core_type(type_of(loop.range));
    if (type == nullptr || (!is_integer(type) && !type->is<Signature>())) return;
    const bool is_constant = info_.mode_of(loop.range) == Mode::Constant;
    require(is_integer(type) ? 22 : 23, loop.range,
            fmt::format("cannot range over {}:",
                        is_constant ? to_string(file_, loop.range) + " (untyped int constant)"
                                    : described(loop.range)));
  }

  void inspect_type_parameters(syntax::FieldList parameters) {
    if (!parameters.empty()) require(18, file_[parameters].front().position, "type parameter");
  }
  void inspect(const syntax::FunctionDeclaration& node, syntax::DeclarationId) {
    inspect_type_parameters(node.type_parameters);
  }
  void inspect(const syntax::TypeDeclaration& node, syntax::DeclarationId id) {
    inspect_type_parameters(node.type_parameters);
    if (!node.is_alias) return;
    const bool is_generic = !node.type_parameters.empty();
    require(is_generic ? 23 : 9, file_[id].position,
            is_generic ? "generic type alias" : "type alias");
  }
  // The walk passes over the declarations themselves, to their children.
  void inspect(const syntax::DeclarationStatement& node, syntax::StatementId) {
    for (const syntax::DeclarationId id : file_[node.declarations]) {
      std::visit([&](const auto& declaration) { inspect(declaration, id); }, file_[id].node);
    }
  }

  const FileInfo& info_;
  const syntax::File& file_;
  const int version_;
  const std::string_view cause_;
  syntax::Diagnostics& diagnostics_;
};

}  // namespace

void report_newer_features(const FileInfo& info, int version, std::string_view cause,
                           syntax::Diagnostics& diagnostics) {
  FeatureSearch search(info, version, cause, diagnostics);
  for (const syntax::DeclarationId id : info.file.declarations()) search.search(id);
}

}  // namespace minigo::types
