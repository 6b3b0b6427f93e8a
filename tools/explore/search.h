// Tries a range of seeds on a program, and finds the lowest that goes wrong.
//
// The jobs are copies of this process, so each has the program's globals and the heap's addresses
// to itself. Job i takes every nth seed from the ith, and reports each trial through a pipe.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tools/explore/search_options.h"
#include "tools/explore/trial.h"

namespace minigo::tools {

struct SearchResult {
  struct Output {
    uint64_t count = 0;
    uint64_t seed = 0;  // The lowest that printed it.
  };

  Finding finding = Finding::None;
  uint64_t seed = 0;
  std::string explanation;

  // Of the seeds up to the finding, unless outputs are listed: then every seed is tried.
  uint64_t runs = 0;
  uint64_t runs_out_of_steps = 0;
  uint64_t runs_cut_off = 0;  // Of those, the ones in which main did not return.
  std::map<std::string, Output> outputs;
  bool interrupted = false;  // By Ctrl-C.
};

// Shows progress on standard error if that is a terminal. This process must have started no thread.
SearchResult search(const Subject& subject, const SearchOptions& options);

}  // namespace minigo::tools
