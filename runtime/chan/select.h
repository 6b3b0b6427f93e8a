#pragma once

#include <cstdint>
#include <span>

#include "runtime/chan/channel.h"

namespace minigo::runtime {

// Three slots, so that an array of cases can lie in a frame.
struct SelectCase {
  Channel* channel;
  void* value;  // What to send, or where to receive (null to discard), as in channel.h.
  uint64_t is_send;
};

// What `*chosen` becomes when the default case is taken.
inline constexpr uint64_t kSelectDefault = static_cast<uint64_t>(-1);

// Performs one of `cases`, picked uniformly among those that are ready, and stores its index in
// `*chosen`. A receive also sets `*ok`, unless that is null. With none ready it takes the default,
// or parks if there is none.
//
// The array is needed only during the call, but what `value`, `chosen` and `ok` point to must stay
// in place while the G is parked. Parking clears every receive's destination, so none may overlap
// a value that another case sends.
Outcome select(G& g, std::span<const SelectCase> cases, bool has_default, uint64_t* chosen,
               uint64_t* ok);

}  // namespace minigo::runtime
