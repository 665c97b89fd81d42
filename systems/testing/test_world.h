#ifndef LINTEL_SYSTEMS_TESTING_TEST_WORLD_H_
#define LINTEL_SYSTEMS_TESTING_TEST_WORLD_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/measure.h"
#include "kernel/scene/test_json.h"
#include "kernel/schedule/world.h"
#include "systems/transform/world_matrices.h"

namespace lintel {

// A world on the standard engine, read by id.
class TestWorld {
 public:
  // With a "building" that holds one "level", 2.5 high.
  TestWorld();
  explicit TestWorld(Scene scene,
                     size_t parallel_threshold = World::kParallelThreshold);

  // Applies a batch, which must be valid, and runs a pass.
  PassReport Apply(const Batch& batch);
  template <typename... Json>
  PassReport Edit(const Json&... edits) {
    return Apply(Edits(edits...));
  }

  // `fields` are those of the node after its id and parent.
  void Add(std::string_view id, std::string_view parent,
           std::string_view fields);
  // `fields` go inside the wall or the slab.
  void AddWall(std::string_view id, Vec2 start, Vec2 end,
               std::string_view fields = "");
  void AddSlab(std::string_view id, const Box& plan,
               std::string_view fields = "", std::string_view level = "level");

  World& world() { return world_; }
  WorldMatrices& matrices() { return matrices_; }
  Handle Find(std::string_view id) const {
    return world_.scene().Find(id).value();
  }
  const v1::Node& Node(std::string_view id) const {
    return *world_.scene().node(Find(id));
  }

  Matrix MatrixOf(std::string_view id) { return matrices_.Of(Find(id)); }
  Vec3 PositionOf(std::string_view id) { return MatrixOf(id).origin; }
  // Null if the node has no geometry.
  const Mesh* MeshOf(std::string_view id) const;
  // In the world's frame.
  Measures Measure(std::string_view id);

  // The codes of all diagnostics.
  std::vector<std::string> Warnings() const;

 private:
  World world_;
  WorldMatrices matrices_;
};

// The JSON of a rectangular v1::Polygon.
std::string PolygonJson(const Box& plan);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_TESTING_TEST_WORLD_H_
