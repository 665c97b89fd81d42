#include "formats/pascal/centrelines.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "formats/pascal/adapt.h"
#include "kernel/geometry/box_index.h"
#include "systems/common/convert.h"
#include "systems/common/layers.h"
#include "systems/opening/anchor.h"
#include "systems/opening/mount.h"
#include "systems/wall/axis.h"
#include "systems/wall/meeting.h"

namespace lintel::pascal {
namespace {

constexpr double kMeetingDistance = 1e-3;

// Rounds to a nanometre, so that a round number stays round.
double ToNanometre(double length) {
  return std::round(length * 1e9) / 1e9 + 0.0;
}

v1::Point RoundPoint(Vec2 point) {
  return PointOf({ToNanometre(point.x), ToNanometre(point.y)});
}

bool SameLine(const v1::Wall& a, const v1::Wall& b) {
  return ReferenceLineOf(a) == ReferenceLineOf(b);
}

// Returns the x, from the start of `to`, of what is at `x` from the start of
// `from`. The lines are parallel, or concentric.
double CarriedOver(double x, const Centreline& from, const Centreline& to) {
  if (from == to || from.chord() == 0 || to.chord() == 0) return x;
  const Vec2 point = to.ToChordFrame(
      from.ToPlan(from.At(x * from.length() / from.chord()).point));
  return to.curved() ? to.StationNear(point) * to.chord() / to.length()
                     : point.x;
}

// Returns the length along which a child of a wall or a roof segment is
// anchored.
double LengthOfParent(const v1::Node& child, const v1::Node& parent) {
  if (parent.has_wall()) return ReferenceLineOf(parent.wall()).chord();
  const v1::RoofFace face =
      child.has_door() ? child.door().roof_face() : child.window().roof_face();
  return parent.has_roof_segment() && face != v1::ROOF_FACE_UNSPECIFIED
             ? LengthOfRoofWall(parent.roof_segment(), face)
             : 0;
}

void SetX(double x, v1::Node& node) {
  if (std::abs(x - node.transform().position().x()) < 1e-8) return;
  node.mutable_transform()->mutable_position()->set_x(ToNanometre(x));
}

// The walls of one level, as they are before the export.
class LevelWalls {
 public:
  explicit LevelWalls(absl::Span<v1::Node* const> nodes) {
    for (const v1::Node* node : nodes) {
      axes_.push_back(AxisOf(node->wall()));
      if (node->disabled() || axes_.back().line.chord() == 0) continue;
      index_.Insert(axes_.back().Bounds(), axes_.size() - 1);
    }
  }

  // Gives `wall`, which has this index, its centreline.
  void Recentre(size_t index, v1::Wall& wall) const {
    const Centreline& line = axes_[index].line;
    if (line.chord() == 0) return;
    const Vec2 start = EndOf(index, true);
    const Vec2 end = EndOf(index, false);
    if (start == ToVec2(wall.start()) && end == ToVec2(wall.end())) return;
    *wall.mutable_start() = RoundPoint(start);
    *wall.mutable_end() = RoundPoint(end);
    if (!line.curved() && !wall.has_bulge()) return;
    const Vec2 middle = line.ToPlan(line.At(line.length() / 2).point);
    wall.set_bulge(
        ToNanometre(-Cross(Normalized(end - start), middle - start)));
  }

