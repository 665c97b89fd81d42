#include "analysis/drawing/spaces.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "analysis/rooms.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"
#include "systems/common/convert.h"

namespace lintel::drawing {
namespace {

struct Space {
  std::string_view id;
  std::string name;
  Shape shape;
  double area;
  Vec2 centre;
  std::string_view mark;
};

std::vector<Space> ZonesAmong(const Model& model,
                              absl::Span<const PlacedNode* const> nodes) {
  std::vector<Space> zones;
  for (const PlacedNode* placed : nodes) {
    const v1::Node& node = placed->node->look();
    const auto area_of = placed->node->traits->named_area;
    if (area_of == nullptr || node.name().empty()) continue;
    const Shape shape = {
        Placed(placed->in_level, area_of(model.ViewOf(*placed->node)))};
    zones.push_back({placed->id(), node.name(), shape,
                     std::abs(SignedArea(shape.outline)),
                     InnermostPoint(shape)});
  }
  return zones;
}

bool IsPartOf(const Space& part, const Space& whole) {
  return part.area < whole.area && Covers(whole.shape, part.centre, 0);
}

// Breaks `name` at its spaces into lines that are at most `width` on paper. A
// name that needs over four lines, or has a very long word, is shortened.
std::vector<Text> Wrapped(std::string_view name, double size, double width) {
  constexpr size_t kMostLines = 4;
  std::vector<Text> lines;
  for (const std::string_view word :
       absl::StrSplit(name, ' ', absl::SkipEmpty())) {
    if (!lines.empty()) {
      Text longer = lines.back();
      absl::StrAppend(&longer.text, " ", word);
      if (longer.Width() <= width || lines.size() == kMostLines) {
        lines.back() = std::move(longer);
        continue;
      }
    }
    lines.push_back({.text = std::string(word), .size = size, .bold = true});
  }
  for (Text& line : lines) line.FitWithin(std::max(width, 9 * size));
  return lines;
}

class Labeller {
 public:
  Labeller(const Notation& notation, Vec2 axis, Labels& labels,
           Drawing& drawing)
      : notation_(notation), axis_(axis), labels_(labels), drawing_(drawing) {}

  // A label shrinks until it fits within its space, and then loses its figures.
  // As a last resort its name spills over the space's edge.
  void Label(std::string_view role, const Space& space) {
    const std::string area = notation_.Amount(space.area, 2);
    const std::vector<std::string> figures = {
        space.mark.empty() ? area : absl::StrCat(space.mark, " · ", area),
        SizeOf(space)};
    for (const auto [size, count] : {std::pair(3.0, 2),
                                     {2.4, 2},
                                     {1.9, 2},
                                     {1.5, 2},
                                     {1.5, 1},
                                     {1.5, 0}}) {
      if (Try(role, space, size, absl::MakeSpan(figures).first(count), true)) {
        return;
      }
    }
    if (!Try(role, space, 1.5, {}, /*within=*/false)) ++drawing_.crowded_out;
  }

 private:
  // A space that is no rectangle has its greatest size.
  std::string SizeOf(const Space& space) const {
    Box box;
    for (const Vec2 point : space.shape.outline) {
      box.Add(Unturned(point, axis_));
    }
    const auto [width, depth] = box.size();
    const bool is_rectangle =
        std::abs(SignedArea(space.shape.outline)) > 0.999 * width * depth;
    return absl::StrCat(notation_.Figure(width), " × ", notation_.Figure(depth),
                        is_rectangle ? "" : " max.");
  }

