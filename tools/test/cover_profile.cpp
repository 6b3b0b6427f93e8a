#include "tools/test/cover_profile.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <system_error>

#include "base/os/write_all.h"
#include "base/text/splitting.h"
#include "frontend/modules/files.h"

namespace minigo::tools {

CoverProfile::CoverProfile(const TestOptions& options) {
  if (!options.has("coverprofile")) return;
  path_ = modules::Path(options.value("outputdir")) / options.value("coverprofile");
  file_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
  if (file_ < 0) throw std::system_error(errno, std::generic_category(), "open " + path_);
  add("mode: " + options.build.packages.cover_mode + '\n');
}

CoverProfile::~CoverProfile() {
  if (file_ >= 0) close(file_);
}

void CoverProfile::add(std::string_view lines) const {
  if (file_ < 0 || base::write_all(file_, lines)) return;
  throw std::system_error(errno, std::generic_category(), "write " + path_);
}

CoverProfile::Part::Part(const CoverProfile& whole) : whole_(whole) {
  if (whole.file_ < 0) return;
  file_ = memfd_create("profile", MFD_CLOEXEC);
  if (file_ < 0) throw std::system_error(errno, std::generic_category(), "memfd_create");
}

CoverProfile::Part::~Part() {
  if (file_ >= 0) close(file_);
}

std::string CoverProfile::Part::path() const {
  return file_ < 0 ? "" : "/proc/self/fd/" + std::to_string(file_);
}

void CoverProfile::Part::add_to_whole() const {
  const std::string profile = modules::read_if_present(path()).value_or("");
  whole_.add(base::cut(profile, "\n").second);  // The first line repeats the mode.
}

}  // namespace minigo::tools
