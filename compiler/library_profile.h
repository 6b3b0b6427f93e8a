// A profile names the work that programs commonly need done on the standard library, so that it can
// be done ahead of them.
//
//   fmt.(*pp).doPrintf   a function, named as in a traceback; a generic one stands for its
//   instances os.Stdout            the initialiser of a variable fmt.(*pp)            the method
//   table of a type
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "compiler/pipeline.h"

namespace minigo::compiler {

std::string profile_name(const Routine& routine);
// Empty if a profile cannot name the type.
std::string profile_name(const types::Type* type);

// Does that work, and packs the IR that it leaves. A name that stands for nothing is passed over.
void compile_profile(std::span<const std::string_view> profile, Unit& unit,
                     BytecodePipeline& pipeline, const std::function<void(Routine&)>& compile);

}  // namespace minigo::compiler
