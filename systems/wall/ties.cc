#include "systems/wall/ties.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "lintel/v1/elements.pb.h"
#include "systems/wall/components.h"
#include "systems/wall/footprint.h"
#include "systems/wall/roofline.h"

namespace lintel {
namespace {

// Returns, for each layer of `stem`, how many layers of `host` lie between the
// face and the layer that it joins. Layers are like if they name the same
// materials in the same order, from that face and from either face of the stem.
std::vector<size_t> TieDepths(const WallAxis& host, bool front,
                              const WallAxis& stem) {
  std::vector<size_t> depths(stem.layers.size());
  const size_t most = std::min(host.layers.size(), stem.layers.size());
  const std::string& finish = host.layers[host.LayerFrom(front, 0)].material;
  for (const bool stem_front : {false, true}) {
    for (size_t depth = 0; depth < most; ++depth) {
      const size_t i = stem.LayerFrom(stem_front, depth);
      const std::string& material = stem.layers[i].material;
      if (material.empty() ||
          material != host.layers[host.LayerFrom(front, depth)].material) {
        break;
      }
      if (material != finish && (depths[i] == 0 || depth < depths[i])) {
        depths[i] = depth;
      }
    }
  }
  return depths;
}

// Returns the corner at which one face of a wall ends, or null if the face has
// shrunk to nothing.
const WallFootprint::Corner* CornerOfFace(const WallFootprint& footprint,
                                          double y, bool at_start) {
  const WallFootprint::Corner* found = nullptr;
  for (const WallFootprint::Corner& corner : footprint.corners) {
    if (corner.straightened.y == y &&
        (found == nullptr ||
         (corner.straightened.x < found->straightened.x) == at_start)) {
      found = &corner;
    }
  }
  return found;
}

// Returns the heights in the level between which a wall stands at a station.
Interval HeightsAt(const WallSpan& span, double station) {
  Interval y = {span.steps.front().bottom, span.top};
  for (const WallSpan::Step& step : span.steps) {
    if (step.station <= station) y.from = step.bottom;
  }
  for (const Box& notch : span.notches) {
    if (notch.min.x <= station && station <= notch.max.x) y.to = notch.min.y;
  }
  return {span.base + y.from, span.base + y.to};
}

// Where the end of a stem lies against a face of its host.
struct StemContact {
  bool front;
  // The host's stations at the stem's back face, and at its front face.
  Interval stations;
  // The stem's own station there.
  double stem_station;
};

std::optional<StemContact> ContactOf(const WallAxis& host, const WallAxis& stem,
                                     const WallFootprint& footprint,
                                     bool at_start) {
  const auto* back = CornerOfFace(footprint, -stem.half_thickness, at_start);
  const auto* front = CornerOfFace(footprint, stem.half_thickness, at_start);
  if (back == nullptr || front == nullptr) return std::nullopt;
  const auto in_host = [&](Vec2 plan) {
    return host.Straightened(host.line.ToChordFrame(stem.line.ToPlan(plan)));
  };
  const Vec2 a = in_host(back->plan);
  const Vec2 b = in_host(front->plan);
  // A stem is cut to a flat facet of a curved wall, which strays from the arc.
  const double span = host.line.length() / WallAxis::kFacets + Distance(a, b);
  const double slack =
      1e-3 +
      (host.line.curved() ? span * span / std::abs(2 * host.line.radius()) : 0);
  const double face = std::copysign(host.half_thickness, a.y);
  if (std::max(std::abs(a.y - face), std::abs(b.y - face)) >
      std::min(slack, host.half_thickness / 2)) {
    return std::nullopt;
  }
  return StemContact{face > 0, {a.x, b.x}, back->straightened.x};
}

struct TieSystem {
  static constexpr std::string_view kName = "wall.ties";
  using Query = List<v1::Wall>;
  using Reads =
      List<Own<WallAxis>, Own<WallSpan>, Nearby<WallAxis>, Named<WallFootprint>,
           Named<WallSpan>, Own<WallRoofline>, Named<WallRoofline>>;
  using Writes = List<WallTies>;
  using Node = NodeContext<TieSystem>;

  static void Add(Node& node, const Related<WallAxis>& stem,
                  const StemContact& contact, WallTies& ties) {
    const WallRoofline* const roofline = node.GetNamed<WallRoofline>(stem.id);
    const WallSpan* const span =
        BuiltSpan(node.GetNamed<WallSpan>(stem.id), roofline);
    if (span == nullptr) return;
    const WallAxis& host = *node.Get<WallAxis>();
    const double base = node.Get<WallSpan>()->base;
    Interval y = HeightsAt(*span, contact.stem_station);
    // A roof that cuts the host cuts its ties too.
    if (roofline != nullptr && node.Get<WallRoofline>() == nullptr) {
      y.to = std::min(
          y.to, span->base + roofline->line.HeightAt(contact.stem_station));
    }
    if (y.length() <= 0) return;
    const std::vector<size_t> depths =
        TieDepths(host, contact.front, *stem.value);
    const double scale = contact.stations.length() / (2 * stem->half_thickness);
    double to = contact.stations.from;
    for (size_t i = 0; i < depths.size(); ++i) {
      const double from =
          std::exchange(to, to + scale * stem->layers[i].thickness);
      if (depths[i] == 0) continue;
      ties.list.push_back(
          {host.LayerFrom(contact.front, depths[i]), contact.front,
           Box::Around({from, y.from - base}, {to, y.to - base})});
    }
  }

  static void BuildNode(Node& node) noexcept {
    const WallAxis* const host = node.Get<WallAxis>();
    if (host == nullptr || host->layers.size() < 2 ||
        node.Get<WallSpan>() == nullptr) {
      return;
    }
    WallTies ties;
    for (const Related<WallAxis>& stem :
         node.GetNearby<WallAxis>(host->Bounds())) {
      if (stem->layers.size() < 2) continue;
      const WallFootprint& footprint = *node.GetNamed<WallFootprint>(stem.id);
      for (const bool at_start : {true, false}) {
        if (const std::optional<StemContact> contact =
                ContactOf(*host, *stem.value, footprint, at_start)) {
          Add(node, stem, *contact, ties);
        }
      }
    }
    if (!ties.list.empty()) node.Set(std::move(ties));
  }
};

}  // namespace

void AddTies(Plugin& plugin) { plugin.AddSystem<TieSystem>(); }

}  // namespace lintel
