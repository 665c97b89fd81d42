#include "systems/terrain/terrain.h"

#include <cmath>

#include "systems/common/convert.h"
#include "systems/common/display.h"
#include "systems/common/traits.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

constexpr std::string_view kGroundSlot = "ground";

// A site's terrain. It is handed down to buildings as BuildingTerrain, and to
// levels as Ground.
struct SiteTerrain {
  static constexpr std::string_view kName = "_SiteTerrain";
  friend bool operator==(const SiteTerrain&, const SiteTerrain&) = default;
  TerrainView terrain;
};

struct BuildingTerrain {
  static constexpr std::string_view kName = "_BuildingTerrain";
  friend bool operator==(const BuildingTerrain&,
                         const BuildingTerrain&) = default;
  TerrainView terrain;
};

TerrainView From(const Transform& child, const TerrainView& parent) {
  return {parent.field, parent.to_site * Matrix::Of(child)};
}

struct SiteSystem {
  static constexpr std::string_view kName = "terrain.site";
  using Query = List<v1::Site>;
  using Reads = List<Own<v1::Site>>;
  using Writes = List<SiteTerrain, Parts>;

  static void BuildNode(NodeContext<SiteSystem>& node) noexcept {
    if (!node.Get<v1::Site>()->has_terrain()) return;
    const v1::Terrain& terrain = node.Get<v1::Site>()->terrain();
    if (terrain.heights_size() % terrain.columns() != 0 ||
        terrain.heights_size() == terrain.columns()) {
      return node.Warn(
          "terrain-ragged",
          "the terrain's heights do not make two or more whole rows; "
          "check its columns");
    }
    const auto field = std::make_shared<const Heightfield>(
        ToVec2(terrain.origin()), terrain.spacing(), terrain.columns(),
        std::vector(terrain.heights().begin(), terrain.heights().end()));
    node.Set(SiteTerrain{{field}});
    node.Set(Parts::Of(node.meshes().Intern(field->ToMesh(kGroundSlot)),
                       AtHeight(field->origin, 0) + Vec3{}));
  }
};

struct BuildingSystem {
  static constexpr std::string_view kName = "terrain.building";
  using Query = List<v1::Building>;
  using Reads = List<Own<v1::Transform>, OfParent<SiteTerrain>>;
  using Writes = List<BuildingTerrain>;

  static void BuildNode(NodeContext<BuildingSystem>& node) noexcept {
    if (const SiteTerrain* site = node.GetParent<SiteTerrain>()) {
      node.Set(BuildingTerrain{
          From(ToTransform(node.Get<v1::Transform>()), site->terrain)});
    }
  }
};

struct LevelSystem {
  static constexpr std::string_view kName = "terrain.level";
  using Query = List<v1::Level>;
  using Reads =
      List<Own<Placement>, OfParent<SiteTerrain>, OfParent<BuildingTerrain>>;
  using Writes = List<Ground>;

  static void BuildNode(NodeContext<LevelSystem>& node) noexcept {
    const SiteTerrain* site = node.GetParent<SiteTerrain>();
    const BuildingTerrain* building = node.GetParent<BuildingTerrain>();
    if (site == nullptr && building == nullptr) return;
    const TerrainView terrain = From({node.Get<Placement>()->frame.position},
                                     site ? site->terrain : building->terrain);
    if (std::abs(terrain.to_site.origin.y) <= 1e-4) node.Set(Ground{terrain});
  }
};

constexpr Limit kMaxSamples = {"terrain-samples", 2e6, "heights in a terrain"};

Usage SamplesOf(const v1::Node& node) {
  return {1.0 * node.site().terrain().heights_size(), "site.terrain.heights"};
}

}  // namespace

Plugin TerrainPlugin() {
  Plugin plugin("terrain");
  plugin.AddKind<v1::Site>({.parents = KindsOf<v1::Group, SceneRoot>(),
                            .gauges = {{kMaxSamples, SamplesOf}}},
                           {{kGroundSlot, "#8fa876"}});
  plugin.AddSystem<SiteSystem>();
  plugin.AddSystem<BuildingSystem>();
  plugin.AddSystem<LevelSystem>();
  plugin.Describe<v1::Site>({.category = Traits::Class::kSite,
                             .ifc_class = "IfcGeographicElement",
                             .ifc_type = "TERRAIN"});
  return plugin;
}

}  // namespace lintel
