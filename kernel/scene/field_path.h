#ifndef LINTEL_KERNEL_SCENE_FIELD_PATH_H_
#define LINTEL_KERNEL_SCENE_FIELD_PATH_H_

#include <array>
#include <optional>
#include <string_view>
#include <variant>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "kernel/geometry/transform.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// Names a field of a node that can be bound: a double, an int32 or a bool, at
// any depth, such as "slab.outline.points[2].x". A path that ends in one of
// kAngles, such as "transform.rotation.yaw", stands for that whole rotation.
//
// The message of each failure is a phrase that can follow the path.
class FieldPath {
 public:
  // A number, which is 0 or 1 for a flag; or a rotation.
  using Value = std::variant<double, Quaternion>;

  // The angles about Y, X and Z.
  static constexpr std::array<std::string_view, 3> kAngles = {"yaw", "pitch",
                                                              "roll"};

  // Reads a path whose names are spelt as in the .proto files. Each field has
  // only one valid path.
  static absl::StatusOr<FieldPath> Parse(std::string_view text);

  bool is_rotation() const { return steps_.back().field->message_type(); }
  // True if the field is converted when a file is read in other units.
  bool IsLength() const;

  // Returns what the field would hold for `number`: the nearest integer for an
  // int32, and 0 or 1 for a flag.
  double Fit(double number) const;

  // Returns the field's value, or nothing if the node does not set it.
  std::optional<Value> Get(const v1::Node& node) const;
  // Sets the field, and adds the messages that hold it. `value` must be of the
  // field's sort, and within kLargestNumber. Fails if the node's list is too
  // short, or if the field excludes one that is set, as another kind does.
  absl::Status Set(const Value& value, v1::Node& node) const;
  // Clears the field if it is set, unless it is an entry of a list of numbers.
  void Clear(v1::Node& node) const;

 private:
  struct Step {
    const google::protobuf::FieldDescriptor* field;
    // The position in the list, if the field is one.
    int index = 0;
  };

  static absl::StatusOr<Step> ParseStep(
      std::string_view text, const google::protobuf::Descriptor& owner);
  static absl::Status CheckRoomFor(const Step& step,
                                   const google::protobuf::Message& owner);
  // Returns the message that holds the last field, which is added if need be.
  absl::StatusOr<google::protobuf::Message*> MutableOwner(v1::Node& node) const;

  absl::InlinedVector<Step, 4> steps_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_FIELD_PATH_H_
