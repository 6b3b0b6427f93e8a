#include "vm/operations/channels.h"

#include "runtime/chan/channel.h"
#include "vm/operations/binding.h"

namespace minigo::vm {
namespace {

using runtime::Channel;
using runtime::G;
using runtime::Outcome;

static_assert(sizeof(runtime::SelectCase) == bytecode::kSelectCaseWords * runtime::kWordSize);

uint64_t* word_at(std::byte* words, int index) {
  return reinterpret_cast<uint64_t*>(words) + index;
}

template <typename T>
T* pointer_at(std::byte* words, int index) {
  return reinterpret_cast<T*>(*word_at(words, index));
}

std::span<const runtime::SelectCase> cases_in(std::byte* words) {
  return {pointer_at<const runtime::SelectCase>(words, 0), *word_at(words, 1)};
}

Outcome make_channel(G& g, std::byte* words) {
  auto** result = reinterpret_cast<Channel**>(words);
  const Outcome outcome = runtime::make_channel(g, *pointer_at<runtime::Type>(words, 0)->element,
                                                static_cast<int64_t>(*word_at(words, 1)), result);
  if (outcome.is_done()) (*result)->made_at = goroutine_of(g).pc;
  return outcome;
}

Words channel_length(Goroutine&, const Channel* channel) {
  return {static_cast<uint64_t>(runtime::channel_length(channel))};
}

Words channel_capacity(Goroutine&, const Channel* channel) {
  return {static_cast<uint64_t>(runtime::channel_capacity(channel))};
}

}  // namespace

std::span<const runtime::SelectCase> select_cases(const Frame& top) {
  return cases_in(top.base + top.code->call_area + sizeof(FrameHeader));
}

void bind_channel_operations(OperationTable& table) {
  table.bind<channel_length>(Operation::ChannelLength);
  table.bind<channel_capacity>(Operation::ChannelCapacity);
  table.bind_parking(Operation::MakeChannel, make_channel);
  table.bind_parking(Operation::Send, [](G& g, std::byte* words) {
    return runtime::send(g, pointer_at<Channel>(words, 0), word_at(words, 1));
  });
  table.bind_parking(Operation::SendFrom, [](G& g, std::byte* words) {
    return runtime::send(g, pointer_at<Channel>(words, 0), pointer_at<void>(words, 1));
  });
  table.bind_parking(Operation::Receive, [](G& g, std::byte* words) {
    return runtime::receive(g, pointer_at<Channel>(words, 0), word_at(words, 1), word_at(words, 0));
  });
  table.bind_parking(Operation::ReceiveInto, [](G& g, std::byte* words) {
    return runtime::receive(g, pointer_at<Channel>(words, 0), pointer_at<void>(words, 1),
                            word_at(words, 0));
  });
  table.bind_parking(Operation::Close, [](G& g, std::byte* words) {
    return runtime::close_channel(g, pointer_at<Channel>(words, 0));
  });
  table.bind_parking(Operation::Select, [](G& g, std::byte* words) {
    return runtime::select(g, cases_in(words), *word_at(words, 2) != 0, word_at(words, 0),
                           word_at(words, 1));
  });
}

}  // namespace minigo::vm
