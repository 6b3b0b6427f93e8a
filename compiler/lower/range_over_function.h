// `for x := range f { body }` calls f with the body as its yield function. Where inlining can see
// through f, it puts the pieces back together as a plain loop.
//
// The loop and its body share two words. The first is the body's state, which catches an iterator
// that goes on after it was told to stop, or that swallows a panic. The second says how the body
// wants to leave, if by a return or a branch to outside the loop: the body can only return false,
// and the loop does the rest once the iterator has returned.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// Notes which variables such bodies within `statement` will capture. It comes before they are
// declared. Returns whether one of the bodies defers a call.
bool prepare_range_bodies(Body& body, StatementId statement);

void range_over_function(Body& body, StatementId id, const syntax::ForRange& loop);

void lower_range_body(Body& body, const compiler::RangeBody& source);
void leave_range_body(Body& body, Exit exit);

}  // namespace minigo::lower
