#ifndef LINTEL_CLIENTS_CLI_IO_H_
#define LINTEL_CLIENTS_CLI_IO_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "formats/sink.h"
#include "google/protobuf/message.h"
#include "lintel/v1/edit.pb.h"

// Reads and writes files, and prints to the terminal. Every error about a file
// includes its path.

namespace lintel::cli {

// Returns the bytes of a file. The path "-" means standard input.
absl::StatusOr<std::string> ReadFile(const std::string& path);

// Calls `visit` with each line of a UTF-8 file as soon as that line arrives,
// and stops at the first error. The path "-" means standard input.
absl::Status ReadLines(const std::string& path,
                       absl::FunctionRef<absl::Status(std::string_view)> visit);

// Writes a temporary file and renames it to `path`, so that the file at `path`
// is always either complete or as it was before.
absl::Status WriteFile(const std::string& path, std::string_view content);
// Does the same with the bytes that `write` appends to its sink. If `write`
// fails, the file is left as it was.
absl::Status WriteFile(const std::string& path,
                       absl::FunctionRef<absl::Status(Sink&)> write);

// Returns `status` with "PATH: " before its message if it is INVALID_ARGUMENT,
// which means that the file's content is at fault. Others are left unchanged.
absl::Status InFile(std::string_view path, const absl::Status& status);

// Writes one line to standard output, and flushes it.
void Print(std::string_view line);

// Returns `text` with its control characters escaped, as in "\x0a", so that
// text from a scene cannot start a new line or send commands to the terminal.
std::string Printable(std::string_view text);

// Writes "KIND: TEXT" to standard error, with the text made printable.
void Report(std::string_view kind, std::string_view text);
// Reports each of a list of v1::Diagnostic as a warning or a note.
template <typename List>
void ReportWarnings(const List& warnings) {
  for (const auto& each : warnings) {
    Report(each.note() ? "note" : "warning", each.message());
  }
}

// Returns a refusal as a sentence, such as "w1: wall.height must be above 0".
std::string WhyRefused(const v1::EditError& error);

// Returns `message` as Protobuf JSON, on one line.
std::string ToJson(const google::protobuf::Message& message);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_IO_H_
