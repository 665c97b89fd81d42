#ifndef LINTEL_CLIENTS_CLI_EDITOR_LINK_H_
#define LINTEL_CLIENTS_CLI_EDITOR_LINK_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lintel::cli {

// True for an http or https address.
bool IsWebAddress(std::string_view input);

// One scene of a running Pascal Editor.
//
// The editor announces only its agents' saves at /api/scenes/ID/events, and not
// a person's, so this also asks for the scene's version at intervals.
class EditorLink {
 public:
  // `address` is that of the scene's page, "/scene/ID", or of its data,
  // "/api/scenes/ID". `token` is the editor's, or empty if it needs none.
  static absl::StatusOr<std::unique_ptr<EditorLink>> Open(
      const std::string& address, const std::string& token);
  virtual ~EditorLink() = default;

  // Returns the scene's file, or nothing if it has not been saved since the
  // last call that returned it. An error that may pass, such as a refused
  // connection or too many requests, is UNAVAILABLE.
  virtual absl::StatusOr<std::optional<std::string>> FetchIfSaved() = 0;

  // Returns when the editor announces a save, or when it is time to ask again.
  // It reconnects to the announcements as needed.
  virtual void AwaitNews() = 0;
};

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_EDITOR_LINK_H_
