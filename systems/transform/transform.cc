#include "systems/transform/transform.h"

#include "systems/common/convert.h"
#include "systems/common/kinds.h"

namespace lintel {
namespace {

struct TransformSystem {
  static constexpr std::string_view kName = "transform";
  // Copies and look-at nodes get their transforms from systems of their own.
  using Query = List<Without<v1::Copy>, Without<v1::LookAt>>;
  using Reads = List<Own<Placement>, Own<v1::Transform>, Own<Movement>>;
  using Writes = List<LocalTransform>;

  static void BuildNode(NodeContext<TransformSystem>& node) noexcept {
    node.Set(
        LocalTransform{Compose(node.Get<Placement>(), node.Get<v1::Transform>(),
                               node.Get<Movement>())});
  }
};

}  // namespace

Transform Compose(const Placement* placement, const v1::Transform* authored,
                  const Movement* movement) {
  const Transform still =
      (placement ? placement->frame : Frame{}) * ToTransform(authored);
  if (movement == nullptr) return still;
  Transform moved = Frame{still.position, still.rotation} * movement->offset;
  moved.scale = Scaled(still.scale, moved.scale) + Vec3{};
  return moved;
}

Plugin TransformPlugin() {
  Plugin plugin("transform");
  plugin.AddKind<v1::Group>();
  plugin.AddKind<v1::Custom>(LikeAGroup());
  plugin.AddComponent<v1::Transform>();
  plugin.AddSystem<TransformSystem>();
  return plugin;
}

}  // namespace lintel
