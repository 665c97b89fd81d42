#include "formats/ifc/classes.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "formats/decimal.h"

namespace lintel::ifc {
namespace {

constexpr Class kProxy = {"", "IFCBUILDINGELEMENTPROXY", ".NOTDEFINED."};

constexpr Class kClasses[] = {
    {"wall", "IFCWALL", ".SOLIDWALL.", "Qto_WallBaseQuantities", "Length",
     "GrossSideArea", "NetSideArea", "NetVolume"},
    {"slab", "IFCSLAB", ".FLOOR.", "Qto_SlabBaseQuantities", "Perimeter",
     "GrossArea", "NetArea", "NetVolume"},
    {"ceiling", "IFCCOVERING", ".CEILING.", "Qto_CoveringBaseQuantities", "",
     "GrossArea", "NetArea"},
    {"trim", "IFCCOVERING", ".MOLDING."},
    {"door", "IFCDOOR", ".DOOR.,.NOTDEFINED.,$,$", "Qto_DoorBaseQuantities",
     "Width", "Area"},
    {"window", "IFCWINDOW", ".WINDOW.,.NOTDEFINED.,$,$",
     "Qto_WindowBaseQuantities", "Width", "Area"},
    {"roof", "IFCROOF", ".NOTDEFINED.", "Qto_RoofBaseQuantities", "", "",
     "NetArea"},
    {"stair", "IFCSTAIR", ".NOTDEFINED.", "Qto_StairBaseQuantities"},
    {"column", "IFCCOLUMN", ".COLUMN.", "Qto_ColumnBaseQuantities", "Length",
     "", "", "NetVolume"},
    {"fence", "IFCRAILING", ".GUARDRAIL.", "Qto_RailingBaseQuantities",
     "Length"},
    {"item", "IFCFURNITURE", ".NOTDEFINED.,.NOTDEFINED."},
    {"site", "IFCGEOGRAPHICELEMENT", ".TERRAIN."},
    {"room", "IFCSPACE", "", "Qto_SpaceBaseQuantities", "NetPerimeter",
     "GrossFloorArea", "NetFloorArea", "NetVolume", "Height"},
};

std::string Millimetres(double metres) { return Decimal(metres * 1000, 1); }

template <typename Opening>
std::string SizeOf(const Opening& opening) {
  return absl::StrCat(" ", Millimetres(opening.width()), " x ",
                      Millimetres(opening.height()));
}

template <typename Opening>
std::string OpeningTail(const Opening& opening) {
  const auto positive = [](double length) {
    return length >= 1e-6 ? Real(length) : kNone;
  };
  return absl::StrCat(positive(opening.height()), ",",
                      positive(opening.width()), ",$,$,$");
}

}  // namespace

const Class& ClassOf(std::string_view kind) {
  const auto* const found = std::ranges::find(kClasses, kind, &Class::kind);
  return found != std::end(kClasses) ? *found : kProxy;
}

std::string TypeNameOf(const ModelNode& node, std::string_view kind) {
  const v1::Node& look = node.look();
  std::string name(kind);
  name[0] = absl::ascii_toupper(name[0]);
  if (kind == "wall") {
    return absl::StrCat(name, " ", Millimetres(look.wall().thickness()));
  }
  if (kind == "slab") {
    return absl::StrCat(name, " ", Millimetres(look.slab().thickness()));
  }
  if (look.has_door()) return name + SizeOf(look.door());
  if (look.has_window()) return name + SizeOf(look.window());
  return look.item().asset().id().empty() ? name : look.item().asset().id();
}

std::string TailOf(const v1::Node& node, std::string_view kind) {
  if (node.has_door()) return OpeningTail(node.door());
  if (node.has_window()) return OpeningTail(node.window());
  return kind == "door" || kind == "window" ? "$,$,$,$,$" : kNone;
}

void AddQuantities(const Class& type, const Takeoff& takeoff,
                   std::string_view id, const Ref& product, Step& step) {
  std::vector<Ref> quantities;
  const auto add = [&](std::string_view entity, std::string_view name,
                       double value) {
    if (!name.empty() && value > 0) {
      quantities.push_back(
          step.Add(entity, Text(name), kNone, kNone, Real(value), kNone));
    }
  };
  add("IFCQUANTITYLENGTH", type.length, takeoff.length);
  add("IFCQUANTITYLENGTH", type.height, takeoff.height);
  add("IFCQUANTITYAREA", type.gross_area, takeoff.gross_area);
  add("IFCQUANTITYAREA", type.net_area, takeoff.net_area);
  add("IFCQUANTITYVOLUME", type.volume, takeoff.volume);
  if (quantities.empty()) return;
  const Ref set =
      step.Add("IFCELEMENTQUANTITY", Guid("quantities", id), kNone,
               Text(type.set), kNone, "'BaseQuantities'", ListOf(quantities));
  step.Add("IFCRELDEFINESBYPROPERTIES", Guid("quantified", id), kNone, kNone,
           kNone, List(product), set);
}

}  // namespace lintel::ifc
