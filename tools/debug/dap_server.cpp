// minigo dap: takes each request in turn. While the program runs, only those that interrupt it are
// answered, and the others wait.
#include <algorithm>

#include "tools/debug/dap_breakpoints.h"
#include "tools/debug/dap_launch.h"
#include "tools/debug/dap_views.h"
#include "tools/debug/error.h"

namespace minigo::tools {
namespace debug {
namespace {

// Thrown through a running session when the editor leaves.
struct Abandoned {};

bool is_leaving(const Json& request) {
  return request["command"] == "disconnect" || request["command"] == "terminate";
}

bool sets_breakpoints(const Json& request) {
  const std::string command = request["command"];
  return command.starts_with("set") && command.ends_with("Breakpoints");
}

class DapServer {
 public:
  void serve() {
    while (!has_disconnected_) {
      while (stream_.requests().empty() && !stream_.has_ended()) stream_.wait(-1);
      if (stream_.requests().empty()) return;
      answer_next();
      if (movement_) move();
    }
  }

 private:
  struct Launched {
    explicit Launched(std::unique_ptr<Session> launched) : session(std::move(launched)) {}

    std::unique_ptr<Session> session;
    DapViews views{*session};
    DapBreakpoints breakpoints{*session};
  };

  Launched& launched() {
    if (!launched_) fail("no program has been launched");
    return *launched_;
  }

  void answer_next() {
    const Json request = std::move(stream_.requests().front());
    stream_.requests().pop_front();
    try {
      stream_.respond(request, answer(request["command"], request["arguments"]));
      if (request["command"] == "terminate") stream_.announce("terminated");
    } catch (const Json::exception& error) {
      stream_.refuse(request, fmt::format("wrong arguments: {}", error.what()));
    } catch (const std::runtime_error& error) {
      stream_.refuse(request, fmt::format("{}{}", stream_.relay_output(), error.what()));
    }
  }

  Json answer(const std::string& command, const Json& arguments) {
    using enum Direction;
    if (command == "initialize") return capabilities();
    if (command == "launch") return launch(arguments);
    if (command == "configurationDone") return start();
    if (command == "disconnect" || command == "terminate") return leave(command == "disconnect");
    if (command == "pause" || command == "setExceptionBreakpoints") return {};

    if (command == "continue") return resume(Forwards);
    if (command == "reverseContinue") return resume(Backwards);
    if (command == "next") return step(Forwards, StepKind::Over, arguments);
    if (command == "stepIn") return step(Forwards, StepKind::Into, arguments);
    if (command == "stepOut") return step(Forwards, StepKind::Out, arguments);
    if (command == "stepBack") return step(Backwards, StepKind::Over, arguments);

    if (command == "setBreakpoints") return launched().breakpoints.set_on_lines(arguments);
    if (command == "setFunctionBreakpoints")
      return launched().breakpoints.set_on_functions(arguments);
    if (command == "setDataBreakpoints") return launched().breakpoints.set_on_data(arguments);
    if (command == "dataBreakpointInfo")
      return launched().breakpoints.describe_data(launched().views.variable_named(arguments));

    if (command == "threads") return threads_ = launched().views.threads(arguments);
    if (command == "stackTrace") return launched().views.stack_trace(arguments);
    if (command == "scopes") return launched().views.scopes(arguments);
    if (command == "variables") return launched().views.variables(arguments);
    if (command == "evaluate") return launched().views.evaluate(arguments);
    if (command == "exceptionInfo") return launched().views.exception_info(arguments);
    fail("the request {} is not supported", command);
  }

  static Json capabilities() {
    Json supported;
    for (const char* name :
         {"ConfigurationDoneRequest", "StepBack", "ConditionalBreakpoints", "FunctionBreakpoints",
          "DataBreakpoints", "EvaluateForHovers", "ExceptionInfoRequest", "TerminateRequest"}) {
      supported[std::string("supports") + name] = true;
    }
    return supported;
  }

  Json launch(const Json& arguments) {
    if (launched_) fail("a program has already been launched");
    stops_on_entry_ = arguments.value("stopOnEntry", Json()) == true;
    launched_.emplace(launch_session(arguments, [this](int descriptor) { wait_for(descriptor); }));
    stream_.relay_output();
    stream_.announce("initialized");
    return {};
  }

