#include "tools/network/descriptor_table.h"

#include "tools/network/handover.h"

namespace minigo::tools::network {

std::shared_ptr<Endpoint> DescriptorTable::find(int fd) const {
  const auto found = endpoints_.find(fd);
  return found != endpoints_.end() ? found->second : nullptr;
}

std::vector<int> DescriptorTable::descriptors() const {
  std::vector<int> all;
  for (const auto& [fd, endpoint] : endpoints_) all.push_back(fd);
  return all;
}

void DescriptorTable::add(int fd, const std::shared_ptr<Endpoint>& endpoint) {
  endpoint->descriptors.push_back({fd});
  endpoints_[fd] = endpoint;
}

void DescriptorTable::close(runtime::M& m, int fd) {
  const std::shared_ptr<Endpoint> endpoint = find(fd);
  if (endpoint == nullptr) return;
  endpoints_.erase(fd);
  std::erase_if(endpoint->descriptors, [&](const auto& each) { return each.fd == fd; });
  if (!endpoint->descriptors.empty()) return;
  if (const auto* socket = dynamic_cast<Socket*>(endpoint.get())) addresses_.remove(*socket);
  endpoint->close(m);
}

void DescriptorTable::replace(Socket& socket, const std::shared_ptr<StreamEnd>& end) {
  addresses_.remove(socket);
  end->descriptors = socket.descriptors;
  for (const Endpoint::Descriptor& each : end->descriptors) endpoints_[each.fd] = end;
}

void DescriptorTable::remove(const Endpoint* endpoint) {
  if (endpoint == nullptr) return;
  for (const Endpoint::Descriptor& each : endpoint->descriptors) endpoints_.erase(each.fd);
}

void DescriptorTable::hand_over(runtime::M& m, int fd) {
  const std::shared_ptr<Endpoint> endpoint = find(fd);
  std::vector<std::shared_ptr<StreamEnd>> joined;
  if (auto* end = dynamic_cast<StreamEnd*>(endpoint.get())) {
    joined.push_back(end->other());
    hand_to_kernel(m, *end);
  } else if (auto* socket = dynamic_cast<Socket*>(endpoint.get())) {
    for (const auto& unaccepted : socket->backlog) joined.push_back(unaccepted->other());
    addresses_.expose(m, *socket);
    addresses_.remove(*socket);
    hand_to_kernel(m, *socket);
  }
  remove(endpoint.get());
  for (const auto& end : joined) remove(end.get());
}

void DescriptorTable::hand_over_all(runtime::M& m) {
  for (const int fd : descriptors()) hand_over(m, fd);
}

}  // namespace minigo::tools::network
