#include "server/session/upgrade.h"

#include <memory>
#include <utility>

#include "formats/pascal/upgrade.h"

namespace lintel::server {

// A node's kind cannot change within a scene, so the scene is made again.
bool Upgrade(Scene& scene) {
  v1::Scene content;
  *content.mutable_resources() = *scene.resources();
  scene.ForEachDescendant(Handle::Root(), [&](Handle node) {
    *content.add_nodes() = *scene.node(node);
  });
  if (!pascal::UpgradeFromVersion1(scene.schema(), content)) return false;
  Scene upgraded(scene.schema());
  upgraded.Apply(
      ReplaceResources{std::make_shared<v1::Resources>(content.resources())});
  upgraded.Apply(ReplaceParameters{scene.parameters()});
  for (v1::Node& node : *content.mutable_nodes()) {
    upgraded.Apply(InsertNode{std::make_shared<v1::Node>(std::move(node))});
  }
  scene = std::move(upgraded);
  return true;
}

}  // namespace lintel::server
