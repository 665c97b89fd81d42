#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "systems/common/convert.h"
#include "systems/common/layers.h"
#include "systems/opening/anchor.h"
#include "systems/wall/axis.h"
#include "systems/wall/edits/bound_walls.h"
#include "systems/wall/edits/plan.h"
#include "systems/wall/edits/roof_edges.h"

namespace lintel::plan {
namespace {

// True if the node follows its wall's arc. Any other child stands in the
// chord's frame.
bool IsMounted(const v1::Node& node) {
  return node.has_door() || node.has_window() || node.has_item();
}

// Returns the child's position in plan, with x from the start of its wall.
Vec2 PlaceIn(const v1::Node& child, const Wall& wall) {
  return InPlan(ToVec3(child.transform().position())) +
         Vec2{PlaceOfAnchor(AnchorOf(child), wall.line.chord()), 0};
}

// Returns the child's station on its wall's reference line.
double StationOf(const v1::Node& child, const Wall& wall) {
  const Centreline& line = wall.line;
  const Vec2 place = PlaceIn(child, wall);
  if (!line.curved()) return line.StationNear(place);
  return IsMounted(child) ? place.x * line.length() / line.chord()
                          : StationNear(line, wall.centre.ToPlan(place));
}

// Returns the anchor at the same end of a wall that runs the other way.
v1::Anchor Opposite(v1::Anchor anchor) {
  if (anchor == v1::ANCHOR_START) return v1::ANCHOR_END;
  return anchor == v1::ANCHOR_END ? v1::ANCHOR_START : anchor;
}

// Returns the width of a door, a window or an item that stands for one. Returns
// zero for any other node, and for a disabled one.
double HoleWidthOf(const v1::Node& node) {
  const v1::Item& item = node.item();
  const bool cuts = item.mount() == v1::Item::MOUNT_IN_WALL &&
                    (item.asset().category() == "door" ||
                     item.asset().category() == "window");
  const double width = node.has_door()     ? node.door().width()
                       : node.has_window() ? node.window().width()
                       : cuts              ? item.size().x() * item.scale().x()
                                           : 0;
  return node.disabled() ? 0 : std::abs(width * node.transform().scale().x());
}

// Returns the update that keeps a child in place when its wall changes from
// `from` to `to`.
v1::Edit EditToKeepInPlace(const v1::Node& child, const Wall& from,
                           const Wall& to) {
  Transform pose = ToTransform(&child.transform());
  v1::Edit edit = UpdateOf(child.id());
  v1::Node& patch = *edit.mutable_update()->mutable_node();
  const v1::Item::Mount mount = child.item().mount();
  const bool on_face =
      mount == v1::Item::MOUNT_WALL_FRONT || mount == v1::Item::MOUNT_WALL_BACK;
  Vec2 place = to.centre.ToChordFrame(from.centre.ToPlan(PlaceIn(child, from)));
  Vec2 turn = Unturned(from.line.direction(), to.line.direction());
  if (IsMounted(child) && from.line.curved()) {
    const double station = StationOf(child, from);
    const double there = StationNear(to.line, PointAt(from.line, station));
    turn = {Dot(TangentAt(from.line, station), TangentAt(to.line, there)) < 0
                ? -1.0
                : 1.0,
            0};
    place = {there * to.line.chord() / to.line.length(),
             pose.position.z * turn.x};
  }
  if (on_face && turn.x < 0) {
    patch.mutable_item()->set_mount(mount == v1::Item::MOUNT_WALL_FRONT
                                        ? v1::Item::MOUNT_WALL_BACK
                                        : v1::Item::MOUNT_WALL_FRONT);
  }
  const v1::Anchor anchor =
      turn.x < 0 ? Opposite(AnchorOf(child)) : AnchorOf(child);
  if (anchor != AnchorOf(child)) {
    child.has_door() ? patch.mutable_door()->set_anchor(anchor)
                     : patch.mutable_window()->set_anchor(anchor);
  }
  place.x -= PlaceOfAnchor(anchor, to.line.chord());
  if (on_face) place.y = pose.position.z;
  pose.position = {Tidied(place.x), pose.position.y, Tidied(place.y)};
  if (pose.position != ToVec3(child.transform().position())) {
    *patch.mutable_transform()->mutable_position() = ToProto(pose).position();
  }
  if (!on_face && std::abs(AngleOf(turn)) > 1e-6) {
    const Quaternion q = Quaternion::Toward(turn) * pose.rotation;
    v1::Quaternion& rotation = *patch.mutable_transform()->mutable_rotation();
    rotation.set_x(q.x);
    rotation.set_y(q.y);
    rotation.set_z(q.z);
    rotation.set_w(q.w);
  }
  return edit;
}

Refusal MoveToWall(const v1::Node& child, const Wall& from, const Wall& to,
                   Draft& draft) {
  const v1::Edit update = EditToKeepInPlace(child, from, to);
  const v1::Node& patch = update.update().node();
  Refusal refusal;
  if (patch.has_transform() || patch.kind_case() != v1::Node::KIND_NOT_SET) {
    refusal = draft.Stage(update);
  }
  if (refusal || child.parent() == to.id()) return refusal;
  v1::Edit move;
  move.mutable_move()->set_id(child.id());
  move.mutable_move()->set_parent(to.id());
  return draft.Stage(move);
}

// Returns the bulge of the arc from `start` to `end` whose midpoint is
// `middle`.
double BulgeThrough(Vec2 start, Vec2 middle, Vec2 end) {
  return Tidied(-Cross(Normalized(end - start), middle - start));
}

bool IsWithin(const Centreline& part, const Centreline& whole,
              double tolerance) {
  return std::ranges::all_of(std::array{0.0, 0.5, 1.0}, [&](double share) {
    return whole.DistanceTo(PointAt(part, share * part.length())) <= tolerance;
  });
}

// True if two walls in line have their faces and their layers in line too.
// `opposed` is true if they run opposite ways.
bool AreAlike(const v1::Wall& a, const v1::Wall& b, bool opposed) {
  const double offset = opposed ? -ReferenceOffsetOf(b) : ReferenceOffsetOf(b);
  Layers layers = b.layers();
  if (opposed) std::reverse(layers.pointer_begin(), layers.pointer_end());
  return std::abs(ReferenceOffsetOf(a) - offset) <= 1e-9 &&
         std::equal(a.layers().begin(), a.layers().end(), layers.begin(),
                    layers.end(), [](const v1::Layer& x, const v1::Layer& y) {
                      return x.material() == y.material() &&
                             x.thickness() == y.thickness();
                    });
}

// Moves the cuts of `wall` from the frame of one centreline to that of another,
// so that they stay where they are in the level.
void KeepCutsInPlace(const Centreline& from, const Centreline& to,
                     v1::Wall& wall) {
  for (v1::WallCut& cut : *wall.mutable_cuts()) {
    const Vec2 slope = {cut.slope_x(), cut.slope_z()};
    const Vec2 turned =
        Unturned(Turned(slope, from.direction()), to.direction());
    cut.set_height(cut.height() + Dot(slope, from.ToChordFrame(to.start())));
    cut.set_slope_x(turned.x);
    cut.set_slope_z(turned.y);
    if (!cut.has_within()) continue;
    for (v1::Point& point : *cut.mutable_within()->mutable_points()) {
      point = ToPoint(to.ToChordFrame(from.ToPlan(ToVec2(point))));
    }
  }
}

// Gives `kept` the fields of `merged` and the children of `other`, and deletes
// `other`.
Refusal StageMerge(const Wall& kept, const Wall& other, const v1::Wall& merged,
                   Draft& draft) {
  v1::Edit edit = UpdateOf(kept.id());
  *edit.mutable_update()->mutable_node()->mutable_wall() = merged;
  edit.mutable_update()->mutable_mask()->add_paths("wall.bulge");
  Refusal refusal = CheckBindingsForMerge(*kept.node, *other.node);
  if (!refusal) refusal = MergeRoofEdges(*kept.node, other.id(), draft);
  if (!refusal) refusal = draft.Stage(edit);
  for (const Wall* old : {&kept, &other}) {
    for (const v1::Node* child : draft.ChildrenOf(old->id())) {
      if (!refusal) {
        refusal = MoveToWall(*child, *old, Wall(*draft.Find(kept.id())), draft);
      }
    }
  }
  edit.mutable_delete_()->set_id(other.id());
  return refusal ? refusal : draft.Stage(edit);
}

}  // namespace

Refusal SplitWall(const v1::SplitWall& split, Draft& draft) {
  const std::string& id = split.wall();
  if (Refusal refusal = CheckIsWall(draft, id, "wall")) return refusal;
  if (!split.has_at()) return Invalid(id, "at", "is required");
  if (Refusal refusal = CheckPoint(split.at(), id, "at")) return refusal;
  const Wall whole(*draft.Find(id));
  if (Refusal refusal = CheckBindingsForSplit(*whole.node)) return refusal;
  const Centreline& line = whole.line;
  const double station = StationNear(line, ToVec2(split.at()));
  if (std::min(station, line.length() - station) < kShortest) {
    return Invalid(id, "at",
                   "must be at least 10 mm from each end of the wall");
  }
  const std::vector<const v1::Node*> children = draft.ChildrenOf(id);
  for (const v1::Node* child : children) {
    if (std::abs(StationOf(*child, whole) - station) >=
        HoleWidthOf(*child) / 2 - 1e-9) {
      continue;
    }
    return Invalid(id, "at",
                   absl::StrCat("would split the opening \"", child->id(),
                                "\"; move one or the other"));
  }
  const Vec2 joint = PointAt(line, station);
  v1::Edit shorten = UpdateOf(id);
  v1::Wall& first = *shorten.mutable_update()->mutable_node()->mutable_wall();
  v1::Node second = *whole.node;
  second.set_id(split.new_id().empty() ? draft.FreeId("wall") : split.new_id());
  *first.mutable_end() = *second.mutable_wall()->mutable_start() =
      ToPoint(joint);
  if (whole.node->wall().bulge() != 0) {
    first.set_bulge(
        BulgeThrough(line.start(), PointAt(line, station / 2), joint));
    second.mutable_wall()->set_bulge(BulgeThrough(
        joint, PointAt(line, (station + line.length()) / 2), line.end()));
  }
  if (!whole.node->wall().cuts().empty()) {
    v1::Wall shortened = whole.node->wall();
    shortened.MergeFrom(first);
    *shortened.mutable_end() = first.end();
    KeepCutsInPlace(whole.centre, CentrelineOf(shortened), shortened);
    *first.mutable_cuts() = shortened.cuts();
    KeepCutsInPlace(whole.centre, CentrelineOf(second.wall()),
                    *second.mutable_wall());
  }
  Refusal refusal = draft.Stage(shorten);
  if (!refusal) refusal = draft.Create(second);
  if (!refusal) refusal = ShareRoofEdges(*whole.node, second.id(), draft);
  for (const v1::Node* child : children) {
    if (refusal) break;
    const std::string& home =
        StationOf(*child, whole) > station ? second.id() : id;
    refusal = MoveToWall(*child, whole, Wall(*draft.Find(home)), draft);
  }
  return refusal;
}

Refusal MergeWalls(const v1::MergeWalls& merge, Draft& draft) {
  if (Refusal refusal = CheckIsWall(draft, merge.wall(), "wall")) {
    return refusal;
  }
  if (Refusal refusal = CheckIsWall(draft, merge.other(), "other")) {
    return refusal;
  }
  const Wall kept(*draft.Find(merge.wall()));
  const Wall other(*draft.Find(merge.other()));
  const auto refuse = [&](std::string_view why) {
    return Invalid(kept.id(), "other",
                   absl::StrCat("\"", other.id(), "\" ", why));
  };
  const v1::Wall& a = kept.node->wall();
  const v1::Wall& b = other.node->wall();
  if (kept.node == other.node || kept.node->parent() != other.node->parent()) {
    return refuse("must be another wall of the same level");
  }
  if (std::abs(ThicknessOf(a) - ThicknessOf(b)) > 1e-9 ||
      a.height() != b.height()) {
    return refuse("has another thickness or height; make them equal first");
  }
  if (!a.cuts().empty() || !b.cuts().empty()) {
    return refuse("cannot be merged while either has cuts; clear them first");
  }
  const double tolerance = ToleranceIn(draft);
  const auto meets = [&](const v1::Point& point) {
    return std::min(Distance(ToVec2(point), other.line.start()),
                    Distance(ToVec2(point), other.line.end())) <= tolerance;
  };
  if (meets(a.start()) == meets(a.end())) {
    return refuse("must meet it at one end");
  }
  const bool follows = meets(a.end());
  const Vec2 joint = follows ? kept.line.end() : kept.line.start();
  const bool runs_away = Distance(joint, other.line.start()) <= tolerance;
  if (!AreAlike(a, b, /*opposed=*/follows != runs_away)) {
    return refuse(
        "has other layers, or lies to another side of its reference line; "
        "make them equal first");
  }
  v1::Wall merged = a;
  *(follows ? merged.mutable_end() : merged.mutable_start()) =
      runs_away ? b.end() : b.start();
  // The middle of the whole is this far from the joint, on the longer wall.
  const double beyond = std::abs(kept.line.length() - other.line.length()) / 2;
  const auto [longer, starts_at_joint] =
      kept.line.length() > other.line.length()
          ? std::pair(kept.line, !follows)
          : std::pair(other.line, runs_away);
  const Vec2 middle =
      PointAt(longer, starts_at_joint ? beyond : longer.length() - beyond);
  merged.clear_bulge();
  if (kept.line.curved() || other.line.curved()) {
    merged.set_bulge(
        BulgeThrough(ToVec2(merged.start()), middle, ToVec2(merged.end())));
  }
  const Centreline line =
      ToCentreline(merged.start(), merged.end(), merged.bulge());
  if (!IsWithin(kept.line, line, tolerance) ||
      !IsWithin(other.line, line, tolerance)) {
    return refuse(
        "must run on along the same line, or arc of at most a half circle");
  }
  return StageMerge(kept, other, merged, draft);
}

}  // namespace lintel::plan
