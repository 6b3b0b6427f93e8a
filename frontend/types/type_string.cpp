#include "frontend/types/type_string.h"

#include <algorithm>
#include <utility>

#include "frontend/types/type_set.h"

namespace minigo::types {
namespace {

// The syntax that messages and running programs share. `Dialect` writes the rest.
template <class Dialect>
class TypeWriter {
 public:
  std::string out;

  void write(const Type* type) {
    if (const auto* alias = type->as<Alias>()) return self().write_alias(*alias);
    switch (type->kind) {
      case TypeKind::Basic:
        return self().write_basic(*type->as<Basic>());
      case TypeKind::Pointer:
        return write("*", type->as<Pointer>()->element);
      case TypeKind::Slice:
        return write("[]", type->as<Slice>()->element);
      case TypeKind::Array:
        return write("[" + std::to_string(type->as<Array>()->length) + "]",
                     type->as<Array>()->element);
      case TypeKind::Map:
        write("map[", type->as<Map>()->key);
        return write("]", type->as<Map>()->element);
      case TypeKind::Channel:
        return write_channel(*type->as<Channel>());
      case TypeKind::Struct:
        return self().write_struct(*type->as<Struct>());
      case TypeKind::Tuple:
        return write_tuple(*type->as<Tuple>(), false, true);
      case TypeKind::Signature:
        out += "func";
        return write_signature(*type->as<Signature>(), true);
      case TypeKind::Interface:
        return self().write_interface(*type->as<Interface>());
      case TypeKind::Union:
        return write_terms(type->as<Union>()->terms);
      case TypeKind::Named:
        return self().write_named(*type->as<Named>());
      default:
        out += type->as<TypeParameter>()->object->name;
    }
  }

  void write_signature(const Signature& type, bool with_names) {
    write_type_parameters(type.type_parameters);
    write_tuple(*type.parameters, type.variadic, with_names);
    if (type.results->size() == 0) return;
    out += ' ';
    if (type.results->size() == 1 &&
        (!Dialect::kNamesParameters || type.results->variables[0]->name.empty())) {
      return write(type.results->type_at(0));
    }
    write_tuple(*type.results, false, with_names);
  }

  void write_terms(const std::vector<Term>& terms) {
    join(terms, " | ", [&](const Term& term) { write(term.tilde ? "~" : "", term.type); });
  }

 protected:
  void write(std::string_view prefix, const Type* type) {
    out += prefix;
    write(type);
  }

  template <class List, class Write>
  void join(const List& list, std::string_view separator, const Write& write_item) {
    bool first = true;
    for (const auto& item : list) {
      if (!std::exchange(first, false)) out += separator;
      write_item(item);
    }
  }

  void write_list(const TypeList& types, std::string_view separator) {
    join(types, separator, [&](const Type* type) { write(type); });
  }

  void write_method(const Function& method) {
    out += method.name;
    if (const Signature* signature = method.signature()) write_signature(*signature, true);
  }

  void write_tag(const Variable& field) {
    if (!field.tag.empty()) out += " " + quote(field.tag);
  }

  // "[K comparable, A, B any]": neighbours declared with one constraint share it.
  void write_type_parameters(const TypeParameterList& parameters) {
    for (size_t i = 0; i < parameters.size(); ++i) {
      write(i == 0 ? "[" : ", ", parameters[i]);
      const Type* constraint = parameters[i]->constraint;
      if (constraint != nullptr &&
          (i + 1 == parameters.size() || parameters[i + 1]->constraint != constraint)) {
        write(" ", constraint);
      }
    }
    if (!parameters.empty()) out += ']';
  }

 private:
  Dialect& self() { return static_cast<Dialect&>(*this); }

  void write_channel(const Channel& type) {
    if (type.direction == ChannelDirection::SendOnly) return write("chan<- ", type.element);
    if (type.direction == ChannelDirection::ReceiveOnly) return write("<-chan ", type.element);
    // In `chan <-chan T` the arrow would bind to the first chan.
    const auto* inner = type.element->as<Channel>();
    if (inner == nullptr || inner->direction != ChannelDirection::ReceiveOnly)
      return write("chan ", type.element);
    write("chan (", type.element);
    out += ')';
  }

  void write_tuple(const Tuple& tuple, bool variadic, bool with_names) {
    out += '(';
    join(tuple.variables, ", ", [&](const Variable* variable) {
      if (Dialect::kNamesParameters && with_names && !variable->name.empty())
        out.append(variable->name) += ' ';
      const Type* type = variable->resolved_type();
      if (!variadic || variable != tuple.variables.back()) return write(type);
      if (const auto* slice = type->as<Slice>()) return write("...", slice->element);
      write(type);  // The string of append([]byte, string...).
      out += "...";
    });
    out += ')';
  }
};

// Types as they were written, aliases and parameter names included.
class MessageWriter : public TypeWriter<MessageWriter> {
 public:
  static constexpr bool kNamesParameters = true;

  explicit MessageWriter(const Package* from, bool with_paths = false)
      : from_(from), with_paths_(with_paths) {}

  explicit MessageWriter(const NameSpeller& speller) : speller_(&speller) {}

  void write_basic(const Basic& type) { out += type.name; }
  void write_alias(const Alias& type) {
    write_name(*type.object, type.type_parameters, type.type_arguments);
  }
  void write_named(const Named& type) {
    write_name(*type.object, type.type_parameters, type.type_arguments);
  }

