#include "formats/pascal/later_walls.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "systems/common/layers.h"

namespace lintel::pascal {
namespace {

using v1::Wall;
using Maybe = simdjson::simdjson_result<Json>;

// A layer's label and its thickness.
using Course = std::pair<std::string_view, double>;

// Reads {"layers": [...]}. A layer with no material is known by its role.
std::vector<Course> ListedCourses(simdjson::dom::array layers) {
  std::vector<Course> courses;
  for (const Json layer : layers) {
    const std::string_view label = TextOf(layer["material"]);
    courses.emplace_back(label.empty() ? TextOf(layer["role"]) : label,
                         NumberOf(layer["thickness"]).value_or(0));
  }
  return courses;
}

// Reads {"exterior", "sheathing", "framing", "interior"}, from the outside in.
// With nothing outside its framing, a wall is lined on both sides.
std::vector<Course> NamedCourses(const Maybe& assembly, double brick) {
  const auto course = [&](const char* key, const char* label,
                          const char* size) {
    const std::string_view name = TextOf(assembly[key][label]);
    return Course(
        name, name == "none" ? 0 : NumberOf(assembly[key][size]).value_or(0));
  };
  Course outside = course("exterior", "finish", "thickness");
  const Course sheathing = course("sheathing", "material", "thickness");
  const Course lining = course("interior", "finish", "thickness");
  if (outside.second <= 0 && sheathing.second <= 0) outside = lining;
  const double air =
      outside.first == "brick" ? std::max(outside.second - brick, 0.0) : 0;
  outside.second -= air;
  return {outside,
          {"air", air},
          sheathing,
          course("framing", "kind", "depth"),
          lining};
}

// As in the editor, layers that do not add up to "thickness" are ignored. The
// assembly stays among the imported fields.
void ReadAssembly(const Fields& fields, Wall& wall) {
  constexpr double kBrick = 0.092075;
  const Maybe assembly = fields["assembly"];
  if (!assembly.is_object() || !wall.layers().empty()) return;
  simdjson::dom::array listed;
  const bool is_list = assembly["layers"].get(listed) == simdjson::SUCCESS;
  std::vector<Course> courses =
      is_list ? ListedCourses(listed)
              : NamedCourses(assembly, fields.Metres(kBrick));
  const bool from_outside = !is_list || TextOf(assembly["face"]) == "exterior";
  const bool from_back = from_outside && wall.has_back() &&
                         wall.back() == Wall::SIDE_EXTERIOR &&
                         wall.front() != Wall::SIDE_EXTERIOR;
  if (!from_back) std::ranges::reverse(courses);
  Layers layers;
  for (const auto& [label, thickness] : courses) {
    if (thickness < fields.Metres(1e-4)) continue;
    layers.Add()->set_thickness(thickness);
    layers.rbegin()->set_material(label);
  }
  if (layers.empty() || layers.size() > std::ssize(kLayerSlots) ||
      (wall.has_thickness() &&
       std::abs(SumOf(layers) - wall.thickness()) > fields.Metres(5e-4))) {
    return;
  }
  wall.set_thickness(SumOf(layers));
  *wall.mutable_layers() = std::move(layers);
}

// What a face's slots end in, in the editor's later files, and begin with in
// Lintel: "aCrown" may become "crownInterior".
constexpr std::pair<std::string_view, std::string_view> kFaceSlots[] = {
    {"", ""},
    {"Skirting", "skirting"},
    {"Crown", "crown"},
    {"ChairRail", "chairRail"}};

// True if anything is said of face "a" that is not said of face "b".
bool FacesDiffer(const Fields& fields, const v1::Node& node) {
  const auto paint = [&](char face, std::string_view suffix) {
    const auto found = node.slots().find(face + std::string(suffix));
    return found != node.slots().end() ? found->second : "";
  };
  return std::ranges::any_of(kFaceSlots, [&](const auto& slot) {
    return paint('a', slot.first) != paint('b', slot.first) ||
           TextOf(fields[slot.second]["sides"]).size() == 1;
  });
}

void RenameSlots(char face, Wall::Side side, v1::Node& node) {
  const bool inside = side == Wall::SIDE_INTERIOR;
  for (const auto& [suffix, trim] : kFaceSlots) {
    const auto found = node.mutable_slots()->find(face + std::string(suffix));
    if (found == node.mutable_slots()->end()) continue;
    std::string material = std::move(found->second);
    node.mutable_slots()->erase(found);
    const std::string_view whole = inside ? "interior" : "exterior";
    (*node.mutable_slots())[trim.empty()
                                ? std::string(whole)
                                : absl::StrCat(
                                      trim, inside ? "Interior" : "Exterior")] =
        std::move(material);
  }
}

// Lintel paints a face by its side, so faces that differ get different sides.
// The front becomes the exterior, which is where the editor then starts layers.
void ReadFaces(const Fields& fields, v1::Node& node) {
  Wall& wall = *node.mutable_wall();
  if (wall.front() == wall.back() && FacesDiffer(fields, node)) {
    wall.set_front(Wall::SIDE_EXTERIOR);
    wall.set_back(Wall::SIDE_INTERIOR);
  }
  if (!node.slots().empty()) {
    RenameSlots('a', wall.front(), node);
    RenameSlots('b', wall.back(), node);
  }
  const auto read_side = [&](std::string_view key, v1::WallTrim& trim) {
    const std::string_view face = TextOf(fields[key]["sides"]);
    if (face.size() == 1) {
      trim.set_side(face == "a" ? wall.front() : wall.back());
    }
  };
  if (wall.has_skirting()) read_side("skirting", *wall.mutable_skirting());
  if (wall.has_crown()) read_side("crown", *wall.mutable_crown());
  if (wall.has_chair_rail()) read_side("chairRail", *wall.mutable_chair_rail());
}

}  // namespace

void ReadLaterWall(Fields& fields, v1::Node& node) {
  // The word names the side that the body is on, so the line is the other face.
  if (const std::optional<int> side =
          fields.Choice("justification", {"a", "b"})) {
    node.mutable_wall()->set_reference(*side == 0 ? Wall::REFERENCE_BACK
                                                  : Wall::REFERENCE_FRONT);
  }
  ReadAssembly(fields, *node.mutable_wall());
  ReadFaces(fields, node);
}

}  // namespace lintel::pascal
