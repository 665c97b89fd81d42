#include "formats/ifc/write/openings.h"

#include <algorithm>
#include <list>

#include "absl/strings/str_cat.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/model/geometry.h"
#include "formats/ifc/write/properties.h"
#include "kernel/schedule/spawn_queue.h"
#include "systems/common/convert.h"

namespace lintel::ifc {
namespace {

// How far an opening that cuts reaches past each face, as some programs'
// booleans need.
constexpr double kOvercut = 0.01;

}  // namespace

SweptSolid TakeHoles(SweptSolid& slab) {
  SweptSolid holes = {.frame = slab.frame,
                      .y = {slab.y.from - kOvercut, slab.y.to + kOvercut}};
  if (slab.area.size() != 1) return holes;
  for (Ring& hole : std::exchange(slab.area[0].holes, {})) {
    std::ranges::reverse(hole);
    holes.area.push_back({std::move(hole)});
  }
  return holes;
}

void OpeningWriter::AddOpeningsOf(const PlacedNode& host,
                                  const Element& element) {
  AddCutOpenings(host, element);
  if (host.node->traits->voids == nullptr) return;
  const NodeView view = model_.ViewOf(*host.node);
  for (const Void& hole : host.node->traits->voids(view)) {
    const std::string id =
        absl::StrCat(host.node->derived ? host.id() : "", hole.filler);
    holes_[{&host, hole.filler}] = {
        AddVoid(hole, view.Named(hole.filler), id, host.world, element),
        hole.is_door};
  }
}

// A hole of a slab takes the name of an opening that a file had there. The
// file's other openings have no shape, since the element's has their holes
// already.
void OpeningWriter::AddCutOpenings(const PlacedNode& host,
                                   const Element& element) {
  std::list<const v1::Ifc::Opening*> given;
  for (const v1::Ifc::Opening& each : host.node->authored->ifc().openings()) {
    given.push_back(&each);
  }
  int count = 0;
  const auto add = [&](const v1::Ifc::Opening& opening, const Matrix& world,
                       Ref shape) {
    const std::string id = absl::StrCat("hole ", ++count, " of ", host.id());
    const IfcRoot root = document_.Root(
        "opening", id, opening.has_name() ? opening.name() : "Opening",
        opening.id());
    kept_.try_emplace(opening.id(), Add(root, "", world, shape, id, element));
  };
  for (const Shape& hole : element.holes.area) {
    const Box bounds = BoundsOf(Placed(element.holes.frame, hole.outline));
    const auto found =
        std::ranges::find_if(given, [&](const v1::Ifc::Opening* each) {
          const Vec2 centre = InPlan(ToVec3(each->centre()));
          return bounds.Touches({centre, centre});
        });
    const SweptSolid solid = {
        .frame = element.holes.frame, .area = {hole}, .y = element.holes.y};
    add(found != given.end() ? **found : v1::Ifc::Opening::default_instance(),
        element.place.world,
        AddSweptSolid(document_, solid, Within(element.place.world, host.world),
                      {}));
    if (found != given.end()) given.erase(found);
  }
  for (const v1::Ifc::Opening* each : given) {
    add(*each, host.world * Matrix{.origin = ToVec3(each->centre())}, {});
  }
}

// The opening of a wall which has its holes already is only for reference.
Ref OpeningWriter::AddVoid(const Void& hole, const NodeView& filler,
                           const std::string& id, const Matrix& world,
                           const Element& host) {
  const v1::Node& node = filler.authored();
  const bool is_empty = filler.hidden() || filler.Get<Parts>() == nullptr;
  const double reach = hole.depth / 2 + (host.swept ? kOvercut : 0);
  const SweptSolid solid = {.frame = {{{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}},
                            .area = {{hole.profile}},
                            .y = {-reach, reach}};
  const std::string_view given = node.ifc().has_opening_id() || !is_empty
                                     ? node.ifc().opening_id()
                                     : GivenId(node);
  const Ref opening =
      Add(document_.Root("opening", id, "Opening", given),
          std::string(hole.filler), world * Matrix::Of(hole.frame),
          AddSweptSolid(document_, solid, {}, {},
                        host.swept ? "Body" : "Reference"),
          id, host);
  if (is_empty) {
    Properties properties =
        node.ifc().has_opening_id() ? Properties() : PropertiesOf(node);
    AddDefinition(node, /*with_transform=*/true, properties);
    AddPropertySets(document_, properties, DerivedId(id, "opening"), opening);
  }
  return opening;
}

Ref OpeningWriter::Add(IfcRoot root, std::string tag, const Matrix& world,
                       Ref shape, const std::string& id, const Element& host) {
  IfcProduct product = {std::move(root), "",
                        AddPlacement(document_, world, host.place).ref};
  if (shape) {
    product.representation =
        document_.Add(IfcProductDefinitionShape{.representations = {shape}});
  }
  const Ref opening = document_.Add(
      IfcElement{std::move(product), std::move(tag), {{{"", Enum{"OPENING"}}}}},
      "IfcOpeningElement");
  document_.Add(
      IfcRelVoidsElement{document_.Root("voids", id), host.ref, opening});
  return opening;
}

const OpeningWriter::Hole* OpeningWriter::HoleOf(
    const PlacedNode& placed) const {
  const bool in_bare =
      placed.node->look().has_element() && placed.parent != nullptr &&
      placed.node->traits->category == Traits::Class::kOpening &&
      placed.parent->node->parts.list.empty();
  const PlacedNode& cutter = in_bare ? *placed.parent : placed;
  const auto hole = holes_.find({cutter.parent, cutter.node->look().id()});
  return hole != holes_.end() ? &hole->second : nullptr;
}

void OpeningWriter::Fill(const PlacedNode& placed, Ref element) {
  if (const Hole* hole = HoleOf(placed)) {
    document_.Add(IfcRelFillsElement{document_.Root("fills", placed.id()),
                                     hole->ref, element});
  } else if (!placed.node->authored->ifc().opening_id().empty()) {
    fillings_.emplace_back(&placed, element);
  }
}

void OpeningWriter::Finish() {
  for (const auto& [placed, element] : fillings_) {
    if (const auto opening =
            kept_.extract(placed->node->authored->ifc().opening_id())) {
      document_.Add(IfcRelFillsElement{document_.Root("fills", placed->id()),
                                       opening.mapped(), element});
    }
  }
}

}  // namespace lintel::ifc
