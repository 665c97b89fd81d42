#include "clients/cli/io.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "formats/json/text.h"
#include "google/protobuf/json/json.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

absl::Status SystemError(std::string_view action, std::string_view path,
                         int error) {
  return {
      absl::ErrnoToStatusCode(error),
      absl::StrCat("cannot ", action, " ", path, ": ", std::strerror(error))};
}

// Writes to a file that must not exist yet. After an error it writes no more,
// and Close returns that error.
class NewFile final : public Sink {
 public:
  explicit NewFile(const std::string& path)
      : file_(std::fopen(path.c_str(), "wbx")),
        error_(file_ == nullptr ? errno : 0) {
    if (file_ != nullptr) std::setvbuf(file_, buffer_, _IOFBF, sizeof buffer_);
  }

  void Append(std::string_view bytes) override {
    if (error_ == 0 &&
        std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
      error_ = errno;
    }
  }

  // Closes the file, and returns the errno of a failure, or 0. Call it once.
  int Close() {
    if (file_ != nullptr && std::fclose(file_) != 0) error_ = errno;
    return error_;
  }

 private:
  std::FILE* const file_;
  int error_;
  char buffer_[1 << 18];
};

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) return SystemError("read", path, errno);
  std::string content;
  if (struct stat facts; fstat(fileno(file), &facts) == 0) {
    // simdjson copies its input unless the string has spare capacity after it.
    content.reserve(facts.st_size + 128);
  }
  char block[1 << 16];
  while (!std::feof(file) && !std::ferror(file)) {
    content.append(block, std::fread(block, 1, sizeof block, file));
  }
  const int error = std::ferror(file) ? errno : 0;
  if (file != stdin) std::fclose(file);
  if (error != 0) return SystemError("read", path, error);
  return content;
}

absl::Status ReadLines(
    const std::string& path,
    absl::FunctionRef<absl::Status(std::string_view)> visit) {
  std::ifstream file;
  if (path != "-") file.open(path);
  std::istream& input = path == "-" ? std::cin : file;
  for (std::string line; std::getline(input, line);) {
    RETURN_IF_ERROR(visit(WithoutByteOrderMark(line)));
  }
  return input.eof() ? absl::OkStatus() : SystemError("read", path, errno);
}

absl::Status WriteFile(const std::string& path, std::string_view content) {
  return WriteFile(path, [&](Sink& file) {
    file.Append(content);
    return absl::OkStatus();
  });
}

absl::Status WriteFile(const std::string& path,
                       absl::FunctionRef<absl::Status(Sink&)> write) {
  const std::string draft = absl::StrCat(path, ".", getpid(), ".part");
  std::remove(draft.c_str());
  NewFile file(draft);
  absl::Status status = write(file);
  int error = file.Close();
  if (status.ok() && error == 0 &&
      std::rename(draft.c_str(), path.c_str()) != 0) {
    error = errno;
  }
  if (error != 0) status.Update(SystemError("write", path, error));
  if (!status.ok()) std::remove(draft.c_str());
  return status;
}

absl::Status InFile(std::string_view path, const absl::Status& status) {
  if (!absl::IsInvalidArgument(status)) return status;
  return absl::InvalidArgumentError(absl::StrCat(path, ": ", status.message()));
}

void Print(std::string_view line) { std::cout << line << '\n' << std::flush; }

std::string Printable(std::string_view text) {
  std::string line;
  for (const char c : text) {
    if (absl::ascii_iscntrl(c)) {
      absl::StrAppend(&line, "\\x", absl::Hex(c, absl::kZeroPad2));
    } else {
      line += c;
    }
  }
  return line;
}

void Report(std::string_view kind, std::string_view text) {
  std::cerr << absl::StrCat(kind, ": ", Printable(text), "\n");
}

std::string WhyRefused(const v1::EditError& error) {
  return absl::StrCat(error.node(), error.node().empty() ? "" : ": ",
                      error.field(), error.field().empty() ? "" : " ",
                      error.reason());
}

std::string ToJson(const google::protobuf::Message& message) {
  std::string json;
  // Only an out-of-range Timestamp or the like can fail to print, and such
  // fields are set by the server, never by users.
  CHECK_OK(google::protobuf::json::MessageToJsonString(message, &json));
  return json;
}

}  // namespace lintel::cli
