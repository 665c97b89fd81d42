#ifndef LINTEL_SYSTEMS_WALL_EDITS_PLAN_H_
#define LINTEL_SYSTEMS_WALL_EDITS_PLAN_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/centreline.h"
#include "kernel/scene/transaction.h"

namespace lintel::plan {

using Draft = Transaction::Draft;
using Refusal = Transaction::Refusal;

// No edit leaves a shorter piece of wall.
inline constexpr double kShortest = 0.01;

// An enabled wall, as it was staged when this was made.
struct Wall {
  explicit Wall(const v1::Node& wall);
  const std::string& id() const { return node->id(); }

  const v1::Node* node;
  Centreline line;
};

// In order of id.
std::vector<Wall> WallsIn(const Draft& draft, const std::string& parent);
double ToleranceIn(const Draft& draft);

Refusal Invalid(std::string_view node, std::string_view field,
                std::string_view reason);
Refusal CheckIsWall(const Draft& draft, const std::string& id,
                    std::string_view field);
Refusal CheckPoint(const v1::Point& point, std::string_view node,
                   std::string_view field);

// To a nanometre, so that what was round stays round.
double Tidied(double length);
v1::Point ToPoint(Vec2 point);
// An update that sets nothing yet.
v1::Edit UpdateOf(const std::string& id);

// These are all in the level's plan.
Vec2 PointAt(const Centreline& line, double station);
Vec2 TangentAt(const Centreline& line, double station);
double StationNear(const Centreline& line, Vec2 point);
double DistanceTo(const Centreline& line, Vec2 point);
// The stations of `line` at which it passes through `other`, in order.
std::vector<double> Crossings(const Centreline& line, const Centreline& other);

Refusal MoveJunction(const v1::MoveJunction& move, Draft& draft);
Refusal SplitWall(const v1::SplitWall& split, Draft& draft);
Refusal MergeWalls(const v1::MergeWalls& merge, Draft& draft);
Refusal InsertWall(v1::Node wall, Draft& draft);
Refusal MakeRoom(const v1::MakeRoom& room, Draft& draft);

}  // namespace lintel::plan

#endif  // LINTEL_SYSTEMS_WALL_EDITS_PLAN_H_
