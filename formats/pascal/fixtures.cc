#include "formats/pascal/fixtures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "formats/pascal/kinds.h"
#include "formats/units.h"
#include "kernel/scene/validate.h"
#include "systems/dormer/shape.h"
#include "systems/opening/dormer_mount.h"

namespace lintel::pascal {
namespace {

constexpr Quaternion kHalfTurn = {0, 1, 0, 0};

// Returns how far the highest point of a segment is above what the editor calls
// its ridge.
double PeakAboveRidge(const v1::Node* parent, const FixtureHost& host) {
  if (host.shape == nullptr) return 0;
  const v1::RoofSegment& segment = parent->roof_segment();
  return host.slopes->peak() - segment.wall_height() -
         RisePerSlope(segment) * std::tan(segment.pitch());
}

// Off the roof, the plane of the segment's foot stands in for its surface.
Seat SeatOn(const FixtureHost& host, Vec2 place) {
  const Seat level = {AtHeight(place, 0), {0, 1, 0}};
  return host.shape != nullptr ? host.slopes->SeatAt(place).value_or(level)
                               : level;
}

// A dormer as the editor has it.
struct CentredDormer {
  // Returns the middle of the end at +Z, which is 0, or at -Z, which is 1.
  Vec2 End(int end) const {
    return InPlan(centre.Apply({0, 0, end == 0 ? depth / 2 : -depth / 2}));
  }

  // True if the editor draws a window whose centre is at `y` in its frame. It
  // does if that is over 10 mm above the underside of the roof.
  bool Shows(int end, double y, const FixtureHost& host) const {
    const double underside =
        host.shape == nullptr
            ? 0
            : host.slopes
                  ->HeightsOver(Rectangle(End(end), {1e-4, 1e-4}),
                                SlopeMap::Side::kUnderside, {})
                  .to;
    return centre.position.y + y > underside + 0.01;
  }

