#include "tools/debug/dap_stream.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <charconv>
#include <csignal>
#include <system_error>

#include "base/os/write_all.h"
#include "base/text/words.h"
#include "tools/debug/connection.h"

namespace minigo::tools::debug {
namespace {

constexpr std::string_view kLengthHeader = "Content-Length:", kEndOfHeaders = "\r\n\r\n";
constexpr size_t kLargestMessage = 16 << 20, kLargestHeaders = 4096;
constexpr int kDeepestJson = 100;

// Returns the end to read.
int replace_by_pipe(int descriptor) {
  constexpr int kPipeBytes = 1 << 20;  // The session itself writes errors here, with no reader yet.
  int ends[2];
  if (pipe(ends) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  fcntl(ends[0], F_SETPIPE_SZ, kPipeBytes);
  const int reading = move_out_of_the_way(ends[0]);
  dup2(ends[1], descriptor);
  close(ends[1]);
  return reading;
}

// How many bytes at the end of `text` begin a UTF-8 character that is not yet whole.
size_t unfinished_bytes(std::string_view text) {
  constexpr size_t kLongestCharacter = 4;
  for (size_t count = 1; count < kLongestCharacter && count <= text.size(); ++count) {
    const auto length =
        static_cast<size_t>(std::countl_one(static_cast<uint8_t>(text[text.size() - count])));
    if (length != 1) return length > count && length <= kLongestCharacter ? count : 0;
  }
  return 0;
}

std::optional<size_t> length_in(std::string_view headers) {
  const size_t at = headers.rfind(kLengthHeader);
  if (at == headers.npos) return std::nullopt;
  const std::string_view rest = headers.substr(at + kLengthHeader.size());
  const std::string_view number = base::trim(rest.substr(0, rest.find('\r')));
  size_t length = 0;
  const auto [end, error] = std::from_chars(number.begin(), number.end(), length);
  const bool is_sound = error == std::errc() && end == number.end() && length <= kLargestMessage;
  return is_sound ? std::optional(length) : std::nullopt;
}

}  // namespace

DapStream::DapStream()
    : input_(move_out_of_the_way(dup(STDIN_FILENO))),
      output_(move_out_of_the_way(dup(STDOUT_FILENO))),
      printed_{{"stdout", replace_by_pipe(STDOUT_FILENO)},
               {"stderr", replace_by_pipe(STDERR_FILENO)}} {
  const int nothing = open("/dev/null", O_RDONLY);
  dup2(nothing, STDIN_FILENO);
  close(nothing);
  std::signal(SIGPIPE, [](int) {});
}

bool DapStream::wait(int descriptor) {
  pollfd files[] = {{descriptor, POLLIN, 0},
                    {has_ended_ ? -1 : input_, POLLIN, 0},
                    {printed_[0].pipe, POLLIN, 0},
                    {printed_[1].pipe, POLLIN, 0}};
  poll(files, std::size(files), -1);
  relay_output();
  if (files[1].revents != 0) read_input();
  return files[0].revents != 0;
}

std::string DapStream::relay_output() {
  std::string text;
  for (Output& output : printed_) {
    int size = 0;
    ioctl(output.pipe, FIONREAD, &size);
    text.assign(static_cast<size_t>(size), '\0');
    if (size == 0 || read(output.pipe, text.data(), text.size()) != size) continue;
    text.insert(0, output.unfinished);
    output.unfinished = text.substr(text.size() - unfinished_bytes(text));
    text.resize(text.size() - output.unfinished.size());
    if (!text.empty()) announce("output", {{"category", output.category}, {"output", text}});
  }
  return text;
}

void DapStream::read_input() {
  char block[1 << 16];
  const ssize_t size = TEMP_FAILURE_RETRY(read(input_, block, sizeof block));
  if (size <= 0) {
    has_ended_ = true;
    return;
  }
  received_.append(block, static_cast<size_t>(size));
  while (take_message()) continue;
}

// After headers that make no sense, whatever comes before the next Content-Length is skipped.
bool DapStream::take_message() {
  const size_t end = received_.find(kEndOfHeaders);
  if (end == std::string::npos) {
    if (received_.size() > kLargestHeaders) received_.erase(0, received_.size() - kLargestHeaders);
    return false;
  }
  const size_t start = end + kEndOfHeaders.size();
  const std::optional<size_t> length = length_in(std::string_view(received_).substr(0, end));
  if (length && received_.size() < start + *length) return false;
  if (length) {
    accept(std::string_view(received_).substr(start, *length));
  } else {
    refuse(Json::object(), "the message has no valid Content-Length");
  }
  received_.erase(0, start + length.value_or(0));
  return true;
}

void DapStream::accept(std::string_view text) {
  // Copying and printing a value recurse, so what lies very deep is left out.
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) {
    return depth < kDeepestJson;
  };
  Json message = Json::parse(text, is_shallow, false);
  if (!message.is_object()) return refuse(Json::object(), "the message is not a JSON object");
  if (message["type"] != "request" || !message["command"].is_string() ||
      !message["seq"].is_number_integer())
    return refuse(message, "the message is not a request with a seq and a command");
  if (message["arguments"].is_null()) message["arguments"] = Json::object();
  requests_.push_back(std::move(message));
}

void DapStream::respond(const Json& request, Json body) {
  send({{"type", "response"},
        {"request_seq", request["seq"]},
        {"command", request["command"]},
        {"success", true},
        {"body", body.is_null() ? Json::object() : std::move(body)}});
}

void DapStream::refuse(const Json& request, const std::string& message) {
  const Json number = request.value("seq", Json()), command = request.value("command", Json());
  send({{"type", "response"},
        {"request_seq", number.is_number_integer() ? number : Json(0)},
        {"command", command.is_string() ? command : Json("")},
        {"success", false},
        {"message", message},
        {"body", {{"error", {{"id", 1}, {"format", message}}}}}});
}

void DapStream::announce(const std::string& event, Json body) {
  send({{"type", "event"}, {"event", event}, {"body", std::move(body)}});
}

void DapStream::send(Json message) {
  message["seq"] = ++sequence_;
  const std::string text = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  if (!base::write_all(output_,
                       fmt::format("{} {}{}{}", kLengthHeader, text.size(), kEndOfHeaders, text)))
    has_ended_ = true;
}

}  // namespace minigo::tools::debug
