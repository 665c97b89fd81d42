#include "formats/svg/built_in_walls.h"

#include <string>
#include <utility>

#include "kernel/geometry/box3.h"
#include "kernel/geometry/work.h"

namespace lintel::svg {
namespace {

// Records what is drawn. The strings of pens and letterings must be constants.
class RecordingSheet final : public PlanSheet {
 public:
  explicit RecordingSheet(BuiltInWalls& walls) : walls_(walls) {}

  // The scale is not known yet, so this assumes 1:100.
  double Paper(double millimetres) const override { return millimetres / 10; }
  void Begin(std::string_view role, std::string_view id) const override {
    walls_.steps.emplace_back([role = std::string(role), id = std::string(id)](
                                  const PlanSheet& on) { on.Begin(role, id); });
  }
  void End() const override { walls_.steps.emplace_back(&PlanSheet::End); }
  void Line(RingView points, const Pen& pen) const override {
    walls_.steps.emplace_back([line = Ring(points.begin(), points.end()), pen](
                                  const PlanSheet& on) { on.Line(line, pen); });
  }
  void Polygon(const Shape& shape, const Pen& pen) const override {
    for (const Vec2 point : shape.outline) walls_.bounds.Add(point);
    walls_.steps.emplace_back(
        [shape, pen](const PlanSheet& on) { on.Polygon(shape, pen); });
  }
  void Text(std::string_view text, Vec2 at,
            const Lettering& lettering) const override {
    walls_.steps.emplace_back(
        [text = std::string(text), at, lettering](const PlanSheet& on) {
          on.Text(text, at, lettering);
        });
  }

 private:
  BuiltInWalls& walls_;
};

// Returns the heights that a node's parts take in its parent's frame.
Interval HeightsInParent(const ModelNode& node) {
  Box3 bounds;
  for (const Part& part : node.parts.list) {
    Box3 own;
    for (const auto& position : part.mesh->positions) own.Add(ToVec3(position));
    bounds.Add(
        own.Placed(Matrix::Of(node.transform) * Matrix::Of(part.transform)));
  }
  return {bounds.min.y, bounds.max.y};
}

}  // namespace

absl::flat_hash_map<const PlacedNode*, BuiltInWalls> FindBuiltInWalls(
    const Model& model, const std::deque<PlacedNode>& nodes) {
  absl::flat_hash_map<const PlacedNode*, std::vector<const PlacedNode*>> levels;
  for (const PlacedNode& placed : nodes) {
    if (placed.level == &placed) levels[placed.parent].push_back(&placed);
  }
  absl::flat_hash_map<const PlacedNode*, BuiltInWalls> found;
  for (const PlacedNode& placed : nodes) {
    const ModelNode& node = *placed.node;
    if (node.traits->draw_walls == nullptr || Work::Halted()) continue;
    const PlacedNode* const own = placed.level;
    if (own != nullptr && own != placed.parent) continue;
    const double base = own != nullptr ? own->node->transform.position.y : 0;
    const Interval y = HeightsInParent(node);
    for (const PlacedNode* level :
         levels[own != nullptr ? own->parent : placed.parent]) {
      const double lift = base - level->node->transform.position.y;
      if (y.to + lift <= 0 || y.from + lift >= PlanSheet::kCutHeight) continue;
      node.traits->draw_walls(
          {placed.id(), model.ViewOf(node),
           Matrix{.origin = {0, lift, 0}} * Matrix::Of(node.transform),
           level == own},
          RecordingSheet(found[level]));
    }
  }
  return found;
}

}  // namespace lintel::svg
