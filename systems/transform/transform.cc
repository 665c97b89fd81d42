#include "systems/transform/transform.h"

#include "systems/common/convert.h"

namespace lintel {
namespace {

struct TransformSystem {
  static constexpr std::string_view kName = "transform";
  using Query = AllKinds;
  using Reads = List<Own<Placement>, Own<v1::Transform>>;
  using Writes = List<LocalTransform>;

  void Update(Context<TransformSystem>& ctx) {
    ctx.ForEach([](NodeContext<TransformSystem>& node) {
      const Placement* placement = node.Get<Placement>();
      node.Set(LocalTransform{(placement ? placement->frame : Frame{}) *
                              ToTransform(node.Get<v1::Transform>())});
    });
  }
};

}  // namespace

void RegisterTransform(EngineBuilder& engine) {
  engine.AddSystem<TransformSystem>();
}

}  // namespace lintel
