#include "tools/debug/runner.h"

#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <system_error>

#include "base/os/write_all.h"
#include "base/text/splitting.h"
#include "base/text/words.h"
#include "tools/debug/error.h"
#include "tools/debug/places.h"

namespace minigo::tools::debug {
namespace {

// A step back replays at most this much running.
constexpr std::chrono::milliseconds kCheckpointInterval(25);
constexpr Tick kTicksBetweenClockReadings = 128;

// While one lives, system calls are the debugger's own, and no part of the run.
class OwnCalls {
 public:
  OwnCalls() = default;
  ~OwnCalls() { base::SystemCallInterceptor::installed = before_; }
  OwnCalls(const OwnCalls&) = delete;
  OwnCalls& operator=(const OwnCalls&) = delete;

 private:
  base::SystemCallInterceptor* const before_ =
      std::exchange(base::SystemCallInterceptor::installed, nullptr);
};

// A copy that kept the program's pipes and sockets open would keep their readers from ever seeing
// the end.
void close_all_but(int first, int second) {
  const auto [low, high] =
      std::minmax<unsigned>({static_cast<unsigned>(first), static_cast<unsigned>(second)});
  close_range(STDERR_FILENO + 1, low - 1, 0);
  close_range(low + 1, high - 1, 0);
  closefrom(static_cast<int>(high) + 1);
}

// These get an empty handler because the program's children would inherit SIG_IGN. Ctrl-C is for
// the session.
void disarm_signals() {
  struct sigaction action = {};
  action.sa_handler = [](int) {};
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGPIPE, SIGUSR1, SIGUSR2}) sigaction(number, &action, nullptr);
}

uint64_t peak_memory_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<uint64_t>(usage.ru_maxrss) << 10;
}

bool is_about_leaks(std::string_view report) { return report.starts_with("goroutine leak"); }

// A seeded run that is going nowhere is ended as if by an exit, after a report that says why.
Reason reason_for(vm::Ending::Kind kind, std::string_view report) {
  switch (kind) {
    case vm::Ending::Kind::Crash:
      return Reason::Panic;
    case vm::Ending::Kind::Deadlock:
      return Reason::Deadlock;
    case vm::Ending::Kind::Leak:
      return Reason::Leak;
    default:
      if (report.starts_with("fatal error")) return Reason::Deadlock;
      if (report.starts_with("inconclusive")) return Reason::CutOff;
      return is_about_leaks(report) ? Reason::Leak : Reason::Exit;
  }
}

}  // namespace

Runner::Runner(Debuggee& debuggee, Connection session, const std::atomic<bool>& interrupt)
    : debuggee_(debuggee), session_(std::move(session)), interrupt_(interrupt) {}

void Runner::run() {
  close_all_but(session_.descriptor(), journal_.descriptor());
  disarm_signals();
  vm::MachineOptions options = debuggee_.machine_options();
  options.owns_process = false;  // That would start a thread, which no copy would have.
  options.debugger = this;
  options.output = [this](std::string_view text) { print(STDOUT_FILENO, text); };
  options.error_output = [this](std::string_view text) { print(STDERR_FILENO, text); };
  options.report_output = [this](std::string_view text) { on_report(text); };
  options.at_exit = [this](int code) -> int { on_end(code); };
  std::_Exit(debuggee_.run(std::move(options)));
}

void Runner::on_start(vm::Machine& machine) {
  machine_ = &machine;
  installed = this;
  time_to_checkpoint_ = kCheckpointInterval;
  next_checkpoint_ = Clock::now() + kCheckpointInterval;
  pause({Reason::Start});
}

// As in a search, the other goroutines go on after main has returned. A plain run prints none of
// that.
void Runner::print(int descriptor, std::string_view text) const {
  const OwnCalls own;
  const bool is_late = machine_ != nullptr && machine_->exit_policy().main_has_returned();
  if (is_leader_ && (!is_late || debuggee_.seeks_leaks())) base::write_all(descriptor, text);
}

// Unless leaks were asked for, one is told of only if it ends the run.
void Runner::on_report(std::string_view text) {
  const OwnCalls own;
  const bool is_held_back = is_about_leaks(text) && !debuggee_.seeks_leaks();
  if (is_leader_ && !is_held_back) base::write_all(STDERR_FILENO, text);
  const size_t races = machine_->races().race_count();
  if (std::exchange(race_count_, races) == races) {
    const bool counts_races = text.starts_with("Found ");
    if (!counts_races)
      last_report_ = base::trim(is_held_back ? text : base::cut(text, "\n\n").first);
    return;
  }
  const std::string_view variable = base::cut(base::cut(text, "\nVariable: ").second, "\n").first;
  const Stop race{
      .reason = Reason::Race,
      .text = variable.empty() ? "data race" : fmt::format("data race on {}", variable)};
  if (!is_in_system_call_) tick({Moment::Kind::Race, running_goroutine()}, &race);
}

