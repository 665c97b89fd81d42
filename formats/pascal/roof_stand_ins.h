#ifndef LINTEL_FORMATS_PASCAL_ROOF_STAND_INS_H_
#define LINTEL_FORMATS_PASCAL_ROOF_STAND_INS_H_

#include "lintel/v1/scene.pb.h"

// The editor's roof segments are rectangles, with a deck and shingles. These
// functions give it the nearest to a segment that follows walls or has layers.

namespace lintel::pascal {

// Gives each segment that has layers a deck and shingles as thick. Makes each
// that follows walls a hip or a gable over the rectangle round those walls, and
// keeps its children where they are. The fields that the editor lacks stay set.
void MakeRoofStandIns(google::protobuf::RepeatedPtrField<v1::Node>& nodes);

// Removes from `stand_in` the place and the shape that it took from the walls.
// `own` is the segment that it stands in for.
void RestoreFollower(const v1::Node& own, v1::Node& stand_in);

// Changes the position of `child` from the frame of the segment `from` to that
// of the segment `to`, so that it stays where it is in plan.
void KeepInPlace(const v1::Node& from, const v1::Node& to, v1::Node& child);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_ROOF_STAND_INS_H_
