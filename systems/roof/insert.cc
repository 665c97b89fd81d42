#include "systems/roof/insert.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "systems/roof/join.h"
#include "systems/roof/labels.h"
#include "systems/roof/piece.h"

namespace lintel {
namespace {

struct InsertSystem {
  static constexpr std::string_view kName = "roof.inserts";
  using Query = List<v1::RoofSegment>;
  using Reads = List<Own<BarePiece>, OfChildren<RoofInsert>>;
  using Writes = List<RoofPiece>;

  static void BuildNode(NodeContext<InsertSystem>& node) noexcept {
    const BarePiece* const bare = node.Get<BarePiece>();
    if (bare == nullptr) return;
    RelatedList<RoofInsert> children = node.GetChildren<RoofInsert>();
    if (children.empty()) return node.Set(bare->piece);
    std::ranges::sort(children, {}, &Related<RoofInsert>::id);
    std::vector<RoofInsert> inserts;
    for (const auto& child : children) inserts.push_back(*child.value);
    node.Set(RoofPiece{bare->piece.shape->With(std::move(inserts)),
                       bare->piece.matrix});
  }
};

// Adds the hollows of a segment's inserts to its solids, and returns the
// union of their bodies.
Solid TakeInInserts(const SegmentShape& shape, const Matrix& placement,
                    SegmentSolids& solids, Csg& csg) {
  std::vector<Solid> bodies;
  std::vector<Solid> hollows;
  for (const RoofInsert& insert : shape.inserts()) {
    auto [body, hollow] = insert.build(solids, placement, csg);
    bodies.push_back(std::move(body));
    hollows.push_back(std::move(hollow));
  }
  const Solid hollow = csg.Union(std::move(hollows));
  solids.interior = csg.Union(std::move(solids.interior), hollow);
  solids.under_deck = csg.Union(std::move(solids.under_deck), hollow);
  return csg.Union(std::move(bodies));
}

}  // namespace

std::shared_ptr<const SegmentShape> SegmentShape::With(
    std::vector<RoofInsert> inserts) const {
  auto shape = std::make_shared<SegmentShape>(*this);
  std::string recipe = absl::StrCat(digest_.first, ",", digest_.second);
  for (const RoofInsert& insert : inserts) {
    absl::StrAppend(&recipe, ":", insert.digest.first, ",",
                    insert.digest.second);
    shape->bounds_.Add(insert.bounds);
  }
  shape->digest_ = DigestOf(recipe);
  shape->inserts_ = std::move(inserts);
  return shape;
}

void LetInInserts(absl::Span<const PlacedSegment> segments, const Matrix& frame,
                  absl::Span<SegmentSolids> solids, Csg& csg) {
  std::vector<std::pair<size_t, Solid>> bodies;
  for (size_t i = 0; i < segments.size(); ++i) {
    const auto& [shape, matrix, sibling, finish] = segments[i];
    if (shape->inserts().empty()) continue;
    bodies.emplace_back(i,
                        TakeInInserts(*shape, frame * matrix, solids[i], csg));
  }
  for (auto& [index, body] : bodies) {
    for (SegmentSolids& each : solids) {
      each.envelope = csg.Difference(std::move(each.envelope), body);
    }
    Solid plug = csg.Difference(std::move(body), solids[index].under_deck);
    // Like those of a junior sibling, its slopes are not the roof's own.
    plug.AddToLabels(kInsertFace | kJuniorsFace);
    Solid& holder = segments[index].sibling == 0 ? solids[index].plugs
                                                 : solids[index].envelope;
    holder = csg.Union(std::move(holder), std::move(plug));
  }
}

Solid TakePlugs(absl::Span<SegmentSolids> solids, Csg& csg) {
  std::vector<Solid> plugs;
  for (SegmentSolids& each : solids) {
    if (!each.plugs.empty()) plugs.push_back(std::move(each.plugs));
  }
  return csg.Union(std::move(plugs));
}

void AddInsertSystem(Plugin& plugin) { plugin.AddSystem<InsertSystem>(); }

}  // namespace lintel
