// The code of an input typed at a prompt.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

void lower_prompt_input(Body& body, const compiler::Input& input);

}  // namespace minigo::lower
