#include "systems/standard_engine.h"

#include <utility>

#include "absl/log/check.h"
#include "systems/ceiling/ceiling.h"
#include "systems/column/column.h"
#include "systems/door/door.h"
#include "systems/fence/fence.h"
#include "systems/foreign/foreign.h"
#include "systems/item/item.h"
#include "systems/level/level.h"
#include "systems/opening/opening.h"
#include "systems/roof/roof.h"
#include "systems/slab/slab.h"
#include "systems/stair/stair.h"
#include "systems/terrain/terrain.h"
#include "systems/transform/transform.h"
#include "systems/wall/wall.h"
#include "systems/window/window.h"
#include "systems/zone/zone.h"

namespace lintel {

const Engine& StandardEngine() {
  static const Engine* const engine = [] {
    EngineBuilder builder;
    RegisterCeiling(builder);
    RegisterColumn(builder);
    RegisterDoor(builder);
    RegisterFence(builder);
    RegisterForeign(builder);
    RegisterItem(builder);
    RegisterLevel(builder);
    RegisterOpening(builder);
    RegisterRoof(builder);
    RegisterSlab(builder);
    RegisterStair(builder);
    RegisterTerrain(builder);
    RegisterTransform(builder);
    RegisterWall(builder);
    RegisterWindow(builder);
    RegisterZone(builder);
    auto built = std::move(builder).Build();
    CHECK_OK(built);
    return built->release();
  }();
  return *engine;
}

}  // namespace lintel
