#include "tools/race/happens_before.h"

namespace minigo::tools {

const VectorClock& HappensBefore::publish(Id g) {
  Goroutine& self = goroutine(g);
  if (self.hiding != 0) return nothing_;
  self.known.set(g, self.moment++);
  return self.known;
}

void HappensBefore::learn_oldest(Id g, std::list<VectorClock>& clocks) {
  if (clocks.empty()) return;
  learn(g, clocks.front());
  clocks.pop_front();
}

void HappensBefore::order_after_everything(Id g) {
  VectorClock& known = goroutine(g).known;
  for (Id other = 1; other < goroutines_.size(); ++other) {
    known.set(other, goroutines_[other].moment++);
  }
}

void HappensBefore::acquire(Id g, const void* object) {
  if (const auto found = objects_.find(object); found != objects_.end()) learn(g, found->second);
}

void HappensBefore::release(Id g, const void* object) { objects_[object].join(publish(g)); }

void HappensBefore::release_instead(Id g, const void* object) {
  if (goroutine(g).hiding == 0) objects_[object] = publish(g);
}

void HappensBefore::make_channel(const void* channel, uint64_t capacity) {
  channels_[channel] = {.capacity = capacity};
}

void HappensBefore::send_to_buffer(Id g, const void* channel) {
  Channel& state = channels_[channel];
  if (++state.sends > state.capacity) learn_oldest(g, state.received);
  state.sent.push_back(publish(g));
}

void HappensBefore::receive_from_buffer(Id g, const void* channel) {
  Channel& state = channels_[channel];
  learn_oldest(g, state.sent);
  state.received.push_back(publish(g));
}

void HappensBefore::forget(const std::function<bool(const void*)>& is_dead) {
  const auto has_dead_key = [&](const auto& entry) { return is_dead(entry.first); };
  std::erase_if(objects_, has_dead_key);
  std::erase_if(channels_, has_dead_key);
}

}  // namespace minigo::tools
