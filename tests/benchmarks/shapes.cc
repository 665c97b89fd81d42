#include "tests/benchmarks/shapes.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "kernel/scene/usage.h"
#include "systems/common/convert.h"

namespace lintel {
namespace {

constexpr double kRoom = 4;

v1::Node& Create(const std::string& id, const std::string& parent,
                 Batch& batch) {
  v1::Node& node = *batch.Add()->mutable_create();
  node.set_id(id);
  node.set_parent(parent);
  return node;
}

void SetPoint(Vec2 at, v1::Point* point) {
  point->set_x(at.x);
  point->set_z(at.y);
}

void SetSquare(Vec2 corner, double side, v1::Polygon* polygon) {
  for (const Vec2 point :
       Rectangle(corner + Vec2{side, side} / 2, {side, side})) {
    SetPoint(point, polygon->add_points());
  }
}

void AddWall(const std::string& id, const std::string& level, Vec2 start,
             Vec2 end, Batch& batch) {
  v1::Wall& wall = *Create(id, level, batch).mutable_wall();
  SetPoint(start, wall.mutable_start());
  SetPoint(end, wall.mutable_end());
}

void AddWindow(const std::string& wall, double along, Batch& batch) {
  v1::Node& window = Create(absl::StrCat(wall, "/", along), wall, batch);
  window.mutable_window();
  *window.mutable_transform() = ToProto(Transform{{along, 1.4, 0}});
}

void AddWalls(const std::string& level, int side, Batch& batch) {
  for (int i = 0; i <= side; ++i) {
    for (int j = 0; j <= side; ++j) {
      const Vec2 start = Vec2{1.0 * i, 1.0 * j} * kRoom;
      for (const auto& [axis, step] :
           {std::pair("x", Vec2{kRoom, 0}), std::pair("z", Vec2{0, kRoom})}) {
        if (std::max((start + step).x, (start + step).y) > side * kRoom) {
          continue;
        }
        const std::string id = absl::StrCat(level, "/", axis, "/", i, "/", j);
        AddWall(id, level, start, start + step, batch);
        AddWindow(id, kRoom / 2, batch);
      }
    }
  }
}

Batch OneLevel() {
  Batch batch;
  Create("level", "", batch).mutable_level();
  return batch;
}

int SideFor(int count) { return std::lround(std::sqrt(count)); }

std::vector<Batch> RoomsOnOneSlab(int rooms) {
  Batch batch = OneLevel();
  AddWalls("level", SideFor(rooms), batch);
  SetSquare({}, SideFor(rooms) * kRoom,
            Create("slab", "level", batch).mutable_slab()->mutable_outline());
  return {batch};
}

std::vector<Batch> OpeningsInAWall(int openings) {
  Batch batch = OneLevel();
  AddWall("wall", "level", {}, {2.0 * openings, 0}, batch);
  for (int i = 0; i < openings; ++i) AddWindow("wall", 2 * i + 1, batch);
  return {batch};
}

std::vector<Batch> HolesInASlab(int holes) {
  Batch batch = OneLevel();
  const int side = std::ceil(std::sqrt(holes));
  v1::Slab& slab = *Create("slab", "level", batch).mutable_slab();
  SetSquare({-1, -1}, 2 * side + 1, slab.mutable_outline());
  for (int i = 0; i < holes; ++i) {
    const auto [row, column] = std::div(i, side);
    SetSquare({2.0 * column, 2.0 * row}, 1, slab.add_holes());
  }
  return {batch};
}

std::vector<Batch> StemsOnAWall(int stems) {
  Batch batch = OneLevel();
  AddWall("wall", "level", {}, {stems + 1.0, 0}, batch);
  for (int i = 1; i <= stems; ++i) {
    AddWall(absl::StrCat(i), "level", {1.0 * i, 0}, {1.0 * i, 3}, batch);
  }
  return {batch};
}

std::vector<Batch> Depth(int depth) {
  Batch batch;
  for (int i = 0; i < depth; ++i) {
    Create(absl::StrCat(i), i == 0 ? "" : absl::StrCat(i - 1), batch)
        .mutable_item();
  }
  return {batch};
}

// They are made; each moved into the same gap; and deleted in a random order.
std::vector<Batch> Siblings(int count) {
  std::vector<Batch> batches(3);
  for (int i = 0; i < count; ++i) {
    Create(absl::StrCat(i), "", batches[0]).mutable_group();
    batches[2].Add()->mutable_delete_()->set_id(absl::StrCat(i));
    if (i < 2) continue;
    v1::Edit::Move& move = *batches[1].Add()->mutable_move();
    move.set_id(absl::StrCat(i));
    move.set_before("1");
  }
  std::shuffle(batches[2].pointer_begin(), batches[2].pointer_end(),
               std::mt19937(1));
  return batches;
}

constexpr Workload kShapes[] = {
    {"rooms on one slab", 2000, RoomsOnOneSlab},
    {"openings in a wall", 500, OpeningsInAWall},
    {"holes in a slab", 1000, HolesInASlab},
    {"stems on a wall", 1000, StemsOnAWall},
    {"levels of hierarchy", static_cast<int>(kMaxDepth.standard), Depth},
    {"siblings", 100'000, Siblings},
};

}  // namespace

absl::Span<const Workload> HardShapes() { return kShapes; }

Batch GridOfRooms(int levels, int rooms_a_side) {
  Batch batch;
  Create("building", "", batch).mutable_building();
  for (int ordinal = 0; ordinal < levels; ++ordinal) {
    const std::string level = absl::StrCat(ordinal);
    Create(level, "building", batch).mutable_level()->set_ordinal(ordinal);
    AddWalls(level, rooms_a_side, batch);
    for (int i = 0; i < rooms_a_side * rooms_a_side; ++i) {
      const auto [row, column] = std::div(i, rooms_a_side);
      const Vec2 corner = {column * kRoom, row * kRoom};
      const std::string room = absl::StrCat(level, "/", column, "/", row);
      SetSquare(corner, kRoom,
                Create(room + "/slab", level, batch)
                    .mutable_slab()
                    ->mutable_outline());
      SetSquare(corner, kRoom,
                Create(room + "/ceiling", level, batch)
                    .mutable_ceiling()
                    ->mutable_outline());
    }
  }
  return batch;
}

}  // namespace lintel
