// Decides what is hot, and gives it machine code on a thread of its own. The program goes on in
// bytecode meanwhile, and finds the new code through one atomic pointer.
#pragma once

#include <condition_variable>
#include <deque>
#include <fstream>
#include <list>
#include <mutex>
#include <thread>

#include "compiler/pipeline.h"
#include "vm/bytecode/machine_interface.h"

namespace minigo::compiler {

class MachineCodeCompiler {
 public:
  // A larger function stays bytecode, and its IR is not kept.
  static constexpr size_t kLargestFunction = 30'000;

  // With no `layout`, or on a processor or a system that does not allow it, nothing is ever hot.
  MachineCodeCompiler(const Options& options, const bytecode::MachineLayout* layout,
                      bytecode::CodeRegion& region, MachineCodePipeline pipeline);
  ~MachineCodeCompiler();

  MachineCode mode() const { return mode_; }

  // Starts the counters of new bytecode.
  void watch(Routine& routine, bytecode::Code& code) const;

  void on_hot(Routine& routine);
  void on_hot(bytecode::Loop& loop);

  // Compiles it now, and returns its assembly language.
  std::string listing_of(Routine& routine);

 private:
  // A whole function, or the rest of a call of it from one loop on.
  struct Job {
    Routine* routine;
    bytecode::Loop* loop = nullptr;
    int32_t urgency = 0;  // How often it has become hot again while it waits.
  };

  // These two return whether the job is waiting.
  bool submit(Job job);
  bool hurry(const Routine& routine);
  void start_thread();
  void serve();
  void compile(Job job, std::string* listing = nullptr);
  void name_for_perf(const bytecode::Code& code);

  const Options& options_;
  const bytecode::MachineLayout* layout_;
  bytecode::CodeRegion& region_;
  const MachineCode mode_;

  std::mutex compiling_;  // Guards the three fields below, and the region.
  MachineCodePipeline pipeline_;
  std::list<std::unique_ptr<bytecode::Code>> codes_;
  std::ofstream perf_map_;

  std::mutex mutex_;  // Guards the fields below.
  std::condition_variable has_work_;
  std::deque<Job> jobs_;
  bool is_ending_ = false;
  std::thread thread_;  // Started for the first job.
};

}  // namespace minigo::compiler
