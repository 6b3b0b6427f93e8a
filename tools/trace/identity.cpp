#include "tools/trace/identity.h"

#include "vm/bytecode/function.h"

namespace minigo::tools::trace {

void Identity::note(const Record& record) {
  if (record.kind == EventKind::Ready) return;  // Its line is the waker's.
  if (record.site != nullptr) last_site_ = record.site;

  if (record.kind == EventKind::Create) {
    entry_ = record.entry;
    if (!entry_->is_library && !entry_->is_wrapper) first_own_ = entry_;
    creation_site_ = record.site;
    if (record.site == nullptr) return;
    // A call of the library has a subject only if it is a method of package sync.
    if (!record.site->subject.empty()) creator_ = Creator::WaitGroup;
    if (record.library_call == nullptr) creator_ = Creator::GoStatement;
  } else if (record.site != nullptr) {
    if (first_own_ == nullptr) first_own_ = record.site->function;
  } else if (record.library_call != nullptr) {
    if (first_library_ == nullptr && !record.library_call->is_wrapper) {
      first_library_ = record.library_call;
    }
    if (record.kind == EventKind::Park || record.kind == EventKind::SyscallEnter) {
      last_site_ = nullptr;
    }
  }
}

bool Identity::is_own() const { return first_own_ != nullptr || creator_ != Creator::Library; }

const bytecode::Function* Identity::function() const {
  if (first_own_ != nullptr) return first_own_;
  if (creator_ == Creator::WaitGroup) return nullptr;  // They all start in the same function.
  if (first_library_ != nullptr) return first_library_;
  return creator_ == Creator::Library ? entry_ : nullptr;
}

}  // namespace minigo::tools::trace
