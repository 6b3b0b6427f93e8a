// Which of the program's descriptors are simulated, and what each refers to.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "tools/network/address_book.h"

namespace minigo::tools::network {

class DescriptorTable {
 public:
  explicit DescriptorTable(AddressBook& addresses) : addresses_(addresses) {}

  bool empty() const { return endpoints_.empty(); }
  std::shared_ptr<Endpoint> find(int fd) const;  // Null if it is the kernel's.
  std::vector<int> descriptors() const;

  void add(int fd, const std::shared_ptr<Endpoint>& endpoint);
  void close(runtime::M& m, int fd);
  // A socket has become one end of a stream.
  void replace(Socket& socket, const std::shared_ptr<StreamEnd>& end);

  // Ends the simulation of `fd`, if there is any, and of whatever is joined to it.
  void hand_over(runtime::M& m, int fd);
  void hand_over_all(runtime::M& m);

 private:
  void remove(const Endpoint* endpoint);

  AddressBook& addresses_;
  std::map<int, std::shared_ptr<Endpoint>> endpoints_;
};

}  // namespace minigo::tools::network
