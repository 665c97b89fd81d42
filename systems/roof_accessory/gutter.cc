// Places gutters on their eaves, and mitres those that meet.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "systems/common/assembly.h"
#include "systems/common/symbols.h"
#include "systems/fixture/site.h"
#include "systems/roof/bend.h"
#include "systems/roof/piece.h"
#include "systems/roof_accessory/rainwater.h"

namespace lintel::accessory {
namespace {

// Gutters meet if their ends are this close, in metres.
constexpr double kMeetingDistance = 0.1;

// The left and the right end of a gutter, in the frame of its roof.
struct GutterEnds {
  static constexpr std::string_view kName = "_GutterEnds";

  struct End {
    friend bool operator==(const End&, const End&) = default;

    Vec3 point;
    // The unit directions in plan into the gutter, and toward its rim.
    Vec2 inward;
    Vec2 outward;
  };

  Box Bounds() const {
    return Box::Around(InPlan(ends[0].point), InPlan(ends[1].point));
  }

  friend bool operator==(const GutterEnds&, const GutterEnds&) = default;

  std::array<End, 2> ends;
};

// The top of a gutter is 40 mm above where the roof's underside would be at the
// full overhang.
double EaveHeight(const v1::RoofSegment& segment) {
  if (segment.form() == v1::RoofSegment::FORM_FLAT) {
    return segment.wall_height();
  }
  return segment.wall_height() -
         segment.overhang() * std::tan(segment.pitch()) + 0.04;
}

GutterEnds EndsOf(const v1::Gutter& gutter, const Matrix& to_roof) {
  GutterEnds both;
  for (const int end : {0, 1}) {
    const double x = (end - 0.5) * gutter.length();
    const Frame bent = PlanBend::Of(gutter.bend()).At(x);
    const auto direction = [&](const Vec3& own) {
      return Normalized(InPlan(to_roof.ApplyLinear(bent.rotation.Rotate(own))));
    };
    both.ends[end] = {to_roof.Apply(bent.Apply({x, 0, 0})),
                      direction({1.0 - 2 * end, 0, 0}), direction({0, 0, 1})};
  }
  return both;
}

struct GutterPlaceSystem {
  static constexpr std::string_view kName = "gutter.place";
  using Query = List<v1::Gutter>;
  using Reads =
      List<Own<v1::Gutter>, Own<v1::Transform>, OfParent<v1::RoofSegment>,
           OfParent<BarePiece>, OfParent<FixtureHost>>;
  using Writes = List<Placement, GutterEnds, GutterOutlets>;

  static void BuildNode(NodeContext<GutterPlaceSystem>& node) noexcept {
    const FixtureHost* const host = node.GetParent<FixtureHost>();
    if (host == nullptr) return;
    const v1::Gutter& gutter = *node.Get<v1::Gutter>();
    const Transform own = ToTransform(node.Get<v1::Transform>());
    const double height = gutter.has_height()
                              ? gutter.height()
                              : EaveHeight(*node.GetParent<v1::RoofSegment>());
    const Frame in_host =
        PlacementAt({AtHeight(InPlan(own.position), height)}, {}, own).frame;
    node.Set(EndsOf(gutter, node.GetParent<BarePiece>()->piece.matrix *
                                Matrix::Of(in_host * own)));
    const Frame placement = Frame::At(host->origin) * in_host;
    node.Set(Placement{placement});
    const Transform pose = placement * own;
    GutterOutlets outlets = {node.parent_id(), OutletsOf(gutter)};
    for (Outlet& outlet : outlets.list) {
      outlet.frame = {pose.Apply(outlet.frame.position),
                      pose.rotation * outlet.frame.rotation};
    }
    node.Set(std::move(outlets));
  }
};

// Returns the angle at which `own` is cut to meet `other`, or 0 if they do not
// meet at a corner. It is negative at an inside corner.
double MitreBetween(const GutterEnds::End& own, const GutterEnds::End& other) {
  constexpr double kSharpest = 75 * std::numbers::pi / 180;
  if (Length(own.point - other.point) > kMeetingDistance ||
      std::abs(Cross(own.inward, other.inward)) < 1e-3) {
    return 0;
  }
  const double angle = std::min(
      std::acos(std::clamp(-Dot(own.inward, other.inward), -1.0, 1.0)) / 2,
      kSharpest);
  return Dot(other.inward, own.outward) > 0 ? -angle : angle;
}

struct GutterMeshSystem {
  static constexpr std::string_view kName = "gutter.mesh";
  using Query = List<v1::Gutter, With<GutterEnds>>;
  using Reads = List<Own<v1::Gutter>, Own<GutterEnds>, Named<v1::Node>,
                     Nearby<GutterEnds>>;
  using Writes = List<Parts>;
  using Node = NodeContext<GutterMeshSystem>;

  // Of several gutters that meet an end, the one with the least id counts.
  static double MitreAt(Node& node, const GutterEnds::End& end) {
    const Box near =
        Box{InPlan(end.point), InPlan(end.point)}.Grown(kMeetingDistance);
    std::pair<std::string_view, double> first = {"", 0};
    for (const NamedChild& segment : node.GetChildrenOfNamed(
             node.GetNamed<v1::Node>(node.parent_id())->parent())) {
      for (const auto& [id, other] :
           node.GetNearby<GutterEnds>(segment.node->id(), near)) {
        for (const GutterEnds::End& each : other->ends) {
          const double mitre = MitreBetween(end, each);
          if (mitre != 0 && (first.second == 0 || id < first.first)) {
            first = {id, mitre};
          }
        }
      }
    }
    return first.second;
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Gutter& gutter = *node.Get<v1::Gutter>();
    const auto& [left, right] = node.Get<GutterEnds>()->ends;
    const std::array<double, 2> mitres = {
        gutter.has_left_mitre() ? gutter.left_mitre() : MitreAt(node, left),
        gutter.has_right_mitre() ? gutter.right_mitre() : MitreAt(node, right)};
    CheckUnits(node, "gutter.size", gutter.size(), 0.13, 2);
    SetSharedSketch(
        node, gutter, kRainwaterSlot.slot,
        [&](const Sketch& sketch) { DrawGutter(gutter, mitres, sketch); },
        Recipe("", mitres));
  }
};

Takeoff MeasureGutter(const NodeView& node) {
  return {node.Get<v1::Gutter>()->length()};
}

}  // namespace

void AddGutters(Plugin& plugin) {
  plugin.AddKind<v1::Gutter>(HoldingAnything(KindsOf<v1::RoofSegment>()),
                             {kRainwaterSlot});
  plugin.AddSystem<GutterPlaceSystem>();
  plugin.AddSystem<GutterMeshSystem>();
  plugin.Describe<v1::Gutter>({.ifc_class = "IfcPipeSegment",
                               .ifc_type = "GUTTER",
                               .solids_overlap = true,
                               .measure = MeasureGutter,
                               .draw = DrawOutline});
}

}  // namespace lintel::accessory
