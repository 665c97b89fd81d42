#ifndef LINTEL_SERVER_PROCESS_LOG_H_
#define LINTEL_SERVER_PROCESS_LOG_H_

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/base/log_severity.h"

namespace lintel::server {

// One key of a log line, and its value as JSON.
struct LogField {
  LogField(std::string_view name, std::string_view text);
  template <std::integral Number>
  LogField(std::string_view name, Number number)
      : key(name), json(std::to_string(number)) {}

  std::string_view key;
  std::string json;
};

// Each writes one JSON object, on one line, to standard error. `event` is a
// stable name such as "session-created". Thread-safe.
void LogInfo(std::string_view event,
             std::initializer_list<LogField> fields = {});
void LogWarning(std::string_view event,
                std::initializer_list<LogField> fields = {});
void LogError(std::string_view event,
              std::initializer_list<LogField> fields = {});

// Logs events of severity `least` and above. Nothing is logged before this
// call.
void StartLogging(absl::LogSeverity least);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_PROCESS_LOG_H_
