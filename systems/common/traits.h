#ifndef LINTEL_SYSTEMS_COMMON_TRAITS_H_
#define LINTEL_SYSTEMS_COMMON_TRAITS_H_

#include <string>
#include <string_view>
#include <vector>

#include "systems/common/node_view.h"
#include "systems/common/plan_sheet.h"

namespace lintel {

// The lengths and areas of one node, as docs/answers.md defines them. A figure
// that its kind does not have is zero.
struct Takeoff {
  // A straight line that is counted in a row of its own, such as a ridge.
  struct Line {
    std::string_view name;
    Vec3 extent;
  };

  double length = 0;
  double gross_area = 0;
  double net_area = 0;
  // The volume is always measured from the node's parts. One that a kind sets
  // is ignored.
  double volume = 0;
  double height = 0;
  // The fraction of the length, the areas and the volume that counts; `height`
  // and `lines` count whole. It is below 1 where the node overlaps another,
  // which is credited with what they share.
  double share = 1;
  std::vector<Line> lines;
};

// Returns the area of a shape, whose rings may cross and overlap. Returns zero
// if they are too tangled to resolve.
double AreaOf(const Shape& shape);

// Returns a flat shape's perimeter, and its area with and without its holes.
Takeoff TakeoffOfSurface(const Shape& shape);

// What the nodes of one type have in common. A door of 900 by 2100 mm has the
// sizes {0.9, 2.1}, and no product.
struct TypeKey {
  std::vector<double> sizes;
  std::string product;
  // IFC's word for how a door opens or how a window is divided, or empty.
  std::string_view operation;
  // True if `operation` describes the node once it is given a half turn. IFC's
  // doors all open toward -Z.
  bool turned = false;
};

// A hole right through a node, which one of its children fills.
struct Void {
  std::string_view filler;
  bool is_door;
  // The profile lies in the plane z = 0 of this frame, which is relative to the
  // frame of the node that has the hole.
  Transform frame;
  Ring profile;
  double depth;
};

// A node as it is placed in the plan of its level.
struct NodeInPlan {
  // The node's id. A copy has its own id here, while `view` shows the node that
  // was copied.
  std::string_view id;
  NodeView view;
  Matrix placement;
  // True if the node's parent is the level itself.
  bool on_level;
};

// See division.h and swept_solid.h.
struct Division;
struct SweptSolid;

// What a kind tells the rest of the program about itself. Answers, plans and
// IFC files know kinds by nothing else, so a plugin's kind takes part in them
// as a built-in one does. Each function may be null, and may run on any thread.
struct Traits {
  enum class Class {
    kElement,
    // A door or a window. It is counted even if it is only a hole.
    kOpening,
    // Furniture or a fitting. It takes nothing off the finished area of what it
    // covers, and stays when the kind that holds it is omitted.
    kFurnishing,
    // A mark in plans, such as a dimension. It has a symbol but no parts.
    kAnnotation,
    // Sites, buildings and storeys make up the spatial structure of a project.
    kSite,
    kBuilding,
    kStorey,
  };
  // Symbols are drawn in this order. A plan's dimensions are those of its
  // walls.
  enum class Layer {
    kFloors,
    kFurniture,
    kStairs,
    kFences,
    kColumns,
    kWalls,
    kNotes
  };
  using Symbol = void (*)(const NodeInPlan&, const PlanSheet&);

  Class category = Class::kElement;
  // The IFC4 class, such as "IfcWall". If it is empty, IfcBuildingElementProxy
  // is used.
  std::string_view ifc_class;
  // One of the predefined types of that class.
  std::string_view ifc_type = "NOTDEFINED";
  // True if the node's parts are made of solids that overlap. Its volume is
  // then that of their union.
  bool solids_overlap = false;
  // True if the material slots are faces of one solid, as a wall's are. False
  // if each is a solid of its own, as a door's glass and frame are.
  bool slots_are_faces = false;

  // Returns the node's figures in its own frame.
  Takeoff (*measure)(const NodeView&) = nullptr;
  TypeKey (*type_key)(const NodeView&) = nullptr;
  std::vector<Void> (*voids)(const NodeView&) = nullptr;
  // Separates the walls that are built into the node, such as a roof's gables,
  // from the rest of it. Quantities and IFC files count them as walls.
  Division (*divide)(const NodeView&) = nullptr;

  Layer layer = Layer::kFurniture;
  Symbol draw = nullptr;
  // Draws a child of a level in the plan of the next level, under its floors.
  Symbol draw_from_above = nullptr;
  // Draws the walls that are built into the node. It is called for every level
  // of the node's building, with the node's placement in that level.
  Symbol draw_walls = nullptr;
  // Returns the area, in the node's frame, that a plan labels with its name.
  Ring (*named_area)(const NodeView&) = nullptr;

  // Describes the node's structure, before its voids are cut, as an extrusion.
  // Returns false if it is none; an IFC file then has the node's triangles.
  bool (*sweep)(const NodeView&, SweptSolid&) = nullptr;
  // The word by which quantities and `omit` know the node, if it is not the
  // name of its kind.
  std::string_view name;
  // Returns the traits of one node, for a kind whose nodes differ in what they
  // are. They replace these, and must outlive the engine.
  const Traits& (*variant)(const v1::Node&) = nullptr;
};

// The traits of a kind that no plugin describes.
inline constexpr Traits kPlainTraits;

// The traits of a kind whose shapes are no particular building element.
inline constexpr Traits kProxyTraits = {.ifc_class = "IfcBuildingElementProxy"};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_TRAITS_H_
