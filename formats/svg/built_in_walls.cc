#include "formats/svg/built_in_walls.h"

#include <deque>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "analysis/scope.h"
#include "kernel/geometry/box3.h"
#include "kernel/geometry/work.h"
#include "wire/status_macros.h"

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

// Returns the heights that a node's parts take, once `frame` has placed it.
Interval HeightsOf(const ModelNode& node, const Matrix& frame) {
  Box3 bounds;
  for (const Part& part : node.parts.list) {
    Box3 own;
    for (const auto& position : part.mesh->positions) own.Add(ToVec3(position));
    bounds.Add(own.Placed(frame * Matrix::Of(part.transform)));
  }
  return {bounds.min.y, bounds.max.y};
}

}  // namespace

absl::StatusOr<absl::flat_hash_map<Handle, BuiltInWalls>> FindBuiltInWalls(
    const Model& model, v1::Scope scope) {
  const absl::flat_hash_set<std::string> wanted(scope.levels().begin(),
                                                scope.levels().end());
  scope.clear_levels();
  ASSIGN_OR_RETURN(
      const Model whole,
      wanted.empty() ? model : Restrict(scope, Model::Of(model.snapshot)));
  const std::deque<PlacedNode> nodes = PlaceVisible(whole);
  absl::flat_hash_map<const PlacedNode*, std::vector<const ModelNode*>> levels;
  for (const PlacedNode& placed : nodes) {
    if (placed.level == &placed &&
        (wanted.empty() || wanted.contains(placed.id()))) {
      levels[placed.parent].push_back(placed.node);
    }
  }
  absl::flat_hash_map<Handle, BuiltInWalls> found;
  for (const PlacedNode& placed : nodes) {
    const ModelNode& node = *placed.node;
    if (node.traits->draw_walls == nullptr || Work::Halted()) continue;
    const PlacedNode* const own = placed.level;
    const double base = own != nullptr ? own->node->transform.position.y : 0;
    const Matrix frame =
        own != nullptr ? placed.in_level : Matrix::Of(node.transform);
    const Interval y = HeightsOf(node, frame);
    for (const ModelNode* level :
         levels[own != nullptr ? own->parent : placed.parent]) {
      const double lift = base - level->transform.position.y;
      if (y.to + lift <= 0 || y.from + lift >= PlanSheet::kCutHeight) continue;
      node.traits->draw_walls({placed.id(), whole.ViewOf(node),
                               Matrix{.origin = {0, lift, 0}} * frame,
                               own != nullptr && level == own->node},
                              RecordingSheet(found[level->handle]));
    }
  }
  return found;
}

}  // namespace lintel::svg
