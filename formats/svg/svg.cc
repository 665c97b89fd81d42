#include "formats/svg/svg.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "analysis/rooms.h"
#include "formats/decimal.h"
#include "formats/svg/built_in_walls.h"
#include "formats/svg/notes.h"
#include "formats/svg/spaces.h"
#include "kernel/geometry/work.h"
#include "systems/level/level.h"
#include "systems/transform/transform.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using svg::Sheet;

// These sizes are in millimetres on paper.
constexpr double kMargin = 26;
constexpr double kCaption = 32;
constexpr double kLongestSide = 400;
constexpr double kLeastWidth = 100;

struct Plan {
  const PlacedNode* level;
  std::vector<const PlacedNode*> nodes;
  Box drawing;
  Box walls;
  svg::BuiltInWalls built_in;
};

// Draws nothing, but adds every point to a box. Sizes on paper count as zero,
// and fit in the margin.
class MeasuringSheet final : public PlanSheet {
 public:
  explicit MeasuringSheet(Box& bounds) : bounds_(bounds) {}

  double Paper(double) const override { return 0; }
  void Begin(std::string_view, std::string_view) const override {}
  void End() const override {}
  void Line(RingView points, const Pen&) const override {
    for (const Vec2 point : points) bounds_.Add(point);
  }
  void Polygon(const Shape& shape, const Pen& pen) const override {
    Line(shape.outline, pen);
  }
  void Text(std::string_view, Vec2 at, const Lettering&) const override {
    bounds_.Add(at);
  }

 private:
  Box& bounds_;
};

// An annotation has no parts. Like any node that is built, it has a transform.
bool IsInPlan(const Model& model, const ModelNode& node) {
  return node.traits->category == Traits::Class::kAnnotation
             ? !node.carrier &&
                   model.ViewOf(node).Get<LocalTransform>() != nullptr
             : !node.parts.list.empty();
}

void Add(const Model& model, const PlacedNode& placed, Plan& plan) {
  const Traits& traits = *placed.node->traits;
  plan.nodes.push_back(&placed);
  if (traits.draw == nullptr || Work::Halted()) return;
  if (traits.category == Traits::Class::kAnnotation) {
    traits.draw({placed.id(), model.ViewOf(*placed.node), placed.in_level},
                MeasuringSheet(plan.drawing));
  }
  for (const Part& part : placed.node->parts.list) {
    const Matrix placement = placed.in_level * Matrix::Of(part.transform);
    for (const auto& position : part.mesh->positions) {
      const Vec2 point = InPlan(placement.Apply(ToVec3(position)));
      plan.drawing.Add(point);
      if (traits.layer == Traits::Layer::kWalls &&
          part.role == Part::Role::kStructure) {
        plan.walls.Add(point);
      }
    }
  }
}

std::vector<Plan> PlansOf(
    const Model& model, const std::deque<PlacedNode>& nodes,
    absl::flat_hash_map<Handle, svg::BuiltInWalls> built_in) {
  std::vector<Plan> plans;
  for (const PlacedNode& placed : nodes) {
    if (placed.level == &placed) plans.push_back({&placed});
    if (placed.level != nullptr && IsInPlan(model, *placed.node)) {
      Add(model, placed,
          *std::ranges::find(plans.rbegin(), plans.rend(), placed.level,
                             &Plan::level));
    }
  }

  for (Plan& plan : plans) {
    plan.built_in = std::move(built_in[plan.level->node->handle]);
    if (plan.built_in.bounds.empty()) continue;
    for (const Vec2 corner :
         {plan.built_in.bounds.min, plan.built_in.bounds.max}) {
      plan.drawing.Add(corner);
      plan.walls.Add(corner);
    }
  }
  std::erase_if(plans, [](const Plan& plan) {
    return !std::isfinite(Length(plan.drawing.size()));
  });
  std::ranges::stable_sort(
      plans, {}, [](const Plan& plan) { return plan.level->world.origin.y; });
  return plans;
}

