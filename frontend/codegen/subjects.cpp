// Names for reports: what the source calls a channel, a lock or a piece of memory.
#include <fmt/core.h>

#include <algorithm>

#include "base/text/runes.h"
#include "frontend/codegen/generator.h"

namespace minigo::codegen {

// Short, and with no character that a terminal would obey.
const runtime::String* Generator::source_text(ExpressionId id) {
  constexpr size_t kLongest = 80;
  std::string text = id != ExpressionId::None ? to_string(file(), id) : "";
  if (text.size() > kLongest) text = std::string(base::whole_prefix(text, kLongest)) + "...";
  std::ranges::replace_if(
      text, [](char c) { return (c >= 0 && c < ' ') || c == '\x7f'; }, '?');
  return unit_.data.string(text);
}

// Gives the instructions that follow, up to the next `at`, an Origin::subject.
void Generator::about(ExpressionId subject) {
  if (subject == ExpressionId::None || unit_.is_library(info().package)) return;
  Site site = code_.site();
  site.subject = source_text(subject)->view();
  site.declared_at = {};
  if (const types::Object* object = info().object_of(subject); object != nullptr && object->file) {
    const syntax::Location place = object->file->locate(object->position);
    site.declared_at = unit_.data.string(fmt::format("{}:{}", place.file_name, place.line))->view();
  }
  code_.set_site(site);
}

// If `value` makes a channel, that channel is known by `name`.
void Generator::christen(const Operand& value, ExpressionId name) {
  if (value.type->kind == Kind::Chan && pending<syntax::Call>(value) != nullptr) {
    body_->channel_names[value.id] = name;
  }
}

}  // namespace minigo::codegen
