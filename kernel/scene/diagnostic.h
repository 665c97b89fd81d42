#ifndef LINTEL_KERNEL_SCENE_DIAGNOSTIC_H_
#define LINTEL_KERNEL_SCENE_DIAGNOSTIC_H_

#include <string>
#include <vector>

namespace lintel {

// A warning about a scene.
struct Diagnostic {
  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;

  // A stable name for the warning, such as "orphan". docs/scenes.md lists them.
  std::string code;
  // The ids of every node involved.
  std::vector<std::string> nodes;
  // A sentence that names the nodes, and says what is wrong and what to do.
  std::string message;
  // True if it only says what was done, and nothing is wrong.
  bool note = false;
};

using Diagnostics = std::vector<Diagnostic>;

// Returns the warning that a node was disabled when its file was read.
inline Diagnostic DisabledWarning(const std::string& id,
                                  const std::string& code,
                                  const std::string& reason) {
  return {code,
          {id},
          id +
              " is disabled until it is mended and enabled. When its file was "
              "read: " +
              reason};
}

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_DIAGNOSTIC_H_
