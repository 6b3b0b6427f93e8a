#include "tools/debug/timeline.h"

#include <sys/mman.h>

#include <system_error>

#include "base/os/child_process.h"
#include "tools/debug/error.h"
#include "tools/debug/runner.h"

namespace minigo::tools::debug {
namespace {

std::atomic<bool>* new_shared_flag() {
  void* memory = mmap(nullptr, sizeof(std::atomic<bool>), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  return new (memory) std::atomic<bool>(false);
}

// Throws a Refusal as an Error.
std::optional<Reply> receive(const Process& process, Connection& attached) {
  std::optional<Reply> reply = process.connection.receive_reply(attached);
  if (const auto* refusal = reply ? std::get_if<Refusal>(&*reply) : nullptr)
    throw Error(refusal->message);
  return reply;
}

}  // namespace

Timeline::Timeline(Debuggee& debuggee, Wait wait)
    : wait_(std::move(wait)), interrupt_(new_shared_flag()) {
  std::pair<Connection, Connection> ends = Connection::make_pair();
  const base::Child child = base::start_child([&](int) {
    return run_reporting_errors(
        [&]() -> int { Runner(debuggee, std::move(ends.second), *interrupt_).run(); });
  });
  close(child.pipe);
  ends.second = {};
  leader_ = std::make_unique<Process>(Forked{child.process}, std::move(ends.first));
  Connection ignored;
  const std::optional<Reply> start = receive(*leader_, ignored);
  if (!start) fail("the program could not start");
  frontier_ = std::get<Stop>(*start);
  checkpoints_.add(copy_of(*leader_));
}

std::unique_ptr<Process> Timeline::copy_of(Process& original) {
  Connection attached;
  const auto reply = original.connection.send(Fork{}) ? receive(original, attached) : std::nullopt;
  if (!reply) fail("a copy of the program's process has been killed");
  return std::make_unique<Process>(std::get<Forked>(*reply), std::move(attached));
}

std::optional<Stop> Timeline::try_to_run(Process& process, const Run& run) {
  if (!process.connection.send(run)) return std::nullopt;
  for (;;) {
    wait_(process.connection.descriptor());
    Connection attached;
    std::optional<Reply> reply = receive(process, attached);
    if (!reply) return std::nullopt;
    if (auto* stop = std::get_if<Stop>(&*reply)) return std::move(*stop);
    checkpoints_.add(std::make_unique<Process>(std::get<Forked>(*reply), std::move(attached)));
  }
}

Stop Timeline::replay(Process& follower, const Run& run) {
  std::optional<Stop> stop = try_to_run(follower, run);
  if (!stop) fail("the replay's process has ended with code {}", follower.end());
  return *stop;
}

// A program can end with no word, as when a signal kills it. Its last stop can still be shown.
Stop Timeline::lead(const Run& run) {
  if (std::optional<Stop> stop = try_to_run(*leader_, run)) {
    frontier_ = std::move(*stop);
    now_ = frontier_.tick;
    follower_ = nullptr;
    return frontier_;
  }
  frontier_.reason = Reason::Exit;
  frontier_.id = leader_->end();
  frontier_.text.clear();
  checkpoints_.drop_after(frontier_.tick);
  if (frontier_.is_replayable) go_back_to(frontier_.tick);
  return frontier_;
}

Stop Timeline::run_forwards(Run run) {
  viewer_ = nullptr;
  if (now_ < frontier_.tick) {
    run.until = frontier_.tick;
    const Stop stop = replay(*follower_, run);
    now_ = stop.tick;
    if (stop.reason != Reason::Arrived) return stop;
    run.until = kEndOfTime;
    run.step = stop.step;
  }
  if (!is_ending(frontier_.reason)) return lead(run);
  Stop exit = frontier_;
  exit.reason = Reason::Exit;
  exit.text.clear();
  return exit;
}

void Timeline::require_replayable() const {
  if (frontier_.is_replayable) return;
  fail("cannot go back: the program has mapped a file or shared memory, or the disk is full");
}

Stop Timeline::go_back_to(Tick tick) {
  require_replayable();
  viewer_ = nullptr;
  // A run stops only at a tick that it comes to, so it starts before that.
  std::unique_ptr<Process> follower = copy_of(checkpoints_.at_or_before(tick > 0 ? tick - 1 : 0));
  Stop stop{.reason = Reason::Start, .goroutine = 1};
  if (tick > 0) stop = replay(*follower, {.mode = Run::Mode::Travel, .until = tick});
  follower_ = std::move(follower);
  now_ = tick;
  return stop;
}

// Each stretch between two checkpoints is run forwards, the latest first.
std::optional<Stop> Timeline::find_last_hit(Run run, Tick first) {
  require_replayable();
  run.mode = Run::Mode::Scan;
  run.before = now_;
  for (run.until = now_; run.until >= std::max<Tick>(first, 1);) {
    const std::unique_ptr<Process> scanner = copy_of(checkpoints_.at_or_before(run.until - 1));
    Stop stop = replay(*scanner, run);
    if (stop.reason == Reason::Interrupt) return stop;
    if (stop.reason != Reason::Arrived)
      return stop.tick >= first ? std::optional(stop) : std::nullopt;
    run.until = scanner->facts.tick;
  }
  return std::nullopt;
}

Stop Timeline::look_ahead(Run run) {
  run.until = std::min(run.until, frontier_.tick);
  return replay(*copy_of(present()), run);
}

Reply Timeline::ask(const Request& question) {
  if (viewer_ == nullptr) viewer_ = copy_of(present());
  Connection ignored;
  std::optional<Reply> reply =
      viewer_->connection.send(question) ? receive(*viewer_, ignored) : std::nullopt;
  if (reply) return std::move(*reply);
  viewer_ = nullptr;
  fail("that could not be read");
}

}  // namespace minigo::tools::debug
