#include <system_error>

#include "cli/commands.h"
#include "cli/front_end.h"
#include "cli/process_setup.h"

int main(int argc, char** argv) {
  minigo::cli::set_up_process();
  try {
    return minigo::cli::execute({argv + 1, argv + argc});
  } catch (const minigo::bytecode::CompileFailure& failure) {
    return minigo::cli::refuse(failure.message);
  } catch (const std::system_error& error) {
    return minigo::cli::refuse(error.what());
  }
}
