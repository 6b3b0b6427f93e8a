#include "runtime/events/event.h"

namespace minigo::runtime {

std::string_view name(EventKind kind) {
#define MINIGO_AS_EVENT_NAME(name, meaning) #name,
  static constexpr std::string_view kNames[] = {MINIGO_EVENTS(MINIGO_AS_EVENT_NAME)};
#undef MINIGO_AS_EVENT_NAME
  return kNames[static_cast<size_t>(kind)];
}

}  // namespace minigo::runtime