  bool Try(std::string_view role, const Space& space, double size,
           absl::Span<const std::string> figures, bool within) {
    const Vec2 room = BoundsOf(space.shape.outline).size();
    std::vector<Text> lines =
        Wrapped(space.name, size, 0.8 * room.x / drawing_.Paper(1));
    for (const std::string& figure : figures) {
      lines.push_back({.text = figure, .size = std::max(0.75 * size, 1.4)});
    }
    if (lines.empty()) return false;
    Vec2 block;
    for (Text& line : lines) {
      block = {std::max(block.x, drawing_.Paper(line.Width())),
               block.y + drawing_.Paper(1.25 * line.size)};
      line.at =
          space.centre + Vec2{0, block.y - drawing_.Paper(0.3 * line.size)};
    }
    for (Text& line : lines) line.at.y -= block.y / 2;
    std::vector<Vec2> shifts = Labels::Around(room / 12, 5);
    std::erase_if(shifts, [&](Vec2 shift) {
      const Vec2 centre = space.centre + shift;
      return !Holds(space.shape, Rectangle(centre, within ? block : Vec2()));
    });
    if (!labels_.Place(absl::MakeSpan(lines), shifts)) return false;
    drawing_.Add(role, space.id).marks.assign(lines.begin(), lines.end());
    return true;
  }

  static bool Holds(const Shape& shape, RingView corners) {
    return std::ranges::all_of(
        corners, [&](Vec2 corner) { return Covers(shape, corner, 0); });
  }

  const Notation& notation_;
  const Vec2 axis_;
  Labels& labels_;
  Drawing& drawing_;
};

// A zone that surrounds other spaces, such as a garden, has its label outside
// them.
Space FreePartOf(Space zone, absl::Span<const Space> spaces) {
  std::vector<Ring> holes;
  for (const Space& other : spaces) {
    // A zone that traces the walls of a room does not surround it.
    if (IsPartOf(other, zone) && other.area < zone.area / 2) {
      holes.push_back(other.shape.outline);
    }
  }
  zone.shape.holes = std::move(holes);
  zone.centre = InnermostPoint(zone.shape);
  return zone;
}

}  // namespace

void LabelSpaces(const Source& source, const ModelNode& level,
                 absl::Span<const PlacedNode* const> nodes, Vec2 axis,
                 Labels& labels, Drawing& drawing) {
  Labeller labeller(source.notation, axis, labels, drawing);
  const std::vector<Space> zones = ZonesAmong(source.model, nodes);
  std::vector<Space> spaces;
  // A room that has several zones goes by their names, and shows only its
  // figures.
  std::vector<Space> open_plans;
  absl::flat_hash_set<std::string_view> shown;
  for (const v1::Node* node : RoomsOn(source.model, level)) {
    if (Work::Halted()) return;
    const v1::Room& room = node->room();
    const std::string_view mark = source.MarkOf(node->id());
    const Space& space = spaces.emplace_back(
        node->id(), node->name().empty() ? "Room" : node->name(),
        ToShape(room.outline(), room.holes()), room.area(),
        ToVec2(room.centre()), mark);
    drawing.symbols.push_back({"room_outline",
                               std::string(space.id),
                               {Path::Of(space.shape, {.width = 0.1})},
                               /*printed=*/false});
    const auto is_part = [&](const Space& zone) {
      return IsPartOf(zone, space);
    };
    if (std::ranges::count_if(zones, is_part) > 1) {
      open_plans.emplace_back(space).name.clear();
      continue;
    }
    for (const Space& zone : zones) {
      if (zone.name == node->name() && (Covers(zone.shape, space.centre, 0) ||
                                        Covers(space.shape, zone.centre, 0))) {
        shown.insert(zone.id);
      }
    }
    labeller.Label("room", space);
  }
  spaces.insert(spaces.end(), zones.begin(), zones.end());
  for (const Space& zone : zones) {
    if (shown.contains(zone.id) || Work::Halted()) continue;
    drawing.Add("zone", zone.id)
        .marks.emplace_back(
            Path::Of(zone.shape, {.width = 0.08, .dashed = true}));
    labeller.Label("zone", FreePartOf(zone, spaces));
  }
  for (const Space& space : open_plans) labeller.Label("room", space);
}

}  // namespace lintel::drawing
