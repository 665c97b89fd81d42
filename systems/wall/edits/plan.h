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

// The shortest piece of wall that an edit may leave, in metres.
inline constexpr double kShortest = 0.01;

// An enabled wall, as the draft had it when this object was made.
struct Wall {
  explicit Wall(const v1::Node& wall);
  const std::string& id() const { return node->id(); }

  const v1::Node* node;
  Centreline line;
};

// Returns the enabled walls of `parent`, in order of id.
std::vector<Wall> WallsIn(const Draft& draft, const std::string& parent);
// Returns the scene's junction tolerance, in metres.
double ToleranceIn(const Draft& draft);

Refusal Invalid(std::string_view node, std::string_view field,
                std::string_view reason);
Refusal CheckIsWall(const Draft& draft, const std::string& id,
                    std::string_view field);
Refusal CheckPoint(const v1::Point& point, std::string_view node,
                   std::string_view field);

// Rounds to a nanometre, so that a round number stays round.
double Tidied(double length);
v1::Point ToPoint(Vec2 point);
// Returns an update of the node `id` that sets nothing yet.
v1::Edit UpdateOf(const std::string& id);

// The next four functions take and return points in the level's plan. A station
// is a distance along the line from its start.
Vec2 PointAt(const Centreline& line, double station);
Vec2 TangentAt(const Centreline& line, double station);
double StationNear(const Centreline& line, Vec2 point);
double DistanceTo(const Centreline& line, Vec2 point);
// Returns the stations of `line` at which it passes through `other`, in order.
std::vector<double> Crossings(const Centreline& line, const Centreline& other);

// Each of the functions below stages in `draft` one edit of plan_edits.proto,
// or returns the reason for refusing it.
Refusal MoveJunction(const v1::MoveJunction& move, Draft& draft);
Refusal SplitWall(const v1::SplitWall& split, Draft& draft);
Refusal MergeWalls(const v1::MergeWalls& merge, Draft& draft);
Refusal InsertWall(v1::Node wall, Draft& draft);
Refusal MakeRoom(const v1::MakeRoom& room, Draft& draft);

}  // namespace lintel::plan

#endif  // LINTEL_SYSTEMS_WALL_EDITS_PLAN_H_
