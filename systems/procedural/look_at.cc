#include <cmath>
#include <optional>
#include <ranges>
#include <vector>

#include "absl/strings/str_cat.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/procedural/parts.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

// Turns look-at nodes toward their targets. A target is taken as if no
// constraint turned its ancestors, so constraints cannot chase each other.
// Constraints above the turning node itself do count.
struct LookAtSystem {
  static constexpr std::string_view kName = "look_at";
  using Query = List<v1::LookAt>;
  using Reads = List<Named<v1::Node>, Named<LocalTransform>, Named<Movement>>;
  using Writes = List<LocalTransform>;
  using UnseenByName = List<v1::LookAt, v1::Copy>;
  using Node = NodeContext<LookAtSystem>;

  // Returns the node `id` and then its ancestors, or nothing if it is missing
  // or within a copy.
  static std::optional<std::vector<const v1::Node*>> LineageOf(
      Node& node, std::string_view id) {
    std::vector<const v1::Node*> lineage;
    for (; !id.empty(); id = lineage.back()->parent()) {
      lineage.push_back(node.GetNamed<v1::Node>(id));
      if (lineage.back() == nullptr || lineage.back()->has_copy()) {
        return std::nullopt;
      }
    }
    return lineage;
  }

  static Transform Unconstrained(Node& node, const v1::Node& of) {
    if (const auto* local = node.GetNamed<LocalTransform>(of.id())) {
      return local->value;
    }
    return Compose(nullptr, &of.transform(), node.GetNamed<Movement>(of.id()));
  }

  static std::optional<Vec3> TargetOf(Node& node, const v1::LookAt& look_at) {
    const auto lineage = LineageOf(node, look_at.target());
    if (!lineage) return std::nullopt;
    Vec3 point = ToVec3(look_at.point());
    for (const v1::Node* each : *lineage) {
      point = Unconstrained(node, *each).Apply(point);
    }
    return point;
  }

  static void BuildNode(Node& node) noexcept {
    const auto lineage =
        LineageOf(node, node.id()).value_or(std::vector<const v1::Node*>());
    Matrix above;
    Transform pose;
    for (const v1::Node* each : std::views::reverse(lineage)) {
      above = above * Matrix::Of(pose);
      pose = Unconstrained(node, *each);
      if (!each->has_look_at()) continue;
      const std::optional<Vec3> target = TargetOf(node, each->look_at());
      if (!target && each == lineage.front()) {
        node.Warn("target-missing",
                  absl::StrCat("its target \"", each->look_at().target(),
                               "\" is missing, disabled or a copy"));
      }
      const std::optional<Matrix> inward = above.Inverse();
      if (!target || !inward) continue;
      const Vec3 direction = inward->Apply(*target) - pose.position;
      if (std::isfinite(Length(direction))) {
        pose.rotation = Quaternion::Facing(direction);
      }
    }
    node.Set(LocalTransform{Frame{} * pose});
  }
};

}  // namespace

void AddLookAt(Plugin& plugin) {
  plugin.AddKind<v1::LookAt>(LikeAGroup());
  plugin.AddSystem<LookAtSystem>();
}

}  // namespace lintel