  Json start() {
    Session& session = *launched().session;
    if (session.timeline().now() != 0) return {};
    if (!stops_on_entry_) return resume(Direction::Forwards);
    movement_ = [&session] {
      Stop stop = session.step(Direction::Forwards, StepKind::Into, {1, 0});
      if (stop.reason == Reason::Step) stop.reason = Reason::Start;
      return stop;
    };
    return {};
  }

  Json leave(bool disconnects) {
    launched_.reset();
    has_disconnected_ = disconnects;
    return {};
  }

  // Breakpoints can only be changed at a stop, so one is made for that and not announced.
  Json resume(Direction direction) {
    movement_ = [this, &session = *launched().session, direction] {
      for (;;) {
        may_stop_briefly_ = true;
        const Stop& stop = session.resume(direction);
        if (stop.reason != Reason::Interrupt || is_pausing_) return stop;
        while (!stream_.requests().empty() && sets_breakpoints(stream_.requests().front()))
          answer_next();
      }
    };
    return {{"allThreadsContinued", true}};
  }

  Json step(Direction direction, StepKind kind, const Json& arguments) {
    Session& session = *launched().session;
    const FrameId frame = session.own_frame(arguments.at("threadId"));
    movement_ = [&session, direction, kind, frame] { return session.step(direction, kind, frame); };
    return {};
  }

  void move() {
    launched_->views.forget();
    is_pausing_ = may_stop_briefly_ = false;
    try {
      const Stop stop = std::exchange(movement_, nullptr)();
      stream_.relay_output();
      announce(stop);
    } catch (const std::runtime_error& error) {
      announce({.reason = Reason::Interrupt,
                .goroutine = launched_->session->stop().goroutine,
                .text = error.what()});
    } catch (const Abandoned&) {
      launched_.reset();
    }
  }

  void wait_for(int descriptor) {
    std::deque<Json>& requests = stream_.requests();
    do {
      if ((requests.empty() && stream_.has_ended()) || std::ranges::any_of(requests, is_leaving))
        throw Abandoned();
      // An editor needs a thread to name before it can ask for a pause.
      std::erase_if(requests, [&](const Json& request) {
        const bool pauses = request["command"] == "pause";
        if (!pauses && request["command"] != "threads") return false;
        stream_.respond(request, pauses ? Json() : threads_);
        is_pausing_ = is_pausing_ || pauses;
        return true;
      });
      if (is_pausing_ ||
          (may_stop_briefly_ && !requests.empty() && sets_breakpoints(requests.front())))
        launched_->session->interrupt() = true;
    } while (!stream_.wait(descriptor));
  }

  const char* reason_of(const Stop& stop) const {
    switch (stop.reason) {
      case Reason::Start:
        return "entry";
      case Reason::Step:
        return "step";
      case Reason::Breakpoint:
        return launched_->breakpoints.is_on_function(stop.id) ? "function breakpoint"
                                                              : "breakpoint";
      case Reason::Watchpoint:
        return "data breakpoint";
      case Reason::Interrupt:
        return "pause";
      default:
        return "exception";
    }
  }

  void announce(const Stop& stop) {
    if (stop.reason == Reason::Exit) {
      stream_.announce("exited", {{"exitCode", stop.id}});
      return stream_.announce("terminated");
    }
    Json body = {
        {"reason", reason_of(stop)}, {"threadId", stop.goroutine}, {"allThreadsStopped", true}};
    if (stop.reason == Reason::Breakpoint || stop.reason == Reason::Watchpoint)
      body["hitBreakpointIds"] = Json::array({stop.id});
    if (!stop.text.empty()) body["text"] = body["description"] = stop.text;
    if (!stop.text.empty() && body["reason"] != "exception")
      stream_.announce("output", {{"category", "console"}, {"output", stop.text + '\n'}});
    stream_.announce("stopped", std::move(body));
  }

  DapStream stream_;
  std::optional<Launched> launched_;
  std::function<Stop()> movement_;  // It begins once its request has been answered.
  Json threads_ = {{"threads", Json::array({{{"id", 1}, {"name", "[Go 1] (running)"}}})}};
  bool stops_on_entry_ = false, is_pausing_ = false, may_stop_briefly_ = false;
  bool has_disconnected_ = false;
};

}  // namespace
}  // namespace debug

int serve_dap(const DapOptions&) {
  debug::DapServer().serve();
  return 0;
}

}  // namespace minigo::tools
