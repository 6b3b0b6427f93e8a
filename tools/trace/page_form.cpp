// The trace as a page: the viewer in page/, with the history inside it as JSON.
// page/trace.js reads what this writes.
#include <unordered_map>

#include "tools/trace/collector_phases.h"
#include "tools/trace/forms.h"

namespace minigo::tools::trace {

// The viewer, on each side of its data. embed_page.cmake defines them.
extern const std::string_view kPageStart, kPageEnd;

namespace {

#define MINIGO_AS_PLACE_NAME(name) #name,
constexpr std::string_view kPlaceNames[] = {MINIGO_PLACES(MINIGO_AS_PLACE_NAME)};
#undef MINIGO_AS_PLACE_NAME

template <typename Elements, typename Write>
void write_array(Output& out, std::string_view key, const Elements& elements, const Write& write) {
  out << ",\n\"" << key << "\":[";
  bool is_first = true;
  for (const auto& element : elements) {
    if (!is_first) out << ',';
    is_first = false;
    write(element);
  }
  out << ']';
}

template <typename Elements>
void write_strings(Output& out, std::string_view key, const Elements& elements) {
  write_array(out, key, elements, [&](std::string_view text) { out << json_string(text); });
}

// Gives each distinct text a number.
class Table {
 public:
  size_t number_of(std::string_view text) {
    const auto [place, is_new] = numbers_.try_emplace(text, texts_.size());
    if (is_new) texts_.push_back(text);
    return place->second;
  }
  const std::vector<std::string_view>& texts() const { return texts_; }

 private:
  std::unordered_map<std::string_view, size_t> numbers_;
  std::vector<std::string_view> texts_;
};

void write_events(const History& history, Output& out) {
  int64_t time = 0;
  write_array(out, "events", history.events, [&](const Event& event) {
    out << event.time - time << ',' << static_cast<int>(event.kind) << ','
        << static_cast<int>(event.sentence) << ',' << static_cast<int>(event.place) << ','
        << event.p << ',' << event.m << ',' << event.g << ',' << event.other << ',' << event.object
        << ',' << event.site << ',' << event.value << ',' << event.payload << ',' << event.taken;
    time = event.time;
  });
  write_strings(out, "payloads", history.payloads);
}

void write_names(const History& history, Output& out) {
  write_array(out, "sites", history.sites, [&](const Site& site) {
    out << R"({"file":)" << json_string(site.file) << R"(,"line":)" << site.line << R"(,"label":)"
        << json_string(site.label) << '}';
  });
  const auto write_is_own = [&](const auto& named) { out << (named.is_own ? '1' : '0'); };
  write_array(out, "objects", history.objects,
              [&](const ObjectName& object) { out << json_string(object.name); });
  write_array(out, "isOwnObject", history.objects, write_is_own);
  write_array(out, "ids", history.goroutines, [&](const GoroutineName& g) { out << g.id; });
  write_array(out, "isOwn", history.goroutines, write_is_own);
  Table functions;
  write_array(out, "functionOf", history.goroutines,
              [&](const GoroutineName& g) { out << functions.number_of(g.function); });
  write_strings(out, "functions", functions.texts());
}

void write_vocabulary(Output& out) {
  std::vector<std::string_view> kinds(kEventKinds);
  for (size_t kind = 0; kind < kEventKinds; ++kind)
    kinds[kind] = name(static_cast<EventKind>(kind));
  write_strings(out, "kinds", kinds);
  write_strings(out, "places", kPlaceNames);
  write_strings(out, "sentences", kSentences);
  write_strings(out, "waitReasons", kWaitReasons);
  write_strings(out, "phases", kPhaseNames);
  write_strings(out, "markRoles", kMarkRoleNames);
  out << R"(,"tickSource":)" << static_cast<int>(runtime::Source::GlobalTick);
}

}  // namespace

void write_page(const History& history, const Subject& subject, Output& out) {
  out << kPageStart << R"({"version":)" << kFormatVersion << R"(,"title":)"
      << json_string(subject.title) << R"(,"ending":)" << ending_json(history.ending)
      << R"(,"dropped":)" << json_string(history.dropped) << R"(,"isSeeded":)"
      << (history.is_seeded ? "true" : "false");
  write_vocabulary(out);
  write_array(out, "files", subject.files, [&](const SourceFile& file) {
    out << R"({"name":)" << json_string(file.name) << R"(,"text":)" << json_string(file.text)
        << '}';
  });
  write_names(history, out);
  write_events(history, out);
  out << '}' << kPageEnd;
}

}  // namespace minigo::tools::trace
