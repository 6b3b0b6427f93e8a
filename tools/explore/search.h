// Tries schedules of a program until one goes wrong: those of a range of seeds, or all of them.
//
// The jobs are copies of this process, so each has the program's globals and the heap's addresses
// to itself. Job i takes every nth seed from the ith, and reports each trial through a pipe.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "tools/explore/diagnosis.h"
#include "tools/explore/enumerator.h"
#include "tools/explore/search_options.h"
#include "tools/explore/trial.h"

namespace minigo::tools {

struct SearchResult {
  struct Output {
    uint64_t count = 0;
    uint64_t seed = 0;  // The lowest that printed it, unless the search is exhaustive.
  };

  // The first trial with a finding, or else the first that was cut off.
  struct Culprit {
    TrialSummary trial;
    std::optional<uint64_t> seed;  // An exhaustive search has none.
    Diagnosis diagnosis;
  };

  Finding finding() const { return culprit ? culprit->trial.finding : Finding::None; }
  bool is_complete() const { return coverage == Coverage::Complete && runs_cut_off == 0; }
  // Nothing was found, but not all that was asked for was tried to its end.
  bool is_inconclusive() const {
    return finding() == Finding::None && !interrupted &&
           (runs == 0 || runs_cut_off > 0 || (coverage && !is_complete()));
  }

  std::optional<Culprit> culprit;
  std::optional<Coverage> coverage;  // Of an exhaustive search.

  // Of the trials up to the finding, unless outputs are listed: then the search goes on.
  uint64_t runs = 0;
  uint64_t runs_out_of_steps = 0;
  uint64_t runs_cut_off = 0;  // Of those, the ones in which main did not return.
  std::map<std::string, Output> outputs;
  bool interrupted = false;  // By Ctrl-C.
};

// What each run of a search is given, beside its seed.
SeedOptions settings_of_runs(SeedOptions given, const SearchOptions& options);

// Shows progress on standard error if that is a terminal. This process must have started no thread.
SearchResult search(const Subject& subject, const SearchOptions& options);

}  // namespace minigo::tools
