#include "frontend/types/checking.h"

#include <pthread.h>

#include <future>
#include <new>
#include <utility>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

constexpr uintptr_t kCallerStackBytes = 256 << 10;
constexpr uintptr_t kFreshStackBytes = 64 << 20;

uintptr_t stack_pointer() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

void run_on_fresh_stack(const Action& action) {
  using Task = std::packaged_task<void()>;
  Task task(action);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kFreshStackBytes);
  const auto start = [](void* argument) -> void* {
    (*static_cast<Task*>(argument))();
    return nullptr;
  };
  pthread_t thread;
  const int failure = pthread_create(&thread, &attributes, start, &task);
  pthread_attr_destroy(&attributes);
  if (failure != 0) throw std::bad_alloc();
  pthread_join(thread, nullptr);
  task.get_future().get();  // Throws what the action threw.
}

}  // namespace

PackageState& Checking::add_package(std::string_view path, std::string_view name, bool is_library) {
  auto* state = context.make<PackageState>();
  state->package = context.new_package(path, name);
  state->is_library = is_library;
  return *(packages_[state->package] = state);
}

void Checking::resolve(Object& object) {
  if (object.declaration == nullptr || std::exchange(types::state_of(&object).is_begun, true))
    return;
  within_declaration(&object, [&] { check_declaration(*this, &object); });
}

void Checking::within_declaration(Object* object, const Action& check) {
  hold_actions([&] {
    if (path_.empty()) stack_limit_ = stack_pointer() - kCallerStackBytes;
    path_indices_[object] = path_.size();
    path_.push_back(object);
    types_in_progress_ += object->is<TypeName>() ? 1 : 0;
    with_enough_stack(check);
    types_in_progress_ -= object->is<TypeName>() ? 1 : 0;
    path_.pop_back();
    path_indices_.erase(object);
  });
}

// Nothing bounds a chain of declarations that each need the next, so a long one moves to the stack
// of another thread while this one waits. Half of that is kept for the last link's expressions.
void Checking::with_enough_stack(const Action& check) {
  if (stack_pointer() > stack_limit_) return check();
  const uintptr_t limit = stack_limit_;
  run_on_fresh_stack([&] {
    stack_limit_ = stack_pointer() - kFreshStackBytes / 2;
    check();
  });
  stack_limit_ = limit;
}

std::vector<Object*> Checking::path_from(const Object* object) const {
  if (!is_in_progress(object)) return {};
  return {path_.data() + path_indices_.at(object), path_.data() + path_.size()};
}

void Checking::hold_actions(const Action& check) {
  ++holds_;
  check();
  if (--holds_ > 0) return;
  for (const Action& action : std::exchange(waiting_, {})) action();
}

}  // namespace minigo::types
