// One end of the socket between a session and a process that runs its program. A message may bring
// another connection with it.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "tools/debug/messages.h"

namespace minigo::tools::debug {

// Moves a descriptor to a high number, so that the program's files get the numbers that they would
// have in any run.
int move_out_of_the_way(int descriptor);

class Connection {
 public:
  // Throws std::system_error if the system refuses.
  static std::pair<Connection, Connection> make_pair();

  Connection() = default;
  Connection(Connection&& other) noexcept : socket_(std::exchange(other.socket_, -1)) {}
  Connection& operator=(Connection&& other) noexcept {
    std::swap(socket_, other.socket_);
    return *this;
  }
  ~Connection();

  int descriptor() const { return socket_; }

  // These give false or nothing if the other end has gone.
  bool send(Request request) const;
  bool send(Reply reply, const Connection* attached = nullptr) const;
  std::optional<Request> receive_request() const;
  std::optional<Reply> receive_reply(Connection& attached) const;

 private:
  explicit Connection(int socket) : socket_(socket) {}

  bool send_bytes(const std::string& bytes, const Connection* attached) const;
  std::optional<std::string> receive_bytes(Connection& attached) const;

  int socket_ = -1;
};

}  // namespace minigo::tools::debug
