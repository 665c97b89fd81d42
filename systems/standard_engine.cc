#include "systems/standard_engine.h"

#include "absl/log/check.h"
#include "systems/annotation/annotation.h"
#include "systems/beam/beam.h"
#include "systems/ceiling/ceiling.h"
#include "systems/chimney/chimney.h"
#include "systems/clash/clash.h"
#include "systems/column/column.h"
#include "systems/door/door.h"
#include "systems/dormer/dormer.h"
#include "systems/element/element.h"
#include "systems/elevator/elevator.h"
#include "systems/fence/fence.h"
#include "systems/figures/figures.h"
#include "systems/finishes/catalogue.h"
#include "systems/fixture/fixture.h"
#include "systems/foreign/foreign.h"
#include "systems/furniture/furniture.h"
#include "systems/item/item.h"
#include "systems/lean_to/lean_to.h"
#include "systems/level/level.h"
#include "systems/motion/motion.h"
#include "systems/opening/opening.h"
#include "systems/procedural/procedural.h"
#include "systems/roof/roof.h"
#include "systems/roof_accessory/roof_accessory.h"
#include "systems/room/room.h"
#include "systems/services/services.h"
#include "systems/shapes/shapes.h"
#include "systems/skylight/skylight.h"
#include "systems/slab/slab.h"
#include "systems/stair/stair.h"
#include "systems/terrain/terrain.h"
#include "systems/transform/transform.h"
#include "systems/wall/wall.h"
#include "systems/window/window.h"
#include "systems/zone/zone.h"

namespace lintel {

std::vector<Plugin> StandardPlugins() {
  return {BeamPlugin(),       CeilingPlugin(),  ChimneyPlugin(),
          ClashPlugin(),      ColumnPlugin(),   DoorPlugin(),
          DormerPlugin(),     FencePlugin(),    FiguresPlugin(),
          FixturePlugin(),    ForeignPlugin(),  ItemPlugin(),
          LevelPlugin(),      MotionPlugin(),   OpeningPlugin(),
          ProceduralPlugin(), RoofPlugin(),     RoomPlugin(),
          ShapesPlugin(),     SkylightPlugin(), SlabPlugin(),
          StairPlugin(),      TerrainPlugin(),  TransformPlugin(),
          WallPlugin(),       WindowPlugin(),   ZonePlugin(),
          AnnotationPlugin(), LeanToPlugin(),   RoofAccessoryPlugin(),
          ServicesPlugin(),   ElevatorPlugin(), FurniturePlugin(),
          ElementPlugin()};
}

const Engine& StandardEngine() {
  static const Engine* const engine = [] {
    auto built = Engine::Create(StandardPlugins(), {StandardCatalogue()});
    CHECK_OK(built);
    return built->release();
  }();
  return *engine;
}

}  // namespace lintel
