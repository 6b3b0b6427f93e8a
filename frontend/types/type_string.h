// Types as text: as compile errors show them, and as a running program does.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/types/object.h"
#include "frontend/types/type.h"

namespace minigo::types {

// As in a message about package `from`, whose own names go unqualified.
std::string type_string(const Type* type, const Package* from = nullptr);
// The same, with the name of each defined type and alias spelt by the caller.
using NameSpeller = std::function<std::string(const TypeName& name)>;
std::string type_string(const Type* type, const NameSpeller& speller);
// "Read([]byte) (int, error)": a method as "have" and "want" show it.
std::string method_string(const Function* method, const Package* from);
// These two qualify every name by its package's path.
std::string method_string_with_paths(const Function* method);
std::string terms_string(const std::vector<Term>& terms);
// "fmt.", or "\"math/rand\"." if the name is shared; empty for `from` and for the universe.
std::string qualifier(const Package* package, const Package* from);

// As %T prints it: "map[string]interface {}", "main.List[int]", "main.Local[int;string]".
std::string runtime_type_string(const Type* type);
// As reflect's Name gives it: "List[int]".
std::string runtime_type_name(const Named* type);

// Receives the reason why a relation does not hold, in the words of Go's messages.
struct Explanation {
  const Package* from = nullptr;  // The package that the message is about.
  std::string text;               // May stay empty. Further lines begin with "\n\t".
};

}  // namespace minigo::types