 private:
  // Returns where the centreline crosses that of the thickest wall at one end,
  // or else its own end.
  Vec2 EndOf(size_t index, bool is_start) const {
    const WallAxis& own = axes_[index];
    const WallEnd end = {{"", &own}, is_start};
    Vec2 best = end.centre();
    double thickest = 0;
    const Box near = Box{end.point(), end.point()}.Grown(kMeetingDistance);
    const std::vector<uint32_t> found = index_.Find(near);
    if (std::ranges::all_of(
            found, [&](uint32_t each) { return axes_[each].reference == 0; })) {
      return best;
    }
    for (const uint32_t each : found) {
      const WallAxis& other = axes_[each];
      if (each == index || other.half_thickness <= thickest ||
          !other.Passes(end.point(), kMeetingDistance)) {
        continue;
      }
      const Centreline& line = other.line;
      const auto [point, tangent] =
          line.At(line.StationNear(line.ToChordFrame(end.point())));
      const Vec2 along = Turned(tangent, line.direction());
      const double sine = Cross(end.inward(), along);
      const double across = Cross(line.ToPlan(point) - end.centre(), along);
      const double reach =
          std::min(5 * (own.half_thickness + other.half_thickness),
                   own.line.length() / 2);
      if (std::abs(sine) < 1e-6 || std::abs(across / sine) > reach) continue;
      best = end.centre() + end.inward() * (across / sine);
      thickest = other.half_thickness;
    }
    return best;
  }

