// The Debug Adapter Protocol's messages, on what were standard input and output.
//
// It takes those two descriptors for itself, and puts pipes in place of standard output and error.
// So whatever the program or any process that it starts prints becomes an event, and never reaches
// the protocol's stream.
#pragma once

#include <deque>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace minigo::tools::debug {

using Json = nlohmann::json;

class DapStream {
 public:
  DapStream();

  // Well-formed requests that have come and are not yet taken. The others get an error at once.
  std::deque<Json>& requests() { return requests_; }
  bool has_ended() const { return has_ended_; }

  // Waits for something to happen, and deals with input and output. Returns whether `descriptor`,
  // which may be negative for none, can be read.
  bool wait(int descriptor);

  void respond(const Json& request, Json body);
  void refuse(const Json& request, const std::string& message);
  void announce(const std::string& event, Json body = Json::object());

  // Announces what has been printed, and returns that which went to standard error.
  std::string relay_output();

 private:
  struct Output {
    const char* category;
    int pipe;
    std::string unfinished;  // The start of a character.
  };

  void read_input();
  bool take_message();
  void accept(std::string_view text);
  void send(Json message);

  int input_, output_;
  Output printed_[2];
  std::string received_;
  std::deque<Json> requests_;
  bool has_ended_ = false;
  int64_t sequence_ = 0;
};

}  // namespace minigo::tools::debug
