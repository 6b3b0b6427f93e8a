#include "tools/program/refusal.h"

#include <fmt/core.h>

#include <cstdio>
#include <system_error>

#include "frontend/modules/error.h"
#include "vm/bytecode/program.h"

namespace minigo::tools {

int refuse(std::string_view message) {
  std::fputs(fmt::format("minigo: {}\n", message).c_str(), stderr);
  return kExitRefused;
}

int run_reporting_errors(const std::function<int()>& command) {
  try {
    return command();
  } catch (const bytecode::CompileFailure& failure) {
    return refuse(failure.message);
  } catch (const modules::Error& error) {
    return refuse(error.what());
  } catch (const std::system_error& error) {
    return refuse(error.what());
  }
}

}  // namespace minigo::tools
