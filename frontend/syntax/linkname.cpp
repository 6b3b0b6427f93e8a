#include "frontend/syntax/linkname.h"

#include "base/text/words.h"

namespace minigo::syntax {

std::vector<Linkname> linknames_of(const File& file) {
  std::vector<Linkname> found;
  for (const Directive& directive : file.directives()) {
    if (file[directive.name] != "go:linkname") continue;
    const std::vector<std::string_view> words = base::split_words(file[directive.arguments]);
    if (words.empty()) continue;
    found.push_back({directive.position, words[0], words.size() > 1 ? words[1] : ""});
  }
  return found;
}

}  // namespace minigo::syntax
