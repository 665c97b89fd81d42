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
  // The reference line, along which walls meet, and the centreline, at whose
  // start the wall has its frame.
  Centreline line;
  Centreline centre;
};

// Returns the enabled walls of `parent`, in order of id.
std::vector<Wall> WallsIn(const Draft& draft, const std::string& parent);
// Returns the distance, in metres, within which two wall ends meet.
double ToleranceIn(const Draft& draft);

// Returns a CODE_INVALID_VALUE refusal that names `node` and its `field`.
Refusal Invalid(std::string_view node, std::string_view field,
                std::string_view reason);
// Refuses the edit's `field` unless `id` names a wall that is not disabled.
Refusal CheckIsWall(const Draft& draft, const std::string& id,
                    std::string_view field);
// Refuses `point` unless its x and z are finite and within ±1e9.
Refusal CheckPoint(const v1::Point& point, std::string_view node,
                   std::string_view field);

// Rounds to a nanometre, so that a round number stays round.
double Tidied(double length);
// Converts a point, and rounds its coordinates as Tidied does.
v1::Point ToPoint(Vec2 point);
// Returns an update of the node `id` that sets nothing yet.
v1::Edit UpdateOf(const std::string& id);

// In the next three functions, points and directions are in the level's plan. A
// station is a distance along the line from its start. StationNear uses the
// nearest point between the line's two ends.
Vec2 PointAt(const Centreline& line, double station);
Vec2 TangentAt(const Centreline& line, double station);
double StationNear(const Centreline& line, Vec2 point);

// Returns the stations of `line` at which it passes through `other`, in order.
std::vector<double> Crossings(const Centreline& line, const Centreline& other);

// Each function below stages in `draft` the basic edits that carry out one plan
// edit (see plan_edits.proto), or returns the reason for refusing it.
Refusal MoveJunction(const v1::MoveJunction& move, Draft& draft);
Refusal SplitWall(const v1::SplitWall& split, Draft& draft);
Refusal MergeWalls(const v1::MergeWalls& merge, Draft& draft);
Refusal InsertWall(v1::Node wall, Draft& draft);
Refusal MakeRoom(const v1::MakeRoom& room, Draft& draft);

}  // namespace lintel::plan

#endif  // LINTEL_SYSTEMS_WALL_EDITS_PLAN_H_
