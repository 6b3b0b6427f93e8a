// The natives use the text layer throughout, and so name its parts bare.
#pragma once

#include "text/number_text.h"
#include "text/quoting.h"
#include "text/runes.h"
#include "text/text_buffer.h"
#include "text/words.h"

namespace minigo::stdlib {
using namespace text;
}
