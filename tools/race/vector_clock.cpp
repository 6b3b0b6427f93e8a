#include "tools/race/vector_clock.h"

#include <algorithm>
#include <array>

namespace minigo::tools {
namespace {

constexpr uint32_t kMoments = 16;
constexpr uint32_t kChildren = 4;

}  // namespace

// Goroutine n is at place n % kMoments of the node whose path is n / kMoments. Path zero ends here;
// any other goes on in child (path - 1) % kChildren as (path - 1) / kChildren.
struct VectorClock::Node {
  bool operator==(const Node& other) const {
    return moments == other.moments && children == other.children;
  }

  bool is_known_to_cover(const Tree& other) const {
    return std::ranges::any_of(covered, [&](const std::weak_ptr<const Node>& known) {
      return !known.owner_before(other) && !other.owner_before(known);
    });
  }
  void remember_covering(const Tree& other) const { covered = {other, std::move(covered[0])}; }

  std::array<uint32_t, kMoments> moments = {};
  std::array<Tree, kChildren> children;
  // The last trees that were found to hold nothing later than this one. When many goroutines that
  // started from one large clock take the same lock, each join then visits only what has changed.
  mutable std::array<std::weak_ptr<const Node>, 2> covered;
};

uint32_t VectorClock::get(uint32_t goroutine) const {
  const Node* node = root_.get();
  for (uint32_t path = goroutine / kMoments; node != nullptr && path != 0; path /= kChildren) {
    node = node->children[--path % kChildren].get();
  }
  return node == nullptr ? 0 : node->moments[goroutine % kMoments];
}

void VectorClock::set(uint32_t goroutine, uint32_t moment) {
  root_ = with(root_, goroutine / kMoments, goroutine % kMoments, moment);
}

void VectorClock::join(const VectorClock& other) { root_ = joined(root_, other.root_); }

VectorClock::Tree VectorClock::with(const Tree& tree, uint32_t path, uint32_t place,
                                    uint32_t moment) {
  auto copy = tree == nullptr ? std::make_shared<Node>() : std::make_shared<Node>(*tree);
  if (path == 0) {
    copy->moments[place] = moment;
  } else {
    Tree& child = copy->children[(path - 1) % kChildren];
    child = with(child, (path - 1) / kChildren, place, moment);
  }
  return copy;
}

VectorClock::Tree VectorClock::joined(const Tree& left, const Tree& right) {
  if (left == nullptr || left == right) return right;
  if (right == nullptr) return left;
  if (right->is_known_to_cover(left)) return right;
  if (left->is_known_to_cover(right)) return left;
  Node both;
  for (uint32_t i = 0; i < kMoments; ++i) {
    both.moments[i] = std::max(left->moments[i], right->moments[i]);
  }
  for (uint32_t i = 0; i < kChildren; ++i) {
    both.children[i] = joined(left->children[i], right->children[i]);
  }
  Tree result = both == *right  ? right
                : both == *left ? left
                                : std::make_shared<const Node>(std::move(both));
  if (result != left) result->remember_covering(left);
  if (result != right) result->remember_covering(right);
  return result;
}

}  // namespace minigo::tools
