#ifndef LINTEL_ANALYSIS_DRAWING_SOURCE_H_
#define LINTEL_ANALYSIS_DRAWING_SOURCE_H_

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/bodies.h"
#include "analysis/drawing/drawing.h"
#include "analysis/drawing/notation.h"
#include "analysis/marks.h"
#include "analysis/viewpoint.h"

namespace lintel::drawing {

// What all the drawings of one file are made from. It points into itself, so it
// is not copied.
struct Source {
  // How one material is shown where it is cut.
  struct Key {
    std::string name;
    Style style;
  };
  // A section of the file, whose line the plans show.
  struct SectionLine {
    Matrix frame;
    std::string letter;
  };

  // `unscoped` is the same model with all of its levels.
  Source(Model scoped, Model unscoped, Notation units, Marks opening_marks);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  // Returns the key of a layer's material, by its id.
  Key KeyOf(std::string_view material) const;
  // Returns the mark of a door, a window or a room, or "" if it has none.
  std::string_view MarkOf(std::string_view id) const {
    const auto found = marks.find(id);
    return found != marks.end() ? std::string_view(found->second) : "";
  }

  const Model model;
  const std::deque<PlacedNode> nodes;
  const std::vector<PlacedPart> parts;
  // What rises into a level from others is drawn in its plan, even if those are
  // out of scope.
  const Model every_level;
  const std::deque<PlacedNode> every_node;
  const double ground;
  const Notation notation;
  const Marks marks;
  std::map<std::string, Key, std::less<>> keys;
  std::vector<SectionLine> sections;
};

// Something that can be drawn at any scale.
struct Subject {
  // Its size in metres, without dimensions and captions.
  Vec2 size;
  std::function<Drawing(double ratio)> draw;
};

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_SOURCE_H_
