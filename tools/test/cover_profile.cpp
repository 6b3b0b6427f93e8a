#include "tools/test/cover_profile.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "base/os/write_all.h"
#include "base/text/splitting.h"
#include "frontend/modules/files.h"

namespace minigo::tools {

UnnamedFile::UnnamedFile() : file_(memfd_create("coverage", MFD_CLOEXEC)) {
  if (file_ < 0) throw std::system_error(errno, std::generic_category(), "memfd_create");
  // The link has this process's number as /proc knows it, even from another namespace.
  path_ = std::filesystem::canonical("/proc/self") / "fd" / std::to_string(file_);
}

UnnamedFile::~UnnamedFile() { close(file_); }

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

void CoverProfile::add_profile(const UnnamedFile& part) const {
  const std::string profile = modules::read_if_present(part.path()).value_or("");
  add(base::cut(profile, "\n").second);  // The first line repeats the mode.
}

}  // namespace minigo::tools
