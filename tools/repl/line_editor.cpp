#include "tools/repl/line_editor.h"

#include <fmt/core.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <utility>

#include "base/os/standard_output.h"
#include "base/text/runes.h"
#include "tools/repl/history_file.h"
#include "tools/repl/terminal_mode.h"

namespace minigo::tools::repl {
namespace {

using namespace std::chrono_literals;

// Lines that come closer together than this were pasted, not typed.
constexpr auto kFasterThanTyping = 100ms;
// Output is shown after a pause, so that what is written in pieces stays on one line.
constexpr auto kOutputPause = 10ms;
constexpr int kTabWidth = 8;

int terminal_width() {
  constexpr int kUsualWidth = 80;
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                         : kUsualWidth;
}

bool terminal_supports_escapes() {
  const char* name = std::getenv("TERM");
  return name != nullptr && std::string_view(name) != "dumb";
}

// Go source is UTF-8 whatever the locale, and libedit would convert by the locale. So it is only
// ever given wide characters.
std::wstring widened(std::string_view text) {
  std::wstring characters;
  while (!text.empty()) {
    const base::DecodedRune next = base::first_rune(text);
    characters += next.rune;
    text.remove_prefix(next.width);
  }
  return characters;
}

std::string narrowed(std::wstring_view characters) {
  std::string text;
  for (const wchar_t character : characters) base::push_rune(text, character);
  return text;
}

// libedit draws a character that the locale does not know in the form \U+4E16.
int drawn_width(wchar_t character) {
  const int width = wcwidth(character);
  if (width >= 0 || character < base::kRuneSelf) return std::max(width, 0);
  return character > 0xFFFF ? 8 : 7;
}

std::string common_start(const std::vector<std::string>& sorted_words) {
  const std::string& first = sorted_words.front();
  const auto end = std::ranges::mismatch(first, sorted_words.back()).in1;
  return std::string(base::whole_prefix(first, end - first.begin()));
}

std::string in_columns(const std::vector<std::string>& words) {
  const size_t width = std::ranges::max(words, {}, &std::string::size).size() + 2;
  const size_t columns = std::max<size_t>(1, terminal_width() / width);
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    const bool ends_row = (i + 1) % columns == 0 || i + 1 == words.size();
    text += ends_row ? words[i] + "\n" : fmt::format("{:<{}}", words[i], width);
  }
  return text;
}

}  // namespace

LineEditor::LineEditor(Console& console, Completer completer)
    : console_(console),
      completer_(std::move(completer)),
      supports_escapes_(terminal_supports_escapes()) {
  // For drawing. If neither is installed, the line holds the right characters all the same.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
  history_ = history_winit();
  HistEventW event;
  history_w(history_, &event, H_SETSIZE, static_cast<int>(kHistoryLines));
  history_w(history_, &event, H_SETUNIQUE, 1);
  for (const std::string& line : load_history()) add_to_history(line);

  editor_ = el_init("minigo", stdin, stdout, stderr);
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_EDITOR, "emacs");
  el_wset(editor_, EL_HIST, history_w, history_);
  el_set(
      editor_, EL_PROMPT, +[](EditLine* editor) { return of(editor).prompt_.c_str(); });
  el_set(
      editor_, EL_GETCFN,
      +[](EditLine* editor, wchar_t* key) { return of(editor).next_key(*key); });
  el_set(
      editor_, EL_ADDFN, "complete", "Complete a name",
      +[](EditLine* editor, int) { return of(editor).complete(); });
  for (const auto& [key, action] : {std::pair{"^I", "complete"},
                                    {"^R", "em-inc-search-prev"},
                                    {"^W", "ed-delete-prev-word"},
                                    {"\\e[3~", "ed-delete-next-char"}}) {
    el_set(editor_, EL_BIND, key, action, nullptr);
  }
  el_source(editor_, nullptr);
  // Without a locale that knows these letters, libedit takes them for keys pressed with Meta.
  for (wchar_t letter = L'\u00A0'; letter <= L'\u00FF'; ++letter) {
    const wchar_t key[] = {letter, L'\0'};
    el_wset(editor_, EL_BIND, key, L"ed-insert", nullptr);
  }
}

LineEditor::~LineEditor() {
  el_end(editor_);
  history_wend(history_);
}

LineEditor& LineEditor::of(EditLine* editor) {
  void* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  return *static_cast<LineEditor*>(self);
}

