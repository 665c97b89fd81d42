#include "server/process/log.h"

#include <atomic>
#include <cstdio>

#include "absl/base/no_destructor.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#include "absl/strings/ascii.h"
#include "absl/time/clock.h"
#include "formats/json/writer.h"

namespace lintel::server {
namespace {

std::atomic<absl::LogSeverity> least_logged = absl::LogSeverity::kFatal;

void Log(absl::LogSeverity severity, std::string_view event,
         std::initializer_list<LogField> fields) {
  if (severity < least_logged) return;
  JsonWriter json;
  json.Open('{')
      .Field("time", absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(),
                                      absl::UTCTimeZone()))
      .Field("level", absl::AsciiStrToLower(absl::LogSeverityName(severity)))
      .Field("event", event);
  for (const LogField& field : fields) json.Key(field.key).Raw(field.json);
  const std::string line = json.Close('}').text() + '\n';
  std::fwrite(line.data(), 1, line.size(), stderr);
}

// gRPC reports through Abseil what it cannot return, such as a certificate that
// failed to reload.
class LibraryErrors final : public absl::LogSink {
 public:
  LibraryErrors() { absl::AddLogSink(this); }

  void Send(const absl::LogEntry& entry) override {
    if (entry.log_severity() < absl::LogSeverity::kError) return;
    LogError("library-error", {{"reason", entry.text_message()}});
  }
};

}  // namespace

LogField::LogField(std::string_view name, std::string_view text)
    : key(name), json(JsonWriter().Value(text).text()) {}

void LogInfo(std::string_view event, std::initializer_list<LogField> fields) {
  Log(absl::LogSeverity::kInfo, event, fields);
}

void LogWarning(std::string_view event,
                std::initializer_list<LogField> fields) {
  Log(absl::LogSeverity::kWarning, event, fields);
}

void LogError(std::string_view event, std::initializer_list<LogField> fields) {
  Log(absl::LogSeverity::kError, event, fields);
}

void StartLogging(absl::LogSeverity least) {
  static const absl::NoDestructor<LibraryErrors> sink;
  least_logged = least;
}

}  // namespace lintel::server