void Runner::on_end(int code) {
  Stop end{.reason = reason_for(machine_->ending().kind(), last_report_), .id = code};
  const bool has_returned = machine_->exit_policy().main_has_returned();
  const bool has_exited = has_returned || running_goroutine() != nullptr;
  if (end.reason == Reason::Leak && !debuggee_.seeks_leaks() && has_exited) {
    end.reason = Reason::Exit;
    if (has_returned && code == vm::Ending::kLeakCode) end.id = 0;
  }
  if (end.reason != Reason::Exit) end.text = last_report_;
  const bool has_culprit = end.reason == Reason::Panic || end.reason == Reason::Exit;
  tick({Moment::Kind::End, has_culprit ? running_goroutine() : nullptr}, &end);
  end.tick = now_;
  for (;;) pause(end);
}

void Runner::on_note(vm::Goroutine& g, const Note& note, const uint64_t* words) {
  if (is_in_system_call_) return;
  switch (note.kind) {
    case Note::Kind::Read:
    case Note::Kind::Write:
      return tick({Moment::Kind::Access, &g, &note, words});
    case Note::Kind::Statement:
      return on_statement(g, note);
    case Note::Kind::Enter:
      return activations_.enter(g, *note.function);
    case Note::Kind::Leave:
      if (activations_.leave(g, note)) stopper_->note_left_own_code(g.id);
      return;
    case Note::Kind::Returned: {
      ActivationStack& stack = activations_.stack_at(g, note);
      if (stack.top().statement != nullptr)
        tick({Moment::Kind::Returned, &g, &note, words, &stack});
      return;
    }
    default:
      const Moment moment{Moment::Kind::Assign, &g, &note, words, &activations_.stack_at(g, note)};
      tick(moment);
      return stopper_->watches().assign(moment);
  }
}

// Several statements on one line count as one, unless a loop has come back to an earlier one.
void Runner::on_statement(vm::Goroutine& g, const Note& note) {
  if (is_generated(note.file)) return;
  ActivationStack& stack = activations_.stack_at(g, note);
  Activation& call = stack.top();
  call.scope = note.scope;
  const Note* last = std::exchange(call.statement, &note);
  if (last != nullptr && last->line == note.line && last->number < note.number) return;
  activations_.add_line(stack, now_ + 1);
  tick({Moment::Kind::Line, &g, &note, nullptr, &stack,
        last == nullptr && !call.function->is_range_body});
}

void Runner::after_marking(const std::function<bool(const void*)>& is_live) {
  activations_.note_collected(is_live);
  stopper_->watches().after_marking(is_live);
}

int64_t Runner::intercept(const base::SystemCall& call, const std::function<int64_t()>& perform) {
  const OwnCalls own;
  tick({Moment::Kind::SystemCall, running_goroutine()});
  while (is_leader_ && !await_input(call)) pause({Reason::Interrupt, now_});
  is_in_system_call_ = true;
  try {
    const int64_t result =
        is_leader_ ? journal_.record(now_, call, perform) : journal_.replay(now_, call, perform);
    is_in_system_call_ = false;
    return result;
  } catch (const Error& error) {
    session_.send(Refusal{error.what()});
    std::_Exit(1);
  }
}

// For a call that could wait for ever. Returns false if the user interrupts before it is ready.
bool Runner::await_input(const base::SystemCall& call) const {
  constexpr int kPatienceMilliseconds = 50;
  std::vector<pollfd> files;
  if (call.number == SYS_read && call.arguments[0] == STDIN_FILENO) {
    files.push_back({STDIN_FILENO, POLLIN, 0});
  } else if (call.number == SYS_poll && static_cast<int>(call.arguments[2]) < 0) {
    const auto* given = reinterpret_cast<const pollfd*>(call.arguments[0]);
    files.assign(given, given + call.arguments[1]);
  } else {
    return true;
  }
  while (poll(files.data(), files.size(), kPatienceMilliseconds) <= 0) {
    if (interrupt_) return false;
  }
  return true;
}

