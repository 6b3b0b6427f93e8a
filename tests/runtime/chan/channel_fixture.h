#pragma once

#include "runtime/chan/select.h"
#include "runtime/types/type_table.h"
#include "tests/runtime/sched/manual_scheduler.h"

namespace minigo::runtime {

class ChannelFixture : public ManualScheduler {
 protected:
  Channel* make(int64_t capacity, Kind element = Kind::Int) {
    Channel* channel = nullptr;
    EXPECT_TRUE(make_channel(main, *types.basic(element), capacity, &channel).is_done());
    return channel;
  }

  // Both must not block.
  void put(Channel* channel, uint64_t value) {
    EXPECT_TRUE(send(as(main), channel, &value).is_done());
  }
  uint64_t take(Channel* channel) {
    uint64_t value = 99;
    EXPECT_TRUE(receive(as(main), channel, &value, nullptr).is_done());
    return value;
  }

  TypeTable types;
};

}  // namespace minigo::runtime
