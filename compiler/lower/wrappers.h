// Functions with no source, which take arguments in one form and pass them on in another.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

void lower_method_wrapper(Body& body, const compiler::MethodWrapper& source);
void lower_type_function(Body& body, const compiler::TypeFunction& source);
void lower_call_adapter(Body& body, const compiler::CallAdapter& source);
void lower_callback_adapter(Body& body, const compiler::CallbackAdapter& source);
void lower_forwarder(Body& body, const compiler::Forwarder& source);

}  // namespace minigo::lower
