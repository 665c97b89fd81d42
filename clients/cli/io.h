#ifndef LINTEL_CLIENTS_CLI_IO_H_
#define LINTEL_CLIENTS_CLI_IO_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "formats/sink.h"
#include "google/protobuf/message.h"
#include "lintel/v1/service.pb.h"

// Files and the terminal. Every error names its file.

namespace lintel::cli {

// "-" is standard input.
absl::StatusOr<std::string> ReadFile(const std::string& path);

// The file is replaced in one step, so it is always complete or as it was.
absl::Status WriteFile(const std::string& path, std::string_view content);
// The same with the bytes that `write` gives, unless that fails.
absl::Status WriteFile(const std::string& path,
                       absl::FunctionRef<absl::Status(Sink&)> write);

// Puts the file's name before the message of an error that its content caused.
absl::Status InFile(std::string_view path, const absl::Status& status);

// Writes one line to standard output, and flushes it.
void Print(std::string_view line);

// With its control characters escaped, so that text from a scene cannot begin a
// line or drive the terminal.
std::string Printable(std::string_view text);
// As it is if it is UTF-8, which a file's name need not be; otherwise escaped.
std::string AsUtf8(std::string_view text);

// Writes "KIND: TEXT" to standard error, with the text made printable.
void Report(std::string_view kind, std::string_view text);
void ReportWarnings(const v1::Session& session);

// Protobuf JSON on one line.
std::string ToJson(const google::protobuf::Message& message);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_IO_H_
