#ifndef LINTEL_KERNEL_SCENE_BINDINGS_H_
#define LINTEL_KERNEL_SCENE_BINDINGS_H_

#include <optional>
#include <string>
#include <vector>

#include "kernel/scene/field_path.h"
#include "lintel/v1/edit.pb.h"
#include "lintel/v1/scene.pb.h"

// The rules for a node's bindings. Loading and editing keep each bound field at
// the value of its expression, so systems, the store and viewers see plain
// numbers. An error from a function here names the node, and has the binding's
// path as its field.

namespace lintel {

inline constexpr int kMaxBindings = 4096;

// Spells each path as the .proto files do, so that "roofSegment.pitch" becomes
// and replaces "roof_segment.pitch". Then drops those with no expression.
void NormalizeBindings(v1::Node& node);

// True if the node has bindings, and they are in force. They rest, unchecked,
// while it is disabled by a client or by a fault in its file, but not while one
// of them disables it.
bool FollowsBindings(const v1::Node& node);

// The values that the bindings of one node give.
class BoundValues {
 public:
  // Evaluates the bindings of `node`. Later calls must be given that node or
  // copies of it, and its bindings must not change while this is in use.
  std::optional<v1::EditError> Evaluate(const v1::Node& node,
                                        const v1::Parameters& parameters);

  // True if the node has these values already.
  bool AreIn(const v1::Node& node) const;
  // Refuses an update from `old` to `node` that gives a value of its own to a
  // field whose binding stays the same.
  std::optional<v1::EditError> CheckNotSet(const v1::Node& old,
                                           const v1::Node& node) const;
  // Sets the bound fields. After an error, some of them may have been set.
  std::optional<v1::EditError> WriteTo(v1::Node& node) const;

 private:
  struct Entry {
    // The binding's key in the node.
    const std::string* key;
    FieldPath path;
    FieldPath::Value value;
  };

  std::vector<Entry> entries_;
};

// Sets the node's bound fields, if it follows its bindings.
std::optional<v1::EditError> ApplyBindings(const v1::Parameters& parameters,
                                           v1::Node& node);

// Refuses an update from `old` to `node` whose mask clears a field that stays
// bound.
std::optional<v1::EditError> CheckNotCleared(
    const google::protobuf::FieldMask& mask, const v1::Node& old,
    const v1::Node& node);

// Takes from `patch`, which turns `from` into `to`, the fields that stay bound.
// The patch then applies whatever values the parameters have by that time.
void OmitBoundFields(const v1::Node& from, const v1::Node& to, v1::Node& patch);

// Returns a phrase such as `; wall.end.x is bound to "width"` for each of the
// first few bindings within `field`, or for those of the whole node if it is
// empty. Returns an empty string if there are none.
std::string NoteOnBindings(const v1::Node& node, std::string_view field);

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_BINDINGS_H_