  std::vector<WallAxis> axes_;
  BoxIndex index_;
};

// The ids of the nodes that lose each field.
using LostFields = std::map<std::string_view, std::vector<std::string>>;

// The layers stay, for ReportLosses to find unless the node has an imported
// "assembly" that gives them.
template <typename Element>
void SumLayers(Element& element) {
  if (!element.layers().empty()) {
    element.set_thickness(ToNanometre(ThicknessOf(element)));
  }
}

void DropFields(v1::Node& node, LostFields& lost) {
  if (node.has_slab()) SumLayers(*node.mutable_slab());
  if (node.has_wall()) {
    if (ReferenceOffsetOf(node.wall()) != 0) {
      lost["this wall.reference"].push_back(node.id());
    }
    node.mutable_wall()->clear_reference();
    SumLayers(*node.mutable_wall());
  }
  if (AnchorOf(node) > v1::ANCHOR_START) {
    lost["this anchor"].push_back(node.id());
  }
  if (node.has_door()) node.mutable_door()->clear_anchor();
  if (node.has_window()) node.mutable_window()->clear_anchor();
}

// Gives the thickest layer a change of thickness. If it is too thin for that,
// the layers go.
template <typename Element>
void FitLayers(const Element& exported, const Element& edited,
               Element& merged) {
  const double change = edited.thickness() - exported.thickness();
  if (merged.layers().empty() || change == 0) return;
  v1::Layer& thickest = *std::max_element(
      merged.mutable_layers()->begin(), merged.mutable_layers()->end(),
      [](const v1::Layer& a, const v1::Layer& b) {
        return a.thickness() < b.thickness();
      });
  if (thickest.thickness() + change < 1e-3) return merged.clear_layers();
  thickest.set_thickness(ToNanometre(thickest.thickness() + change));
  merged.clear_thickness();
}

// Moves each end of a wall by as much as the file moved it.
void FitLine(const v1::Wall& own, const v1::Wall& exported,
             const v1::Wall& edited, v1::Wall& merged) {
  const auto moved = [&](auto end) {
    const Vec2 shift = ToVec2(end(edited)) - ToVec2(end(exported));
    return shift == Vec2{} ? end(own) : RoundPoint(ToVec2(end(own)) + shift);
  };
  *merged.mutable_start() = moved([](const v1::Wall& w) { return w.start(); });
  *merged.mutable_end() = moved([](const v1::Wall& w) { return w.end(); });
  if (edited.bulge() != exported.bulge() && edited.bulge() != 0) {
    merged.set_bulge(own.bulge() + edited.bulge() - exported.bulge());
  }
}

void TakeLine(const v1::Wall& edited, v1::Wall& merged) {
  *merged.mutable_start() = edited.start();
  *merged.mutable_end() = edited.end();
  merged.set_reference(edited.reference());
  merged.clear_bulge();
  if (edited.has_bulge()) merged.set_bulge(edited.bulge());
}

// True if a child's x in the file is not its x in the session, and the file has
// changed something that it depends on.
bool NeedsOwnX(const Versions& node, const Versions& parent) {
  if (parent.edited == nullptr || parent.merged == nullptr) return false;
  const v1::Wall& edited = parent.edited->wall();
  if (AnchorOf(*node.merged) <= v1::ANCHOR_START &&
      SameLine(edited, parent.merged->wall())) {
    return false;
  }
  return node.exported == nullptr || parent.exported == nullptr ||
         node.exported->parent() != node.edited->parent() ||
         node.exported->transform().SerializeAsString() !=
             node.edited->transform().SerializeAsString() ||
         !SameLine(edited, parent.exported->wall()) ||
         LengthOfParent(*node.edited, *parent.edited) !=
             LengthOfParent(*node.exported, *parent.exported);
}

}  // namespace

void UseCentrelines(google::protobuf::RepeatedPtrField<v1::Node>& nodes,
                    Diagnostics& warnings) {
  absl::flat_hash_map<std::string_view, const v1::Node*> by_id;
  std::map<std::string_view, std::vector<v1::Node*>> levels;
  absl::flat_hash_map<std::string_view, Centreline> old_lines;
  for (v1::Node& node : nodes) {
    by_id[node.id()] = &node;
    if (const auto parent = by_id.find(node.parent());
        parent != by_id.end() && AnchorOf(node) > v1::ANCHOR_START) {
      SetX(node.transform().position().x() +
               PlaceOfAnchor(AnchorOf(node),
                             LengthOfParent(node, *parent->second)),
           node);
    }
    if (!node.has_wall()) continue;
    levels[node.parent()].push_back(&node);
    old_lines.emplace(node.id(), ReferenceLineOf(node.wall()));
  }
  for (const auto& [level, walls] : levels) {
    const LevelWalls before(walls);
    for (size_t i = 0; i < walls.size(); ++i) {
      before.Recentre(i, *walls[i]->mutable_wall());
    }
  }
  LostFields lost;
  for (v1::Node& node : nodes) {
    if (const auto old = old_lines.find(node.parent());
        old != old_lines.end()) {
      SetX(CarriedOver(node.transform().position().x(), old->second,
                       ReferenceLineOf(by_id.at(node.parent())->wall())),
           node);
    }
    DropFields(node, lost);
  }
  for (auto& [what, ids] : lost) {
    if (!ids.empty()) warnings.push_back(NotWritten(std::move(ids), what));
  }
}

std::optional<v1::Node> UseOwnTerms(const Versions& node,
                                    const Versions& parent) {
  if (node.edited == nullptr) return std::nullopt;
  std::optional<v1::Node> result;
  const auto change = [&]() -> v1::Node& {
    return result ? *result : result.emplace(*node.merged);
  };
  if (NeedsOwnX(node, parent)) {
    const double x = CarriedOver(node.edited->transform().position().x(),
                                 ReferenceLineOf(parent.edited->wall()),
                                 ReferenceLineOf(parent.merged->wall()));
    SetX(x - PlaceOfAnchor(AnchorOf(*node.merged),
                           LengthOfParent(*node.merged, *parent.merged)),
         change());
  }
  if (node.own == nullptr || node.exported == nullptr ||
      node.own->kind_case() != node.edited->kind_case()) {
    return result;
  }
  const v1::Wall& exported = node.exported->wall();
  const v1::Wall& edited = node.edited->wall();
  // A later file may give a wall by its face, and with its layers, itself.
  if (edited.has_reference()) {
    TakeLine(edited, *change().mutable_wall());
  } else if (!SameLine(node.own->wall(), exported) &&
             !SameLine(exported, edited)) {
    FitLine(node.own->wall(), exported, edited, *change().mutable_wall());
  }
  if (!node.merged->wall().layers().empty() && edited.layers().empty()) {
    FitLayers(exported, edited, *change().mutable_wall());
  }
  if (!node.merged->slab().layers().empty()) {
    v1::Slab& slab = *change().mutable_slab();
    if (slab.recessed()) slab.clear_layers();
    FitLayers(node.exported->slab(), node.edited->slab(), slab);
  }
  return result;
}

}  // namespace lintel::pascal