  void write_struct(const Struct& type) {
    out += "struct{";
    join(type.fields, "; ", [&](const Variable* field) {
      if (!field->embedded) out.append(field->name) += ' ';
      write(field->resolved_type());
      write_tag(*field);
    });
    out += '}';
  }

  void write_interface(const Interface& type) {
    if (type.implicit && type.embedded.size() == 1) return write(type.embedded[0]);
    std::vector<Function*> methods = type.methods;
    std::sort(methods.begin(), methods.end(), method_precedes);
    out += type.is_comparable ? "interface{comparable" : "interface{";
    join(methods, "; ", [&](const Function* method) { write_method(*method); });
    if (!methods.empty() && !type.embedded.empty()) out += "; ";
    write_list(type.embedded, "; ");
    out += '}';
  }

  std::string method_text(const Function& method) {
    out += method.name;
    if (const Signature* signature = method.signature()) write_signature(*signature, false);
    return std::move(out);
  }

 private:
  void write_name(const TypeName& name, const TypeParameterList& parameters,
                  const TypeList& arguments) {
    if (speller_ != nullptr) {
      out += (*speller_)(name);
    } else if (with_paths_ && name.package != nullptr) {
      out.append(name.package->path).append(".").append(name.name);
    } else {
      out.append(qualifier(name.package, from_)).append(name.name);
    }
    if (arguments.empty()) return write_type_parameters(parameters);
    out += '[';
    write_list(arguments, ", ");
    out += ']';
  }

  const Package* from_ = nullptr;
  bool with_paths_ = false;
  const NameSpeller* speller_ = nullptr;
};

// Types with no aliases left. Within type arguments the text must tell all types apart, so there
// it gives package paths, the numbers of local types, and the names of embedded fields.
class RuntimeWriter : public TypeWriter<RuntimeWriter> {
 public:
  static constexpr bool kNamesParameters = false;

  void write_basic(const Basic& type) { out += basic_type(type.basic_kind)->name; }
  void write_alias(const Alias& type) { write(type.unaliased()); }

  void write_named(const Named& type) {
    write_package(type.object->package);
    write_bare_name(type);
    if (exact_ && type.origin->local_number != 0)
      out += "·" + std::to_string(type.origin->local_number);
  }

  void write_bare_name(const Named& type) {
    out += type.object->name;
    const TypeList enclosing = type.enclosing_types();
    if (enclosing.empty() && type.type_arguments.empty()) return;
    const bool was_exact = std::exchange(exact_, true);
    out += '[';
    write_list(enclosing, ",");
    if (!enclosing.empty() && !type.type_arguments.empty()) out += ';';
    write_list(type.type_arguments, ",");
    out += ']';
    exact_ = was_exact;
  }

  void write_struct(const Struct& type) {
    write_braces("struct", type.fields, [&](const Variable* field) {
      if (!field->embedded || (exact_ && !is_named_after_its_type(*field))) {
        if (exact_ && !field->exported()) write_package(field->package);
        out.append(field->name) += field->embedded ? " = " : " ";
      }
      write(field->resolved_type());
      write_tag(*field);
    });
  }

  void write_interface(const Interface& type) {
    write_braces("interface", std::vector(type.type_set().methods), [&](const Function* method) {
      if (!method->exported()) write_package(method->package);
      write_method(*method);
    });
  }

 private:
  static bool is_named_after_its_type(const Variable& field) {
    const Type* type = field.resolved_type();
    const auto* named = (type->is<Pointer>() ? type->as<Pointer>()->element : type)->as<Named>();
    return named != nullptr && !named->is_instance() && named->local_number == 0 &&
           field.has_name(named->object->package, named->object->name);
  }

  void write_package(const Package* package) {
    if (package == nullptr) return;
    out.append(exact_ && package->name != "main" ? package->path : package->name) += '.';
  }

  template <class List, class Write>
  void write_braces(std::string_view keyword, const List& members, const Write& write_member) {
    out.append(keyword) += members.empty() ? " {" : " { ";
    join(members, "; ", write_member);
    out += members.empty() ? "}" : " }";
  }

  bool exact_ = false;
};

}  // namespace

std::string type_string(const Type* type, const NameSpeller& speller) {
  MessageWriter writer(speller);
  writer.write(type);
  return std::move(writer.out);
}

std::string type_string(const Type* type, const Package* from) {
  if (type == nullptr) return "<nil>";
  MessageWriter writer(from);
  writer.write(type);
  return std::move(writer.out);
}

std::string method_string(const Function* method, const Package* from) {
  return MessageWriter(from).method_text(*method);
}

std::string method_string_with_paths(const Function* method) {
  return MessageWriter(nullptr, true).method_text(*method);
}

std::string terms_string(const std::vector<Term>& terms) {
  MessageWriter writer(nullptr, true);
  writer.write_terms(terms);
  return std::move(writer.out);
}

std::string qualifier(const Package* package, const Package* from) {
  if (package == nullptr || package == from) return "";
  return (package->name_is_shared ? quote(package->path) : std::string(package->name)) + '.';
}

std::string runtime_type_string(const Type* type) {
  RuntimeWriter writer;
  writer.write(type);
  return std::move(writer.out);
}

std::string runtime_type_name(const Named* type) {
  RuntimeWriter writer;
  writer.write_bare_name(*type);
  return std::move(writer.out);
}

}  // namespace minigo::types