  Frame centre;
  double depth;
};

// Returns the end that becomes the front, which is the one that is lower on the
// roof. A shed's is fixed, since its roof falls toward +Z.
int FrontOf(const v1::Dormer& dormer, const CentredDormer& centred,
            const FixtureHost& host) {
  if (dormer.form() == v1::Dormer::FORM_SHED || host.shape == nullptr) return 0;
  const std::optional<Seat> plus = host.slopes->SeatAt(centred.End(0));
  const std::optional<Seat> minus = host.slopes->SeatAt(centred.End(1));
  return minus && (!plus || minus->point.y < plus->point.y - 1e-3) ? 1 : 0;
}

Quaternion Reversed(const Quaternion& q) { return {-q.x, -q.y, -q.z, q.w}; }

// Returns the yaw of a rotation about +Y, from -pi to pi.
double YawWithinATurn(const Quaternion& rotation) {
  const Vec3 front = rotation.Rotate({0, 0, 1});
  return AngleOf({front.z, front.x});
}

DormerWindow ScaledWindow(DormerWindow window, double unit) {
  v1::Scene scene;
  *scene.add_nodes() = std::move(window.node);
  ScaleLengths(unit, scene);
  window.node = scene.nodes(0);
  return window;
}

// Returns the dormer with the depth and the pitch that it is built with.
v1::Dormer Resolved(const v1::Node& node, const FixtureHost& host,
                    const Seat& seat, const Quaternion& turn) {
  v1::Dormer dormer = node.dormer();
  if (!dormer.has_pitch()) dormer.set_pitch(PitchOf(dormer, seat));
  if (dormer.has_depth()) return dormer;
  const Matrix to_host = Squared({seat.point, turn});
  const std::optional<DormerShape> shape =
      host.shape == nullptr
          ? std::nullopt
          : DormerShape::Of(dormer, {host, seat, to_host, *to_host.Inverse()});
  dormer.set_depth(shape ? shape->walls.size().y - dormer.wall_thickness()
                         : dormer.width());
  return dormer;
}

double NumberIn(const Object& json, std::string_view key, double otherwise) {
  const boost::json::value* const member = json.if_contains(key);
  return member != nullptr && member->is_number() ? member->to_number<double>()
                                                  : otherwise;
}

// Writes the first window of each end. The editor draws the same at both, so
// the front's is the one whose fields are written.
void WriteWindows(const v1::Node& node, const CentredDormer& centred, int front,
                  double lift, const FixtureHost& host,
                  absl::Span<const v1::Node* const> windows, Object& json) {
  std::array<const v1::Node*, 2> at_end = {};
  for (const v1::Node* window : windows) {
    const v1::RoofFace face = window->window().roof_face();
    if (face == v1::ROOF_FACE_LEFT || face == v1::ROOF_FACE_RIGHT) continue;
    const int end = face == v1::ROOF_FACE_BACK ? 1 - front : front;
    if (at_end[end] == nullptr) at_end[end] = window;
  }
  const int main = at_end[front] != nullptr ? front : 1 - front;
  const v1::Node* const shown = at_end[main];
  const double skirt =
      SkirtOf(json, std::max(lift, shown ? shown->window().height() + 0.1 : 0));
  json["wallSkirtHeight"] = skirt;
  double y = NumberIn(json, "windowOffsetY", 0.99) - skirt / 2;
  if (shown != nullptr) {
    const v1::Window& window = shown->window();
    const v1::Vector& position = shown->transform().position();
    const double x =
        position.x() +
        AnchorInDormer(node.dormer(), window.roof_face(), window.anchor());
    y = position.y() - lift;
    WriteDormerWindow(window, {main == 0 ? x : -x, y}, skirt, json);
  } else if (centred.Shows(0, y, host) || centred.Shows(1, y, host)) {
    // The editor draws no window that is below the roof.
    y = -centred.centre.position.y - 10;
    json["windowOffsetY"] = Tidied(y + skirt / 2);
  }
  for (const int end : {0, 1}) {
    std::optional<std::string_view> id;
    if (centred.Shows(end, y, host)) {
      id = at_end[end] != nullptr ? std::string_view(at_end[end]->id()) : "";
    }
    WriteWindowId(node.id(), end, id, json);
  }
}

// A dormer that was turned round when it was read is turned back.
void WriteDormer(const v1::Node& node, const FixtureHost& host,
                 absl::Span<const v1::Node* const> windows, Object& json) {
  const Transform own = ToTransform(&node.transform());
  const Seat seat = SeatOn(host, InPlan(own.position));
  const Quaternion turn =
      seat.FacingDownhill() *
      Quaternion::Normalized(0, own.rotation.y, 0, own.rotation.w);
  const v1::Dormer dormer = Resolved(node, host, seat, turn);
  const double old_yaw = NumberIn(json, kImportedYaw, YawWithinATurn(turn));
  json.erase(kImportedYaw);
  const double off = std::abs(
      std::remainder(YawWithinATurn(turn) - old_yaw, 2 * std::numbers::pi));
  const bool reversed =
      dormer.form() != v1::Dormer::FORM_SHED && off > std::numbers::pi - 1e-9;
  const double yaw = reversed || off < 1e-9 ? old_yaw : YawWithinATurn(turn);

  json.emplace("height", 0);
  const double lift =
      dormer.height() - std::max(NumberIn(json, "height", 0), 0.05);
  const Vec3 centre = seat.point + turn.Rotate({0, lift, -dormer.depth() / 2});
  json["position"] =
      boost::json::array{Tidied(centre.x), Tidied(centre.y), Tidied(centre.z)};
  json["rotation"] = yaw;
  json["width"] = dormer.width();
  json["depth"] = dormer.depth();
  if (dormer.form() != v1::Dormer::FORM_FLAT) {
    json["roofHeight"] =
        Tidied(RisePerSlope(dormer) * std::tan(dormer.pitch()));
  }
  WriteWindows(node, {{centre, Quaternion::Yaw(yaw)}, dormer.depth()},
               reversed ? 1 : 0, lift, host, windows, json);
}

bool IsSeatedAccessory(const v1::Node& node) {
  return node.has_box_vent() || node.has_turbine_vent() ||
         node.has_eyebrow_vent() || node.has_cupola() || node.has_solar_panel();
}

// Returns the yaw from Lintel's frame for an accessory, whose +Z points down
// the slope, to the editor's, whose +X is the segment's laid on the slope.
Quaternion EditorsYawOn(const Seat& seat, const v1::Node& accessory) {
  if (accessory.has_cupola()) return {};
  const Quaternion own =
      seat.FacingDownhill() * Quaternion::Euler({seat.Pitch(), 0, 0});
  const Vec3 x = Vec3{1, 0, 0} - seat.normal * seat.normal.x;
  return Quaternion::Toward(Normalized(InPlan(Reversed(own).Rotate(x))));
}

void WriteAccessory(const v1::Node& node, const FixtureHost& host,
                    Object& json) {
  const Transform own = ToTransform(&node.transform());
  const Seat seat = SeatOn(host, InPlan(own.position));
  json["position"] = boost::json::array{
      own.position.x, Tidied(own.position.y + seat.point.y), own.position.z};
  json["rotation"] =
      Tidied(YawWithinATurn(Reversed(EditorsYawOn(seat, node)) * own.rotation));
}

// The editor gives the height in the segment, which it ignores for a solar
// panel, and the yaw from the segment's X.
void SeatAccessory(const FixtureHost& host, v1::Node& node) {
  Transform pose = ToTransform(&node.transform());
  const Seat seat = SeatOn(host, InPlan(pose.position));
  const double lift = pose.position.y - seat.point.y;
  pose.position.y = node.has_solar_panel() || std::abs(lift) < 1e-8 ? 0 : lift;
  pose.rotation = Quaternion::Yaw(
      Tidied(YawWithinATurn(EditorsYawOn(seat, node) * pose.rotation)));
  SetTransform(pose, node);
}

}  // namespace

void SeatFixture(Hosts& hosts, const v1::Node* parent, v1::Node& node) {
  if (IsSeatedAccessory(node)) SeatAccessory(hosts.Of(parent), node);
  if (!node.has_chimney()) return;
  node.mutable_chimney()->set_height_above_ridge(
      node.chimney().height_above_ridge() -
      PeakAboveRidge(parent, hosts.Of(parent)));
}

std::vector<v1::Node> SeatDormer(const FixtureHost& host,
                                 const DormerWindow& window, v1::Node& node) {
  v1::Dormer& dormer = *node.mutable_dormer();
  const Transform pose = ToTransform(&node.transform());
  const CentredDormer centred = {{pose.position, pose.rotation},
                                 dormer.depth()};
  const int front = FrontOf(dormer, centred, host);
  const Seat seat = SeatOn(host, centred.End(front));
  const double lift = pose.position.y - seat.point.y;
  dormer.set_height(dormer.height() + lift);
  const double yaw =
      YawWithinATurn(Reversed(seat.FacingDownhill()) * pose.rotation *
                     (front == 0 ? Quaternion{} : kHalfTurn));
  SetTransform({{Tidied(seat.point.x), 0, Tidied(seat.point.z)},
                Quaternion::Yaw(Tidied(yaw))},
               node);

  std::vector<v1::Node> windows;
  const Vec3 centre = ToTransform(&window.node.transform()).position;
  for (const int end : {0, 1}) {
    if (window.ids[end].empty() || !centred.Shows(end, centre.y, host)) {
      continue;
    }
    v1::Node& child = windows.emplace_back(window.node);
    child.set_id(window.ids[end]);
    child.set_parent(node.id());
    child.mutable_window()->set_roof_face(end == front ? v1::ROOF_FACE_FRONT
                                                       : v1::ROOF_FACE_BACK);
    SetTransform({{end == 0 ? centre.x : -centre.x, centre.y + lift, 0}},
                 child);
  }
  return windows;
}

const FixtureHost& Hosts::Of(const v1::Node* segment) {
  const auto [entry, added] = known_.try_emplace(segment);
  FixtureHost& host = entry->second;
  if (!added || segment == nullptr || !segment->has_roof_segment() ||
      CheckValues(schema_, *segment)) {
    return host;
  }
  v1::RoofSegment drawn = segment->roof_segment();
  drawn.clear_outline();
  drawn.clear_follows_walls();
  host.shape = SegmentShape::Of(drawn, {});
  host.slopes = std::make_shared<const SlopeMap>(*host.shape);
  return host;
}

void SeatFixtures(const Schema& schema, const DormerWindows& windows,
                  double unit, v1::Scene& scene) {
  if (std::ranges::none_of(scene.nodes(), [](const v1::Node& node) {
        return node.has_dormer() || node.has_chimney() ||
               IsSeatedAccessory(node);
      })) {
    return;
  }
  absl::flat_hash_map<std::string, const v1::Node*> by_id;
  for (const v1::Node& node : scene.nodes()) by_id[node.id()] = &node;
  Hosts hosts(schema);
  std::vector<v1::Node> added;
  for (v1::Node& node : *scene.mutable_nodes()) {
    const v1::Node* const parent = by_id[node.parent()];
    SeatFixture(hosts, parent, node);
    if (!node.has_dormer()) continue;
    std::ranges::move(
        SeatDormer(hosts.Of(parent), ScaledWindow(windows.at(node.id()), unit),
                   node),
        std::back_inserter(added));
  }
  for (v1::Node& window : added) {
    while (!by_id.try_emplace(window.id()).second) *window.mutable_id() += '_';
    *scene.add_nodes() = std::move(window);
  }
}

FixtureWriter::FixtureWriter(const Schema& schema, const v1::Scene& scene)
    : hosts_(schema) {
  for (const v1::Node& node : scene.nodes()) {
    if (node.has_dormer()) windows_.try_emplace(node.id());
  }
  if (windows_.empty()) return;
  for (const v1::Node& node : scene.nodes()) {
    if (node.has_window() && !node.disabled() && IsInDormer(node)) {
      windows_[node.parent()].push_back(&node);
    }
  }
}

void FixtureWriter::Write(const v1::Node& node, const v1::Node* parent,
                          Object& json) {
  if (node.has_dormer()) {
    WriteDormer(node, hosts_.Of(parent), windows_.at(node.id()), json);
  } else if (IsSeatedAccessory(node)) {
    WriteAccessory(node, hosts_.Of(parent), json);
  } else if (node.has_chimney()) {
    json["heightAboveRidge"] =
        Tidied(node.chimney().height_above_ridge() +
               PeakAboveRidge(parent, hosts_.Of(parent)));
  }
}

}  // namespace lintel::pascal
