// The names that a session's objects and imports have in a saved program.
//
// At a prompt a name can be declared again, and a package needs no import. In a file, all those
// share one block. What holds a name now keeps it, and what it hid becomes `x_1`, `x_2` and so on.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "tools/repl/evaluator.h"

namespace minigo::tools::repl {

class SavedNames {
 public:
  SavedNames(const std::deque<Record>& records, const types::Package& main);

  // As the program must write it: with its package, if that is another, which is then imported.
  std::string of(const types::Object& object);
  std::string of(const types::Package& package);
  // Empty if the type has a part that only its own package can name.
  std::string of(const types::Type* type);

  // Whether a later declaration has taken this function's or method's place.
  bool is_replaced(const types::Object& object) const { return successors_.contains(&object); }

  std::string import_declaration() const;

 private:
  void note_names(const types::FileInfo& info);
  // A name that `is_made_up` must also differ from those of local variables.
  std::string claim(std::string_view wanted, bool is_made_up = false);

  const types::Package& main_;
  std::set<std::string, std::less<>> taken_{"main", "init"};
  std::set<std::string, std::less<>> locals_;  // No new name may be hidden by one of these.
  std::unordered_map<const types::Object*, std::string> names_;
  std::unordered_map<const types::Object*, const types::Object*> successors_;
  std::map<std::string_view, std::pair<const types::Package*, std::string>> imports_;  // By path.
};

}  // namespace minigo::tools::repl
