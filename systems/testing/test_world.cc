#include "systems/testing/test_world.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "systems/common/display.h"
#include "systems/standard_engine.h"

namespace lintel {
namespace {

std::string PointJson(Vec2 point) {
  return absl::StrFormat("{x:%.17g, z:%.17g}", point.x, point.y);
}

}  // namespace

std::string PolygonJson(const Box& plan) {
  return absl::StrFormat("{points:[%s, %s, %s, %s]}", PointJson(plan.min),
                         PointJson({plan.max.x, plan.min.y}),
                         PointJson(plan.max),
                         PointJson({plan.min.x, plan.max.y}));
}

TestWorld::TestWorld() : TestWorld(Scene(StandardEngine().schema)) {
  Add("building", "", "building:{}");
  Add("level", "building", "level:{}");
}

TestWorld::TestWorld(Scene scene, size_t parallel_threshold)
    : world_(StandardEngine(), std::move(scene), parallel_threshold),
      matrices_(world_) {
  world_.Update();
}

PassReport TestWorld::Apply(const Batch& batch) {
  Transaction transaction(world_.scene());
  const auto error = transaction.Stage(batch);
  CHECK(!error) << error->DebugString();
  world_.Apply(transaction.effects());
  return world_.Update();
}

void TestWorld::Add(std::string_view id, std::string_view parent,
                    std::string_view fields) {
  Edit(
      absl::StrFormat("create:{id:'%s', parent:'%s', %s}", id, parent, fields));
}

void TestWorld::AddWall(std::string_view id, Vec2 start, Vec2 end,
                        std::string_view fields) {
  Add(id, "level",
      absl::StrFormat("wall:{start:%s, end:%s, %s}", PointJson(start),
                      PointJson(end), fields));
}

void TestWorld::AddSlab(std::string_view id, const Box& plan,
                        std::string_view fields, std::string_view level) {
  Add(id, level,
      absl::StrFormat("slab:{outline:%s, %s}", PolygonJson(plan), fields));
}

const Mesh* TestWorld::MeshOf(std::string_view id) const {
  const Parts* parts = world_.derived().Get<Parts>(Find(id));
  return parts == nullptr ? nullptr : parts->list.front().mesh.get();
}

Measures TestWorld::Measure(std::string_view id) {
  const Parts* parts = world_.derived().Get<Parts>(Find(id));
  Measures measures;
  if (parts == nullptr) return measures;
  for (const Part& part : parts->list) {
    measures.Add(*part.mesh, MatrixOf(id) * Matrix::Of(part.transform));
  }
  return measures;
}

std::vector<std::string> TestWorld::Warnings() const {
  Diagnostics diagnostics;
  world_.AppendDiagnostics(diagnostics);
  std::vector<std::string> codes;
  for (const Diagnostic& diagnostic : diagnostics) {
    codes.push_back(diagnostic.code);
  }
  return codes;
}

}  // namespace lintel