// Returns the first scale ratio of 50, 100, 200, 500 and so on at which every
// plan fits.
int RatioFor(absl::Span<const Plan> plans) {
  double longest = 0;
  for (const Plan& plan : plans) {
    longest = std::max({longest, plan.drawing.size().x, plan.drawing.size().y});
  }
  int ratio = 50;
  for (int step = 0; ratio < 1e8 && longest * 1000 / ratio > kLongestSide;
       ++step) {
    ratio = step % 3 == 2 ? ratio / 2 * 5 : ratio * 2;
  }
  return ratio;
}

std::string TitleOf(const PlacedNode& level) {
  const v1::Node& node = level.node->look();
  return node.name().empty() ? absl::StrCat("Level ", node.level().ordinal())
                             : node.name();
}

// What comes up from the level below is drawn first, so that the floors cover
// all of it but what their wells show.
void Draw(const Model& model, const Plan& plan,
          absl::Span<const ModelNode* const> arriving, int ratio,
          const Sheet& sheet) {
  sheet.Begin("level", plan.level->id());
  for (const ModelNode* node : arriving) {
    node->traits->draw_from_above({node->authored->id(), model.ViewOf(*node),
                                   Matrix::Of(node->transform)},
                                  sheet);
  }
  std::vector<const PlacedNode*> layered = plan.nodes;
  std::ranges::stable_sort(layered, {}, [](const PlacedNode* placed) {
    return placed->node->traits->layer;
  });
  for (const PlacedNode* placed : layered) {
    if (Work::Halted()) return;
    if (const Traits::Symbol draw = placed->node->traits->draw) {
      draw({placed->id(), model.ViewOf(*placed->node), placed->in_level,
            placed->parent == placed->level},
           sheet);
    }
  }
  plan.built_in.Draw(sheet);
  svg::LabelSpaces(model, *plan.level->node, plan.nodes, sheet);
  svg::Dimension(plan.walls.empty() ? plan.drawing : plan.walls, plan.drawing,
                 sheet);
  svg::Caption(TitleOf(*plan.level), ratio,
               {plan.drawing.min.x, plan.drawing.max.y}, sheet);
  sheet.End();
}

// Returns the nodes that show on the level above their own, by that level's id.
// A scope does not hide them.
std::map<std::string, std::vector<const ModelNode*>> ArrivalsOf(
    const Model& model) {
  std::map<std::string, std::vector<const ModelNode*>> arrivals;
  const World& world = model.snapshot->world();
  for (const ModelNode& node : model.nodes) {
    const Storey* const storey = world.derived().Get<Storey>(node.parent);
    if (storey != nullptr && node.traits->draw_from_above != nullptr &&
        !node.authored->hidden() && !node.authored->disabled()) {
      arrivals[storey->above].push_back(&node);
    }
  }
  return arrivals;
}

}  // namespace

absl::StatusOr<std::string> WriteSvg(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings) {
  RETURN_IF_ERROR(BuildRooms(model));
  const std::deque<PlacedNode> nodes = PlaceVisible(model);
  ASSIGN_OR_RETURN(auto built_in,
                   svg::FindBuiltInWalls(model, options.scope()));
  const std::vector<Plan> plans = PlansOf(model, nodes, std::move(built_in));
  if (plans.empty()) {
    warnings.push_back({"nothing-to-plan",
                        {},
                        "the plan is empty: no level has anything to draw"});
  }
  auto arrivals = ArrivalsOf(model);
  const int ratio = RatioFor(plans);
  const double scale = 1000.0 / ratio;
  std::string elements;
  Vec2 size = {kLeastWidth + kMargin, plans.empty() ? kMargin : 0};
  for (const Plan& plan : plans) {
    const Sheet sheet(
        scale, Vec2{kMargin, size.y + kMargin} - plan.drawing.min * scale,
        elements);
    Draw(model, plan, arrivals[plan.level->id()], ratio, sheet);
    size = {std::max(size.x, plan.drawing.size().x * scale + 2 * kMargin),
            size.y + plan.drawing.size().y * scale + kMargin + kCaption};
  }
  return absl::StrFormat(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%1$smm" height="%2$smm" viewBox="0 0 %1$s %2$s" font-family="Helvetica, Arial, sans-serif" fill="#222" fill-rule="evenodd" stroke-linejoin="round">
<rect width="100%%" height="100%%" fill="#fff"/>
%3$s</svg>
)",
      Decimal(size.x, 1), Decimal(size.y, 1), elements);
}

}  // namespace lintel
