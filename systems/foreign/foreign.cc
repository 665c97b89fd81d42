#include "systems/foreign/foreign.h"

#include "systems/common/convert.h"
#include "systems/slab/support.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

struct PlaceSystem {
  static constexpr std::string_view kName = "foreign.place";
  using Query = List<v1::Foreign>;
  using Reads = List<Own<v1::Foreign>, Own<v1::Transform>, OfParent<Storey>,
                     OfParent<Ground>, Nearby<SlabFloor>>;
  using Writes = List<Placement>;

  static void BuildNode(NodeContext<PlaceSystem>& node) noexcept {
    const v1::Foreign& foreign = *node.Get<v1::Foreign>();
    if (!foreign.has_size()) return;
    node.Set(StandingOnFloor(node, InPlan(ToVec3(foreign.size())),
                             foreign.support()));
  }
};

}  // namespace

Plugin ForeignPlugin() {
  Plugin plugin("foreign");
  plugin.AddKind<v1::Foreign>();
  plugin.AddSystem<PlaceSystem>();
  return plugin;
}

}  // namespace lintel
