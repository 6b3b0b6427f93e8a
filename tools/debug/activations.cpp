#include "tools/debug/activations.h"

#include <algorithm>
#include <cstring>

#include "vm/stack/slots.h"

namespace minigo::tools::debug {

const std::byte* Activation::memory_of(int32_t variable) const {
  const NotedVariable& noted = function->variables[variable];
  const std::byte* copy = values.data() + noted.offset;
  return noted.is_in_memory ? vm::read_slots<const std::byte*>(copy) : copy;
}

void Activation::assign(const Note& note, const uint64_t* words) {
  const NotedVariable& variable = function->variables[note.variable];
  for (uint32_t i = 0; i < note.part_count; ++i) {
    const NotedVariable::Part& part = variable.parts[note.first_part + i];
    std::memcpy(&values[variable.offset + part.offset], &words[i], part.bytes);
  }
  if (!collected.empty()) std::erase(collected, note.variable);
  scope = note.scope;
}

std::optional<size_t> ActivationStack::find(const bytecode::Function* function,
                                            size_t frame) const {
  for (size_t place = depth_; place-- > 0 && calls_[place].frame >= frame;) {
    if (calls_[place].frame == frame && calls_[place].function->function == function) return place;
  }
  return std::nullopt;
}

ActivationStack& Activations::edit_stack(uint64_t goroutine) {
  if (std::exchange(latest_goroutine_, goroutine) != goroutine) latest_stack_ = &stacks_[goroutine];
  return *latest_stack_;
}

// A recovered panic drops calls with no note of their leaving. They are found by their frames.
void Activations::enter(const vm::Goroutine& g, const bytecode::NotedFunction& function) {
  ActivationStack& stack = edit_stack(g.id);
  const size_t frame = g.offset_of(g.frame);
  while (stack.depth_ > 0 && stack.top().frame > frame) --stack.depth_;
  stack.depth_ = stack.find(function.function, frame).value_or(stack.depth_);
  if (stack.lines.latest == 0) stack.lines.latest = lines_.latest;
  const Tick called_at = stack.depth_ > 0 ? stack.owner_of_top().lines.latest : stack.lines.latest;

  const size_t place = stack.depth_++;
  if (place == stack.calls_.size()) stack.calls_.emplace_back();
  Activation& call = stack.top();
  call = {.function = &function,
          .frame = frame,
          .number = ++call_count_,
          .parent = place,
          .owner = place,
          .called_at = called_at,
          .lines = {called_at},
          .values = std::move(call.values)};
  call.values.assign(function.variable_bytes, std::byte{0});
  for (size_t outer = function.is_range_body ? place : 0; outer-- > 0;) {
    if (std::ranges::count(stack.calls_[outer].function->range_bodies, function.function) == 0)
      continue;
    call.parent = outer;
    call.owner = stack.calls_[outer].owner;
    break;
  }
}

ActivationStack& Activations::stack_at(const vm::Goroutine& g, const Note& note) {
  ActivationStack& stack = edit_stack(g.id);
  const size_t frame = g.offset_of(g.frame);
  while (stack.top().frame != frame || stack.top().function != note.function) --stack.depth_;
  return stack;
}

bool Activations::leave(const vm::Goroutine& g, const Note& note) {
  if (--stack_at(g, note).depth_ > 0) return false;
  stacks_.erase(std::exchange(latest_goroutine_, 0));
  return true;
}

void Activations::add_line(ActivationStack& stack, Tick now) {
  stack.owner_of_top().lines.add(now);
  stack.lines.add(now);
  lines_.add(now);
  if (first_line_ == 0) first_line_ = now;
}

const ActivationStack* Activations::stack_of(uint64_t goroutine) const {
  const auto found = stacks_.find(goroutine);
  return found != stacks_.end() ? &found->second : nullptr;
}

const Activation* Activations::find(uint64_t number) const {
  for (const auto& [goroutine, stack] : stacks_) {
    for (const Activation& call : stack.calls()) {
      if (call.number == number) return &call;
    }
  }
  return nullptr;
}

// The copies are no roots, since keeping an object longer could change the run.
void Activations::note_collected(const std::function<bool(const void*)>& is_live) {
  for (auto& [goroutine, stack] : stacks_) {
    for (Activation& call : std::span(stack.calls_).first(stack.depth_)) {
      for (int32_t number = 0; number < std::ssize(call.function->variables); ++number) {
        const NotedVariable& variable = call.function->variables[number];
        const auto is_freed = [&](const NotedVariable::Part& part) {
          const std::byte* word = &call.values[variable.offset + part.offset];
          return part.is_pointer && !is_live(vm::read_slots<const void*>(word));
        };
        if (std::ranges::count(call.collected, number) == 0 &&
            std::ranges::any_of(variable.parts, is_freed)) {
          call.collected.push_back(number);
        }
      }
    }
  }
}

}  // namespace minigo::tools::debug
