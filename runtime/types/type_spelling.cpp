#include "runtime/types/type_spelling.h"

#include <string_view>

#include "base/text/quoting.h"

namespace minigo::runtime {
namespace {

std::string text(const Type* type) { return std::string(type->string.view()); }

std::string spell_list(List<const Type*> types, bool variadic) {
  std::string list = "(";
  for (size_t i = 0; i < types.size(); ++i) {
    if (i != 0) list += ", ";
    list += variadic && i + 1 == types.size() ? "..." + text(types[i]->element) : text(types[i]);
  }
  return list + ')';
}

std::string spell_signature(const Type& function) {
  const std::string parameters = spell_list(function.parameters, function.variadic());
  if (function.results.empty()) return parameters;
  return parameters + ' ' +
         (function.results.size() == 1 ? text(function.results[0])
                                       : spell_list(function.results, false));
}

std::string spell_channel(const Type& channel) {
  const Type* element = channel.element;
  if (channel.direction == ChannelDirection::Receive) return "<-chan " + text(element);
  if (channel.direction == ChannelDirection::Send) return "chan<- " + text(element);
  // Without parentheses the arrow would belong to the outer channel.
  if (element->string.view().starts_with("<-")) return "chan (" + text(element) + ')';
  return "chan " + text(element);
}

std::string spell_member(const Field& field) {
  std::string member = field.embedded ? "" : std::string(field.name.view()) + ' ';
  member += text(field.type);
  return field.tag.length == 0 ? member : member + ' ' + base::quote(field.tag.view());
}

std::string spell_member(const Method& method) {
  const std::string_view path = method.package_path.view();
  std::string member(path.substr(path.rfind('/') + 1));
  if (!member.empty()) member += '.';
  return member.append(method.name.view()) + spell_signature(*method.signature);
}

template <typename Member>
std::string spell_members(std::string keyword, List<Member> members) {
  if (members.empty()) return keyword + " {}";
  for (const Member& member : members) {
    keyword += (&member == members.begin() ? " { " : "; ") + spell_member(member);
  }
  return keyword + " }";
}

}  // namespace

std::string spell(const Type& type) {
  switch (type.kind) {
    case Kind::Pointer:
      return '*' + text(type.element);
    case Kind::Slice:
      return "[]" + text(type.element);
    case Kind::Array:
      return '[' + std::to_string(type.length) + ']' + text(type.element);
    case Kind::Map:
      return "map[" + text(type.key) + ']' + text(type.element);
    case Kind::Chan:
      return spell_channel(type);
    case Kind::Func:
      return "func" + spell_signature(type);
    case Kind::Struct:
      return spell_members("struct", type.fields);
    default:
      return spell_members("interface", type.interface_methods);
  }
}

}  // namespace minigo::runtime
