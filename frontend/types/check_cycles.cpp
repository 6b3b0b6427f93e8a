// Words the errors about declarations that lead back to themselves.
#include <algorithm>
#include <tuple>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

// An object on a cycle, and the place that the error gives for it.
struct Step {
  const Object* object;
  const syntax::File* file = object->file;
  Position position = object->position;
};

bool is_generic_type(const Object* object) {
  return object->is<TypeName>() && lacks_type_arguments(object->type);
}

void start_at_likeliest_cause(std::vector<Step>& cycle, bool of_initialization) {
  const Package* package = cycle.front().object->package;
  const auto likeliest = std::ranges::min_element(cycle, {}, [&](const Step& step) {
    const Object* object = step.object;
    // A generic type or a function is seldom the cause of a cycle, so the report starts elsewhere.
    return std::tuple(object->package != package,
                      of_initialization ? object->is<Function>() : is_generic_type(object),
                      object->declaration != nullptr ? state_of(object).order : 0,
                      object->position);
  });
  std::rotate(cycle.begin(), likeliest, cycle.end());
  const Object* first = cycle.front().object;
  if (first->is<TypeName>() && first->type != nullptr && first->type->kind == TypeKind::Named)
    first->type->as<Named>()->invalidate();
}

void report(syntax::Diagnostics& diagnostics, const std::vector<Step>& cycle, const Package* from,
            bool of_initialization) {
  const auto name = [&](const Step& step) {
    return qualifier(step.object->package, from) + std::string(step.object->name);
  };
  const Step& first = cycle.front();
  const bool is_type = first.object->is<TypeName>();
  const std::string_view fault = of_initialization ? "initialization cycle"
                                 : is_type         ? "invalid recursive type"
                                                   : "invalid cycle in declaration";
  if (cycle.size() == 1) {
    return diagnostics.report(*first.file, first.position, "{}: {} refers to itself", fault,
                              name(first));
  }
  diagnostics.report(*first.file, first.position, "{}{} {}", fault,
                     of_initialization ? " for"
                     : is_type         ? ""
                                       : " of",
                     name(first));
  for (size_t i = 0; i < cycle.size(); ++i) {
    diagnostics.add_note(
        *cycle[i].file, cycle[i].position,
        fmt::format("{} refers to {}", name(cycle[i]), name(cycle[(i + 1) % cycle.size()])));
  }
}

// The first place where `instance` is written, from the declaration of `writer` on.
std::optional<Step> find_mention(const Environment& env, const Named* instance,
                                 const TypeName* writer) {
  if (writer->package != env.package) return std::nullopt;
  const FileInfo& info = writer->declaration != nullptr ? *writer->declaration->info : env.info;
  std::optional<Step> found;
  for (uint32_t index = 1; index < info.file.expression_count(); ++index) {
    const auto id = static_cast<ExpressionId>(index);
    if (info.mode_of(id) != Mode::Type || info.type_of(id)->as<Named>() != instance) continue;
    const Position start = info.file.start_of(id);
    if (start > writer->position && (!found || start < found->position))
      found = Step{instance->object, &info.file, start};
  }
  return found;
}

// An instance is written in the type before it, or is a type argument in an earlier one.
Step step_at(const Environment& env, const std::vector<const Named*>& cycle, size_t index) {
  const Named* type = cycle[index];
  for (size_t back = 1; back <= cycle.size() && !type->type_arguments.empty(); ++back) {
    const Named* writer = cycle[(index + cycle.size() - back) % cycle.size()];
    if (const std::optional<Step> mention = find_mention(env, type, writer->object))
      return *mention;
  }
  return {type->object};
}

}  // namespace

void report_cycle(Checking& checking, const std::vector<const Object*>& cycle,
                  bool of_initialization) {
  std::vector<Step> steps;
  for (const Object* object : cycle) steps.push_back({object});
  start_at_likeliest_cause(steps, of_initialization);
  report(checking.diagnostics, steps, cycle.front()->package, of_initialization);
}

void check_finite(const Environment& env, const Named* type) {
  const std::vector<const Named*> cycle = find_invalid_recursion(type);
  if (cycle.empty()) return;
  std::vector<Step> steps;
  for (size_t i = 0; i < cycle.size(); ++i) steps.push_back(step_at(env, cycle, i));
  start_at_likeliest_cause(steps, false);
  // Nothing contains a generic type itself, so Go starts with the first instance within it.
  if (is_generic_type(steps.front().object))
    std::rotate(steps.begin(), steps.begin() + 1, steps.end());
  report(env.checking.diagnostics, steps, env.package, false);
}

}  // namespace minigo::types
