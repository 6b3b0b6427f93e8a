#include "tools/debug/connection.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>
#include <system_error>

#include "base/binary/packing.h"

namespace minigo::tools::debug {
namespace {

// A message begins with its size, and a descriptor travels with that.
struct Header {
  Header() = default;
  Header(const Header&) = delete;
  Header& operator=(const Header&) = delete;

  uint64_t size = 0;
  iovec data{&size, sizeof size};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  msghdr message{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
};

template <typename Message>
std::string packed(Message& message) {
  base::Packer packer;
  base::transfer(packer, message);
  return packer.bytes();
}

template <typename Message>
std::optional<Message> unpacked(const std::optional<std::string>& bytes) {
  if (!bytes) return std::nullopt;
  Message message;
  base::Unpacker unpacker(bytes->data());
  base::transfer(unpacker, message);
  return message;
}

}  // namespace

int move_out_of_the_way(int descriptor) {
  constexpr int kFirstHighDescriptor = 900;
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, kFirstHighDescriptor);
  if (moved < 0) return descriptor;
  close(descriptor);
  return moved;
}

std::pair<Connection, Connection> Connection::make_pair() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw std::system_error(errno, std::generic_category(), "socketpair");
  }
  return {Connection(move_out_of_the_way(ends[0])), Connection(move_out_of_the_way(ends[1]))};
}

Connection::~Connection() {
  if (socket_ >= 0) close(socket_);
}

bool Connection::send(Request request) const { return send_bytes(packed(request), nullptr); }

bool Connection::send(Reply reply, const Connection* attached) const {
  return send_bytes(packed(reply), attached);
}

std::optional<Request> Connection::receive_request() const {
  Connection ignored;
  return unpacked<Request>(receive_bytes(ignored));
}

std::optional<Reply> Connection::receive_reply(Connection& attached) const {
  return unpacked<Reply>(receive_bytes(attached));
}

bool Connection::send_bytes(const std::string& bytes, const Connection* attached) const {
  Header header;
  header.size = bytes.size();
  if (attached == nullptr) {
    header.message.msg_controllen = 0;
  } else {
    cmsghdr* rights = CMSG_FIRSTHDR(&header.message);
    rights->cmsg_len = CMSG_LEN(sizeof(int));
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), &attached->socket_, sizeof(int));
  }
  if (TEMP_FAILURE_RETRY(sendmsg(socket_, &header.message, MSG_NOSIGNAL)) < 0) return false;
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (sent < 0) return false;
    rest.remove_prefix(static_cast<size_t>(sent));
  }
  return true;
}

std::optional<std::string> Connection::receive_bytes(Connection& attached) const {
  Header header;
  if (TEMP_FAILURE_RETRY(recvmsg(socket_, &header.message, MSG_CMSG_CLOEXEC)) <= 0) return {};
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&header.message)) {
    std::memcpy(&attached.socket_, CMSG_DATA(rights), sizeof(int));
  }
  std::string bytes(header.size, '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t size = TEMP_FAILURE_RETRY(read(socket_, &bytes[done], bytes.size() - done));
    if (size <= 0) return {};
    done += static_cast<size_t>(size);
  }
  return bytes;
}

}  // namespace minigo::tools::debug
