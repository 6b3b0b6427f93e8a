// Tells which Moment a goroutine is at. A recorder and a follower must count alike, so both use it.
#pragma once

#include <map>
#include <tuple>

#include "tools/seeded/schedule.h"

namespace minigo::tools {

class MomentCounter {
 public:
  // `g`, which the schedule calls `goroutine`, is at a schedule point.
  Moment count_point(uint64_t goroutine, const runtime::G& g) {
    return count(points_, goroutine, sites_.site_of(g));
  }

  // It is starting another goroutine. It is null if the runtime is doing so on its behalf.
  Moment count_start(uint64_t goroutine, const runtime::G* g) {
    return count(starts_, goroutine, g != nullptr ? sites_.site_of(*g) : Site::intern({}));
  }

 private:
  using Visits = std::map<std::pair<uint64_t, const Site*>, uint64_t>;

  static Moment count(Visits& visits, uint64_t goroutine, const Site* site) {
    return {goroutine, site, ++visits[{goroutine, site}]};
  }

  SiteFinder sites_;
  Visits points_, starts_;
};

}  // namespace minigo::tools
