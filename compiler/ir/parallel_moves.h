// Moves that must seem to happen all at once, as those for the Phis of a block do.
#pragma once

#include <algorithm>
#include <vector>

namespace minigo::ir {

template <typename Place>
struct Move {
  Place to, from;
};

// Calls `move(to, from)` in an order in which no place is overwritten before it has been read. To
// break a cycle it saves one place in `spare`. No two moves have the same destination.
template <typename Place, typename Emit>
void order_moves(std::vector<Move<Place>> moves, Place spare, Emit move) {
  std::erase_if(moves, [](const Move<Place>& each) { return each.to == each.from; });
  std::ranges::sort(moves, {}, &Move<Place>::to);
  const auto writer_of = [&](const Place& place) {
    const auto found = std::ranges::lower_bound(moves, place, {}, &Move<Place>::to);
    return static_cast<size_t>((found != moves.end() && found->to == place ? found : moves.end()) -
                               moves.begin());
  };
  // For each move, how many still have to read its destination. A move that is done has -1.
  std::vector<int> readers(moves.size() + 1);
  for (const Move<Place>& each : moves) ++readers[writer_of(each.from)];
  const auto run_from = [&](size_t next) {
    for (; next != moves.size() && readers[next] == 0; --readers[next]) {
      move(moves[next].to, moves[next].from);
      readers[next] = -1;
      next = writer_of(moves[next].from);
    }
  };
  for (size_t i = 0; i < moves.size(); ++i) run_from(i);
  // What is left is cycles.
  for (size_t i = 0; i < moves.size(); ++i) {
    if (readers[i] <= 0) continue;
    move(spare, moves[i].from);
    const size_t freed = writer_of(std::exchange(moves[i].from, spare));
    --readers[freed];
    run_from(freed);
  }
}

}  // namespace minigo::ir
