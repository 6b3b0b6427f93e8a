#include "tools/repl/saved_source.h"

#include <algorithm>

#include "frontend/syntax/walk.h"

namespace minigo::tools::repl {
namespace {

constexpr std::string_view kDefineSign = ":=";

bool is_unused_local(const types::Object* object) {
  const auto* variable = object != nullptr ? object->as<types::Variable>() : nullptr;
  return variable != nullptr && variable->variable_kind == types::VariableKind::Local &&
         !variable->is_package_level() && !variable->used;
}

}  // namespace

SavedSource::SavedSource(const types::FileInfo& info, SavedNames& names)
    : info_(info), file_(info.file), names_(names) {
  for (const syntax::FragmentItem& item : file_.fragment_items()) note_edits(item.statement);
}

void SavedSource::note_edits(syntax::ExpressionId id) {
  if (const auto* selector = file_.get_if<syntax::Selector>(id)) {
    return note_edits(selector->operand);
  }
  const size_t length = file_.name_of(id).size();
  if (const types::Object* object = length > 0 ? info_.object_of(id) : nullptr) {
    edits_[file_[id].position.offset] = {length, is_unused_local(object) ? nullptr : object, "_"};
  }
  for_each_child(file_, id, [this](auto child) { note_edits(child); });
}

void SavedSource::note_edits(syntax::DeclarationId id) {
  for_each_child(file_, id, [this](auto child) { note_edits(child); });
}

void SavedSource::note_edits(syntax::StatementId id) {
  for_each_child(file_, id, [this](auto child) { note_edits(child); });
  if (const auto* definition = file_.get_if<syntax::ShortVariableDeclaration>(id)) {
    assign_if_nothing_is_new(definition->left);
  } else if (const auto* loop = file_.get_if<syntax::ForRange>(id); loop && loop->defines) {
    assign_if_nothing_is_new(loop->variables);
  } else if (const auto* type_switch = file_.get_if<syntax::TypeSwitch>(id)) {
    drop_if_unused(*type_switch);
  }
}

void SavedSource::assign_if_nothing_is_new(syntax::ExpressionList names) {
  const auto stays_new = [this](syntax::ExpressionId id) {
    const types::Object* object = info_.object_of(id);
    return object != nullptr && object->name != "_" && !is_unused_local(object) &&
           object->position.offset == file_[id].position.offset;
  };
  if (std::ranges::any_of(file_[names], stays_new)) return;
  edits_[define_sign_after(file_[names].back())] = {kDefineSign.size(), nullptr, "="};
}

void SavedSource::drop_if_unused(const syntax::TypeSwitch& node) {
  const auto is_unused = [this](syntax::StatementId clause) {
    return is_unused_local(info_.clause_variable(clause));
  };
  if (file_.name_of(node.name).empty() || !std::ranges::all_of(file_[node.clauses], is_unused)) {
    return;
  }
  const uint32_t start = file_[node.name].position.offset;
  edits_[start] = {file_.start_of(node.operand).offset - start, nullptr, ""};
}

uint32_t SavedSource::define_sign_after(syntax::ExpressionId name) const {
  return static_cast<uint32_t>(file_.source().find(kDefineSign, file_[name].position.offset));
}

std::string SavedSource::text(uint32_t start, uint32_t end) const {
  std::string result;
  for (auto each = edits_.lower_bound(start); each != edits_.lower_bound(end); ++each) {
    const auto& [offset, edit] = *each;
    result += file_.source().substr(start, offset - start);
    result += edit.named != nullptr ? names_.of(*edit.named) : edit.text;
    start = offset + edit.length;
  }
  return result.append(file_.source().substr(start, end - start));
}

}  // namespace minigo::tools::repl
