// Switches on a value and on a type.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

void switch_statement(Body& body, StatementId id, const syntax::Switch& statement);
void type_switch(Body& body, StatementId id, const syntax::TypeSwitch& statement);

}  // namespace minigo::lower
