// The instructions that read, write and allocate memory.
#pragma once

#include "compiler/backend/x64/emitter.h"

namespace minigo::x64 {

void emit_address(Emitter& out, const Step& step);
void emit_load(Emitter& out, const Step& step);
void emit_store(Emitter& out, const Step& step);

// Of a small constant size.
void emit_copy(Emitter& out, const Step& step);
void emit_zero(Emitter& out, const Step& step);

void emit_atomic(Emitter& out, const Step& step);
void emit_is_initialized(Emitter& out, const Step& step);
void emit_new(Emitter& out, const Step& step);
void emit_method(Emitter& out, const Step& step);

}  // namespace minigo::x64
