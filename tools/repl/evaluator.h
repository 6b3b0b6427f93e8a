// Checks, compiles and runs inputs, one after another, in one package main on one machine.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tools/program/front_end.h"
#include "tools/repl/console.h"
#include "tools/repl/session.h"
#include "tools/repl/variable_users.h"

namespace minigo::tools::repl {

// An input that compiled. Its declarations stand even if it did not run to its end.
struct Record {
  compiler::Input input;
  bool finished = false;
};

class Evaluator {
 public:
  // At a terminal, goroutines print through the console, and os.Exit ends only its caller.
  Evaluator(Console& console, bool at_terminal, compiler::Options options);

  // These return false, having said why, if the input is wrong or does not finish.

  // A whole file with a function main is also run. `name` is made up if it is empty.
  bool evaluate(std::string_view source, std::string name = {});
  // Passes the values of some expressions to a function of internal/repl, and keeps no record.
  bool present(std::string_view expressions, std::string_view presenter);

  // Has the shell run a command.
  bool run_shell(std::string_view command);

  // How long inputs have run in all, not counting the time to check and compile them.
  std::chrono::nanoseconds running_time() const { return running_time_; }
  const std::deque<Record>& records() const { return records_; }
  Session& session() { return session_; }
  bytecode::Program& program() { return *compiler_; }

  // The front end, for as long as the View lasts. Meanwhile no goroutine can compile, so nothing
  // may wait for one.
  class View {
   public:
    explicit View(Evaluator& evaluator);

    types::Package& main() const { return *evaluator_.main_; }
    types::Context& context() const { return evaluator_.front_end_.loader().context(); }
    const types::Package* library(std::string_view path) const {
      return evaluator_.front_end_.loader().library(path);
    }
    std::vector<syntax::File> files_of(const types::Package& package) const;
    // What `name.` would select from, imported or not. Null if that is no package.
    const types::Package* package_named(std::string_view name) const;
    // Of an expression, which is not run. If it is wrong, null, and `errors` says why.
    const types::Type* type_of(std::string_view expression, std::string& errors) const;

   private:
    Evaluator& evaluator_;
    std::unique_lock<std::mutex> lock_;
  };

 private:
  std::optional<compiler::Input> check(std::string_view source, const std::string& name,
                                       std::string_view presenter);
  bool run(const compiler::Input& input);
  void on_exit(int code);

  Console& console_;
  const bool at_terminal_;
  FrontEnd front_end_;
  types::Package* main_;
  std::unique_ptr<compiler::Compiler> compiler_;
  VariableUsers variable_users_;
  std::deque<Record> records_;
  int input_count_ = 0;
  std::chrono::nanoseconds running_time_{};
  Session session_;
};

}  // namespace minigo::tools::repl
