#pragma once

#include <cstddef>

namespace minigo::runtime {

constexpr size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

}  // namespace minigo::runtime
