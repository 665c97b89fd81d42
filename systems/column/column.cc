#include "systems/column/column.h"

#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/slab/support.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

Vec2 SectionSize(const v1::Column& column) {
  switch (column.section()) {
    case v1::Column::SECTION_SQUARE:
      return {column.width(), column.width()};
    case v1::Column::SECTION_RECTANGULAR:
      return {column.width(), column.depth()};
    default:
      return {2 * column.radius(), 2 * column.radius()};
  }
}

struct PlaceSystem {
  static constexpr std::string_view kName = "column.place";
  using Query = List<v1::Column>;
  using Reads = List<Own<v1::Column>, Own<v1::Transform>, OfParent<Storey>,
                     Nearby<SlabFloor>>;
  using Writes = List<Placement>;

  void Update(Context<PlaceSystem>& ctx) {
    ctx.ForEach([](NodeContext<PlaceSystem>& node) {
      const v1::Column& column = *node.Get<v1::Column>();
      const Stance stance = Stance::Of(ToTransform(node.Get<v1::Transform>()),
                                       SectionSize(column));
      const double lift = LiftOf(node, {&stance, 1}, column.support());
      node.Set(Placement{Frame::At({0, lift, 0})});
    });
  }
};

}  // namespace

void RegisterColumn(EngineBuilder& engine) {
  engine.AddKind<v1::Column>({FreeStandingParents()});
  engine.AddSystem<PlaceSystem>();
}

}  // namespace lintel
