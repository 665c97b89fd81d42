#ifndef LINTEL_FORMATS_PASCAL_DORMER_WINDOWS_H_
#define LINTEL_FORMATS_PASCAL_DORMER_WINDOWS_H_

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "formats/pascal/fields.h"
#include "formats/pascal/objects.h"
#include "lintel/v1/scene.pb.h"

// In the Pascal Editor a dormer's window is no node, but a set of the dormer's
// fields. It is drawn at each of the dormer's two ends, +Z and -Z, where its
// centre is above the roof. In Lintel each such window is a child of the
// dormer.

namespace lintel::pascal {

// The window that a dormer's fields describe. Lengths are in the file's unit.
struct DormerWindow {
  // The window's message, and its centre in the editor's frame of the dormer.
  v1::Node node;
  // The ids of the nodes at the +Z and the -Z end. An empty one means that
  // there is no window at that end.
  std::array<std::string, 2> ids;
};

// Reads the window fields of `dormer`, whose own fields have been read.
DormerWindow ReadDormerWindow(Fields& fields, const v1::Node& dormer);

// Returns the height of the walls below the editor's origin of a dormer. It is
// the imported one, unless that is less than `least`.
double SkirtOf(const Object& json, double least);

// Writes the window fields of a dormer whose "wallSkirtHeight" is `skirt`.
// `centre` is in the editor's frame of the dormer.
void WriteDormerWindow(const v1::Window& window, Vec2 centre, double skirt,
                       Object& json);

// Records in the dormer's "metadata" the id of the window at one end, which is
// 0 for +Z and 1 for -Z. With no `id`, or the one that a reader would choose,
// the record is removed.
void WriteWindowId(std::string_view dormer, int end,
                   std::optional<std::string_view> id, Object& json);

// Removes the noise that converting a number and back leaves in it.
double Tidied(double number);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_DORMER_WINDOWS_H_
