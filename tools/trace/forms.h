// The three forms in which a history is written.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/sched/g.h"
#include "tools/trace/history.h"
#include "tools/trace/output.h"

namespace minigo::tools::trace {

// Of the data in a page and in the JSON form. Those of the first version have no number.
inline constexpr int kFormatVersion = 2;

#define MINIGO_AS_WAIT_TEXT(name, text) text,
inline constexpr std::string_view kWaitReasons[] = {MINIGO_WAIT_REASONS(MINIGO_AS_WAIT_TEXT)};
#undef MINIGO_AS_WAIT_TEXT

struct SourceFile {
  std::string_view name, text;
};

// The program that was traced.
struct Subject {
  std::string title;
  std::vector<SourceFile> files;  // Its own, with package main's first.
};

void write_text(const History& history, const Subject& subject, Output& out);
void write_chrome_json(const History& history, const Subject& subject, Output& out);
void write_page(const History& history, const Subject& subject, Output& out);

// Appends the sentence of the event at `index`, with its blanks filled.
void append_sentence(const History& history, size_t index, std::string& text);

// "P0's ring: G4, G5", and so on. None if no event was dropped.
std::vector<std::string> opening_lines(const History& history);

// A JSON string that is also safe inside a script element.
std::string json_string(std::string_view text);
// An object with the fields of `ending`.
std::string ending_json(const Ending& ending);

}  // namespace minigo::tools::trace