void Runner::tick(const Moment& moment, const Stop* cause) {
  moment_ = moment;
  std::optional<Stop> stop = stopper_->check(++now_, moment);
  if (cause != nullptr && stopper_->mode() == Run::Mode::Forward) {
    std::string also = stop && !stop->text.empty() ? stop->text + '\n' : "";
    stop = *cause;
    stop->tick = now_;
    stop->text.insert(0, also);
  }
  if (!stop && is_interrupted(moment)) stop = {Reason::Interrupt, now_};
  if (stop) {
    pause(std::move(*stop));
  } else if (now_ % kTicksBetweenClockReadings == 0 || moment.kind == Moment::Kind::SystemCall) {
    make_checkpoint_if_due();
  }
  stopper_->watches().depart(moment);
}

// The start of a line is the best place to stop, if one comes soon.
bool Runner::is_interrupted(const Moment& moment) {
  constexpr int kMostTicksToWait = 1000;
  if (!interrupt_.load(std::memory_order_relaxed) || stopper_->mode() == Run::Mode::Travel)
    return false;
  return moment.kind == Moment::Kind::Line || ++ticks_since_interrupt_ > kMostTicksToWait;
}

vm::Goroutine* Runner::running_goroutine() const {
  runtime::G* g = machine_->scheduler().main_m().g;
  const bool is_running = g != nullptr && (g->status() == runtime::GStatus::Running ||
                                           g->status() == runtime::GStatus::Syscall);
  return is_running ? &vm::goroutine_of(*g) : nullptr;
}

// With none running: one that has leaked, or else the first that is in the program's own code.
uint64_t Runner::goroutine_to_show(Reason reason) const {
  if (moment_.g != nullptr) return moment_.g->id;
  uint64_t first = 0;
  for (runtime::G* g : machine_->scheduler().gs().live()) {
    if (reason == Reason::Leak && vm::goroutine_of(*g).has_leaked) return g->id;
    const ActivationStack* stack = activations_.stack_of(g->id);
    const bool is_own = stack != nullptr && stack->calls().back().statement != nullptr;
    if (first == 0 && is_own) first = g->id;
  }
  return std::max<uint64_t>(first, 1);
}

void Runner::pause(Stop stop) {
  const OwnCalls own;
  if (is_leader_) journal_.flush();
  stop.goroutine = goroutine_to_show(stop.reason);
  stop.main_has_returned = machine_->exit_policy().main_has_returned();
  stop.is_replayable = journal_.is_complete();
  stop.first_line = activations_.first_line();
  if (stopper_) stop.step = stopper_->step();
  session_.send(std::move(stop));
  time_to_checkpoint_ = next_checkpoint_ - Clock::now();
  serve();
}

void Runner::serve() {
  std::optional<Inspector> inspector;
  const auto obey = [&]<typename Asked>(Asked& request) {
    if constexpr (std::is_same_v<Asked, Run>) {
      stopper_.emplace(debuggee_, *machine_, activations_, std::move(request));
    } else if constexpr (std::is_same_v<Asked, Fork>) {
      fork_follower();
    } else {
      if (!inspector) inspector.emplace(debuggee_, *machine_, activations_, now_, moment_);
      session_.send(inspector->answer(request));
    }
    return std::is_same_v<Asked, Run>;
  };
  for (bool runs_on = false; !runs_on;) {
    std::optional<Request> request = session_.receive_request();
    if (!request) std::_Exit(0);
    try {
      runs_on = std::visit(obey, *request);
    } catch (const std::runtime_error& error) {
      session_.send(Refusal{error.what()});
    }
  }
  ticks_since_interrupt_ = 0;
  next_checkpoint_ = Clock::now() + time_to_checkpoint_;
}

// A large process takes long to copy, and so is copied less often.
void Runner::make_checkpoint_if_due() {
  constexpr int kRunningPerCopying = 5;
  const Clock::time_point start = Clock::now();
  if (start < next_checkpoint_) return;
  const OwnCalls own;
  try {
    if (fork_follower()) {
      time_to_checkpoint_ = kCheckpointInterval;
      return serve();
    }
  } catch (const std::system_error&) {  // Going back will only take longer.
  }
  const Clock::time_point end = Clock::now();
  next_checkpoint_ =
      end + std::max<Clock::duration>(kCheckpointInterval, kRunningPerCopying * (end - start));
}

// Returns true in the copy. That is a child of the session, so the program's own waits never meet
// it.
bool Runner::fork_follower() {
  auto [kept, sent] = Connection::make_pair();
  const auto process = static_cast<int>(syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0));
  if (process < 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a checkpoint");
  if (process > 0) {
    session_.send(Forked{process, now_, peak_memory_bytes()}, &sent);
    return false;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  is_leader_ = false;
  std::swap(session_, kept);
  kept = {};
  sent = {};
  close_all_but(session_.descriptor(), journal_.descriptor());
  return true;
}

}  // namespace minigo::tools::debug
