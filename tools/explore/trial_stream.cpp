#include "tools/explore/trial_stream.h"

#include <chrono>
#include <cstring>
#include <thread>

namespace minigo::tools {
namespace {

// The two texts follow it.
struct Header {
  TrialSummary trial;
  Coverage coverage;
  size_t output_size, schedule_size;
};

}  // namespace

void send_trial(const TrialMessage& message) {
  const Header header{message.trial, message.coverage, message.output.size(),
                      message.schedule.size()};
  Job::send(std::string(reinterpret_cast<const char*>(&header), sizeof header) + message.output +
            message.schedule);
}

std::optional<TrialMessage> take_trial(Job& job, bool& has_died) {
  std::string& bytes = job.received;
  if (Header header{}; bytes.size() >= sizeof header) {
    std::memcpy(&header, bytes.data(), sizeof header);
    const size_t output_end = sizeof header + header.output_size;
    if (bytes.size() >= output_end + header.schedule_size) {
      TrialMessage message{header.trial, header.coverage,
                           bytes.substr(sizeof header, header.output_size),
                           bytes.substr(output_end, header.schedule_size)};
      bytes.erase(0, output_end + header.schedule_size);
      return message;
    }
  }
  // Lets results pile up, so that this process takes little time from the jobs.
  if (bytes.empty()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  has_died = !job.receive();
  return has_died ? std::optional(TrialMessage{{Finding::Panic}}) : std::nullopt;
}

}  // namespace minigo::tools
