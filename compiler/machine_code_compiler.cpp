#include "compiler/machine_code_compiler.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "compiler/backend/x64/backend.h"
#include "compiler/passes/loop_entry.h"

namespace minigo::compiler {
namespace {

// Compiling a function takes about as long as interpreting it this often.
constexpr int32_t kHotCalls = 200;
constexpr int32_t kHotIterations = 1000;
constexpr int32_t kLoopUrgency = 100;
// A function that has been called no more often than this is hot only in its loop.
constexpr int32_t kFewCalls = 2;

// Machine code takes the local stack's sizes as 32-bit operands.
constexpr int64_t kMostLocalBytes = 1 << 26;

MachineCode mode_for(const Options& options, const bytecode::MachineLayout* layout,
                     const bytecode::CodeRegion& region) {
  const bool is_possible =
      layout != nullptr && !options.instrument && region.is_usable() && x64::is_supported();
  return is_possible ? options.machine_code : MachineCode::Never;
}

// What the VM passes to the code for a loop, in the order that LoopEntry gives.
std::vector<int32_t> inherited_registers(const Routine& routine, const passes::LoopEntry& entry) {
  std::vector<int32_t> registers;
  for (const ir::Value value : entry.inherited) registers.push_back(routine.registers[value]);
  for (int32_t i = 0; i < entry.function.fixed_register_count; ++i) {
    registers.push_back(routine.bytecode->first_fixed_register + i * bytecode::kSlotBytes);
  }
  return registers;
}

}  // namespace

MachineCodeCompiler::MachineCodeCompiler(const Options& options,
                                         const bytecode::MachineLayout* layout,
                                         bytecode::CodeRegion& region, MachineCodePipeline pipeline)
    : options_(options),
      layout_(layout),
      region_(region),
      mode_(mode_for(options, layout, region)),
      pipeline_(std::move(pipeline)) {}

MachineCodeCompiler::~MachineCodeCompiler() {
  {
    const std::lock_guard lock(mutex_);
    is_ending_ = true;
  }
  has_work_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void MachineCodeCompiler::watch(Routine& routine, bytecode::Code& code) const {
  if (mode_ == MachineCode::Never || routine.optimized == nullptr ||
      code.own_local_bytes > kMostLocalBytes) {
    routine.has_run = true;
    return;
  }
  routine.countdown = mode_ == MachineCode::AtFirstCall ? 1 : kHotCalls;
  for (bytecode::Loop& loop : code.loops)
    loop.countdown = mode_ == MachineCode::WhenHot ? kHotIterations : 1;
}

// A function goes on being counted while it waits, so that the busiest is compiled first.
void MachineCodeCompiler::on_hot(Routine& routine) {
  const bool is_new = !routine.is_hot.exchange(true);
  const bool is_waiting = is_new ? submit({&routine}) : hurry(routine);
  routine.countdown.store(is_waiting ? kHotCalls : 0, std::memory_order_relaxed);
}

bool MachineCodeCompiler::hurry(const Routine& routine) {
  const std::lock_guard lock(mutex_);
  const auto job = std::ranges::find_if(
      jobs_, [&](const Job& each) { return each.routine == &routine && each.loop == nullptr; });
  if (job == jobs_.end()) return false;
  ++job->urgency;
  return true;
}

// A function that is called again and again needs no way into its loops, unless one call stays in a
// loop for long even after the function has machine code.
void MachineCodeCompiler::on_hot(bytecode::Loop& loop) {
  Routine& routine = Routine::of(*loop.function);
  const bool is_rarely_called =
      !routine.is_hot && routine.countdown.load(std::memory_order_relaxed) >= kHotCalls - kFewCalls;
  if (mode_ != MachineCode::WhenHot || is_rarely_called || routine.machine_code.load() != nullptr) {
    // A loop is running now, and will go on being slow until its code is there.
    submit({&routine, &loop, kLoopUrgency});
    return;
  }
  on_hot(routine);
  loop.countdown.store(kHotIterations, std::memory_order_relaxed);
}

bool MachineCodeCompiler::submit(Job job) {
  if (mode_ != MachineCode::WhenHot) {
    compile(job);
    return false;
  }
  const std::lock_guard lock(mutex_);
  jobs_.push_back(job);
  has_work_.notify_one();
  if (!thread_.joinable()) start_thread();
  return true;
}

void MachineCodeCompiler::start_thread() {
  // The thread inherits a mask that keeps the program's signals away from it.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  try {
    thread_ = std::thread([this] { serve(); });
  } catch (const std::system_error&) {
    // The program stays bytecode until there is a thread to be had.
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void MachineCodeCompiler::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    has_work_.wait(lock, [this] { return is_ending_ || !jobs_.empty(); });
    if (is_ending_) return;
    const auto busiest = std::ranges::max_element(jobs_, {}, &Job::urgency);
    const Job job = *busiest;
    jobs_.erase(busiest);
    lock.unlock();
    try {
      compile(job);
    } catch (const std::bad_alloc&) {  // Its bytecode still works.
    } catch (const bytecode::CompileFailure& failure) {
      std::fprintf(stderr, "minigo: %s stays bytecode: %s\n", job.routine->name.c_str(),
                   failure.message.c_str());
    }
    lock.lock();
  }
}

void MachineCodeCompiler::compile(Job job, std::string* listing) {
  const std::lock_guard lock(compiling_);
  Routine& routine = *job.routine;
  if (job.loop != nullptr && job.loop->machine_code.load() != nullptr) return;
  ir::Function function = *routine.optimized;
  const bool is_really_hot = mode_ == MachineCode::WhenHot && listing == nullptr;
  if (is_really_hot) passes::use_profile(function);
  std::vector<int32_t> inherited;
  if (job.loop != nullptr) {
    passes::LoopEntry entry =
        passes::enter_at_loop(function, static_cast<ir::BlockId>(job.loop->block),
                              static_cast<int>(routine.bytecode->local_areas.size()));
    inherited = inherited_registers(routine, entry);
    function = std::move(entry.function);
  }
  pipeline_.run(function, !is_really_hot);
  std::unique_ptr<bytecode::Code> code = x64::generate(
      function,
      {*layout_, region_, job.loop != nullptr ? routine.bytecode.get() : nullptr, listing});
  if (code == nullptr) return;
  code->inherited_registers = std::move(inherited);
  const bytecode::Code* finished = codes_.emplace_back(std::move(code)).get();
  name_for_perf(*finished);
  if (job.loop != nullptr) return job.loop->machine_code.store(finished, std::memory_order_release);
  routine.machine_code.store(finished, std::memory_order_release);
  routine.machine_entry.store(finished->start, std::memory_order_release);
}

void MachineCodeCompiler::name_for_perf(const bytecode::Code& code) {
  if (!options_.writes_perf_map) return;
  if (!perf_map_.is_open()) perf_map_.open(fmt::format("/tmp/perf-{}.map", getpid()));
  perf_map_ << fmt::format("{:x} {:x} {}\n", std::bit_cast<uintptr_t>(code.start), code.bytes,
                           code.function->name)
            << std::flush;
}

std::string MachineCodeCompiler::listing_of(Routine& routine) {
  if (layout_ == nullptr || !region_.is_usable())
    throw bytecode::CompileFailure{"this system allows no machine code"};
  if (routine.optimized == nullptr) return "It is too large for machine code.\n";
  std::string listing;
  compile({&routine}, &listing);
  return listing;
}

}  // namespace minigo::compiler
