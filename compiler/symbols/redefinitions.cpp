#include "compiler/symbols/redefinitions.h"

#include <atomic>

#include "compiler/symbols/unit.h"
#include "frontend/types/predicates.h"

namespace minigo::compiler {

bool can_replace(const types::Function* former, const types::Function* latter) {
  const types::TypeParameterList& old_parameters = type_parameters_of(former);
  const types::TypeParameterList& new_parameters = type_parameters_of(latter);
  if (former->package != latter->package || former->pointer_receiver != latter->pointer_receiver ||
      old_parameters.size() != new_parameters.size()) {
    return false;
  }
  const types::TypeMap renaming{new_parameters, {old_parameters.begin(), old_parameters.end()}};
  const auto same = [&](const types::Type* old_type, const types::Type* new_type) {
    return types::identical(old_type, types::substitute(*latter->context, new_type, renaming));
  };
  for (size_t i = 0; i < old_parameters.size(); ++i) {
    if (!same(old_parameters[i]->constraint, new_parameters[i]->constraint)) return false;
  }
  const types::Signature& before = *former->signature();
  const types::Signature& after = *latter->signature();
  return before.variadic == after.variadic && same(before.parameters, after.parameters) &&
         same(before.results, after.results);
}

types::Function* Redefinitions::original(types::Function* declaration) const {
  const auto found = originals_.find(declaration);
  return found != originals_.end() ? found->second : declaration;
}

Routine& Redefinitions::new_forwarder(types::Function* original, const std::string& name,
                                      const types::TypeList& type_arguments) {
  Routine& forwarder = unit_.routines.new_wrapper(name, Forwarder{original, type_arguments});
  forwarder.cell = unit_.data.constant(sizeof(void*));
  Lineage& lineage = lineages_.try_emplace(original, Lineage{original}).first->second;
  fill_cell(lineage.instances.emplace_back(Instance{&forwarder, type_arguments}), lineage.latest);
  return forwarder;
}

void Redefinitions::fill_cell(const Instance& instance, types::Function* declaration) {
  const bytecode::Function* code =
      &unit_.routines.new_function(declaration, instance.forwarder->name, instance.type_arguments);
  auto* cell = reinterpret_cast<const bytecode::Function**>(instance.forwarder->cell);
  std::atomic_ref(*cell).store(code, std::memory_order_release);
}

void Redefinitions::add(types::Function* former, types::Function* latter) {
  if (!can_replace(former, latter)) {
    if (former->owner != nullptr) retired_.insert(retired_.begin(), former);
    return;
  }
  types::Function* first = originals_[latter] = original(former);
  Lineage& lineage = lineages_[first];
  lineage.latest = latter;
  for (const Instance& instance : lineage.instances) fill_cell(instance, latter);
}

std::vector<types::Member> Redefinitions::retired_methods(const types::Type* type) const {
  std::vector<types::Member> members;
  for (types::Function* retired : retired_) {
    // It lay where its successor lies now.
    types::Member member = types::lookup_member(type, true, retired->package, retired->name);
    const types::Named* owner = member.method() != nullptr ? member.method()->owner : nullptr;
    if (owner == nullptr || owner->origin != retired->owner) continue;
    if (retired->pointer_receiver && !member.indirect) continue;
    member.object = owner->is_instance() ? owner->copy_of_method(retired) : retired;
    members.push_back(std::move(member));
  }
  return members;
}

}  // namespace minigo::compiler