Line LineEditor::read(std::string_view prompt) {
  prompt_ = prompt;
  interrupted_ = false;
  is_reading_ = true;
  console_.hold();
  width_ = terminal_width();
  el_resize(editor_);
  termios usual = {};
  tcgetattr(STDIN_FILENO, &usual);
  el_set(editor_, EL_PREP_TERM, 1);  // Keys that come right after the prompt are not echoed twice.
  terminal_mode::begin_editing(usual, supports_escapes_, console_);
  int length = 0;
  const wchar_t* characters = el_wgets(editor_, &length);
  is_reading_ = false;
  terminal_mode::end_editing();
  const std::string text = narrowed(characters != nullptr ? characters : L"");

  Line line;
  if (interrupted_) {
    line.kind = Line::Kind::Interrupt;
  } else if (text.ends_with('\n')) {
    line = {Line::Kind::Text, text};
    remember(std::string_view(line.text).substr(0, line.text.size() - 1));
  }
  if (line.kind != Line::Kind::Text) base::print_now(interrupted_ ? "^C\n" : "\n");
  console_.show_held(false);
  return line;
}

void LineEditor::remember(std::string_view line) {
  if (line.find_first_not_of(" \t") == line.npos) return;
  if (add_to_history(line)) append_to_history(line);
}

// False if it repeats the line before.
bool LineEditor::add_to_history(std::string_view line) {
  HistEventW event;
  return history_w(history_, &event, H_ENTER, widened(line).c_str()) > 0;
}

bool LineEditor::has_more() { return keyboard_.wait(kFasterThanTyping); }

bool LineEditor::interrupt() {
  interrupted_ = true;
  console_.wake();
  return is_reading_;
}

// libedit is not thread-safe, so it is here, between keys, that other threads' output is shown.
int LineEditor::next_key(wchar_t& key) {
  while (!interrupted_ && !keyboard_.wait(-1ms, console_.wake_descriptor())) {
    eventfd_t count = 0;
    if (console_.has_held() && keyboard_.wait(kOutputPause)) break;
    eventfd_read(console_.wake_descriptor(), &count);
    if (const int width = terminal_width(); std::exchange(width_, width) != width)
      el_resize(editor_);
    if (terminal_mode::resume()) {
      base::print_now("\r");
      el_set(editor_, EL_REFRESH);
    }
    if (console_.has_held()) show_output();
  }
  if (interrupted_) {
    errno = EINTR;
    return -1;
  }
  const std::optional<wchar_t> typed = keyboard_.read();
  // Linux leaves a NUL in place of a Ctrl-D that was typed ahead, while an input was running.
  const LineInfoW* line = el_wline(editor_);
  key = typed == L'\0' && line->lastchar == line->buffer ? L'\x04' : typed.value_or(0);
  return typed ? 1 : 0;
}

void LineEditor::show_output() {
  const int rows = rows_above_cursor();
  base::print_now(!supports_escapes_ ? "\n"
                  : rows == 0        ? "\r\x1b[J"
                                     : fmt::format("\r\x1b[{}A\x1b[J", rows));
  console_.show_held(true);
  el_set(editor_, EL_REFRESH);
}

int LineEditor::rows_above_cursor() const {
  const LineInfoW* line = el_wline(editor_);
  const int width = terminal_width();
  int rows = 0;
  int column = static_cast<int>(prompt_.size());
  for (const wchar_t character : std::wstring_view(line->buffer, line->cursor)) {
    column += character == L'\t' ? kTabWidth - column % kTabWidth : drawn_width(character);
    if (character != L'\n' && column < width) continue;
    ++rows;
    column = character == L'\n' ? 0 : column - width;
  }
  return rows;
}

unsigned char LineEditor::complete() {
  const LineInfoW* line = el_wline(editor_);
  const std::string text = narrowed({line->buffer, line->cursor});
  if (keyboard_.is_pasting() || text.find_first_not_of(" \t") == text.npos) {
    el_insertstr(editor_, "\t");
    return CC_REFRESH;
  }
  const auto [typed, words] = completer_(text);
  if (words.empty()) return CC_REFRESH_BEEP;
  const std::string addition = common_start(words).substr(typed.size());
  if (!addition.empty()) el_winsertstr(editor_, widened(addition).c_str());
  if (!addition.empty() || words.size() == 1) return CC_REFRESH;
  base::print_now("\n" + in_columns(words));
  return CC_REDISPLAY;
}

}  // namespace minigo::tools::repl
