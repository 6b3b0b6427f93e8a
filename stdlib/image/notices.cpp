#include "stdlib/image/notices.h"

#include <algorithm>
#include <set>

#include "base/text/splitting.h"
#include "base/text/words.h"

namespace minigo::stdlib::image {
namespace {

// Texts in the order in which they were first met, each with the files that hold it.
class Notices {
 public:
  void add(const std::string& place, const std::string& text) {
    auto found = std::ranges::find(notices_, text, &Notice::text);
    if (found == notices_.end()) found = notices_.insert(found, {text});
    found->places += "-- " + place + '\n';
  }

  std::string render() const {
    std::string all;
    for (const Notice& notice : notices_) all += notice.places + '\n' + notice.text + '\n';
    return all;
  }

 private:
  struct Notice {
    std::string text, places;
  };
  std::vector<Notice> notices_;
};

// A year or a copyright sign tells a claim from a mention of the word.
bool claims_other_copyright(std::string_view line) {
  const std::string_view rest = base::cut(line, "Copyright ").second;
  return rest.find_first_of("(12\xc2") == 0 && rest.find("The Go Authors") == rest.npos;
}

bool is_in_comment(std::string_view line) {
  line = base::trim_start(line);
  return line.starts_with("//") || line.starts_with('*');
}

// Each runs from the claim to the end of its comment.
void add_comments(const syntax::File& file, Notices& notices) {
  const std::vector<std::string_view> lines = base::split(file.source(), '\n');
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!is_in_comment(lines[i]) || !claims_other_copyright(lines[i])) continue;
    std::string text;
    for (; i < lines.size() && is_in_comment(lines[i]); ++i) text.append(lines[i]) += '\n';
    notices.add("src/" + std::string(file.name()), text);
  }
}

void add_licence_files(const Path& root, const Path& folder, Notices& notices) {
  for (const std::string_view name : {"LICENSE", "PATENTS", "NOTICE", "README"}) {
    const std::string text = read_file(root / folder / name);
    const bool is_notice =
        name == "README" ? std::ranges::any_of(base::split(text, '\n'), claims_other_copyright)
                         : !text.empty();
    if (is_notice) notices.add(folder / name, text);
  }
}

}  // namespace

std::string collect_notices(const Library& library, const Path& go_source) {
  std::set<Path> folders = {""};
  for (const auto& [path, files] : library) {
    for (Path folder = Path("src") / path; !folder.empty(); folder = folder.parent_path()) {
      folders.insert(folder);
    }
  }
  Notices notices;
  for (const Path& folder : folders) add_licence_files(go_source / "..", folder, notices);
  for (const auto& [path, files] : library) {
    for (const syntax::File& file : files) add_comments(file, notices);
  }
  return notices.render();
}

}  // namespace minigo::stdlib::image
