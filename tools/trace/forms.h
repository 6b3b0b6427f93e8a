// The three forms in which a history is written.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/trace/history.h"
#include "tools/trace/output.h"

namespace minigo::tools::trace {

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

// A JSON string that is also safe inside a script element.
std::string json_string(std::string_view text);

}  // namespace minigo::tools::trace
