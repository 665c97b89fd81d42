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

// A world on the standard engine, whose nodes tests edit and read by id.
class TestWorld {
 public:
  // Starts with a "building" that holds one "level", 2.5 m high.
  TestWorld();
  explicit TestWorld(Scene scene,
                     size_t parallel_threshold = World::kParallelThreshold);

  // Applies a batch, which must be valid, and runs a pass.
  PassReport Apply(const Batch& batch);
  template <typename... Json>
  PassReport Edit(const Json&... edits) {
    return Apply(Edits(edits...));
  }

  // Creates a node. `fields` is the JSON of its fields other than id and
  // parent, such as "level:{}".
  void Add(std::string_view id, std::string_view parent,
           std::string_view fields);
  // AddWall and AddSlab create a node on a level. `fields` is more JSON for the
  // wall or slab message.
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
  // Returns the mesh of the node's first part, or null if the node has no
  // Parts. Its Parts must not be empty.
  const Mesh* MeshOf(std::string_view id) const;
  // Measures all the node's parts, in the world's frame.
  Measures Measure(std::string_view id);

  // Returns the codes of all diagnostics.
  std::vector<std::string> Warnings() const;

 private:
  World world_;
  WorldMatrices matrices_;
};

// Returns the JSON of a rectangular v1::Polygon.
std::string PolygonJson(const Box& plan);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_TESTING_TEST_WORLD_H_
