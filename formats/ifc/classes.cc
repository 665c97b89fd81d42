#include "formats/ifc/classes.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "formats/decimal.h"

namespace lintel::ifc {
namespace {

constexpr std::string_view kOperation = ",.NOTDEFINED.,$,$";

constexpr Class kClasses[] = {
    {"IfcWall", "Qto_WallBaseQuantities", "Length", "GrossSideArea",
     "NetSideArea", "NetVolume"},
    {"IfcSlab", "Qto_SlabBaseQuantities", "Perimeter", "GrossArea", "NetArea",
     "NetVolume"},
    {"IfcCovering", "Qto_CoveringBaseQuantities", "", "GrossArea", "NetArea"},
    {.name = "IfcDoor",
     .set = "Qto_DoorBaseQuantities",
     .length = "Width",
     .gross_area = "Area",
     .after_type = kOperation},
    {.name = "IfcWindow",
     .set = "Qto_WindowBaseQuantities",
     .length = "Width",
     .gross_area = "Area",
     .after_type = kOperation},
    {"IfcRoof", "Qto_RoofBaseQuantities", "", "", "NetArea"},
    {"IfcColumn", "Qto_ColumnBaseQuantities", "Length", "", "", "NetVolume"},
    {"IfcBeam", "Qto_BeamBaseQuantities", "Length", "", "", "NetVolume"},
    {"IfcChimney", "Qto_ChimneyBaseQuantities", "Length"},
    {"IfcRailing", "Qto_RailingBaseQuantities", "Length"},
    {.name = "IfcFurniture", .before_type = ".NOTDEFINED.,"},
    {"IfcSpace", "Qto_SpaceBaseQuantities", "NetPerimeter", "GrossFloorArea",
     "NetFloorArea", "NetVolume", "Height"},
};

}  // namespace

Class ClassNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kClasses, name, &Class::name);
  if (found != std::end(kClasses)) return *found;
  return {name.empty() ? kProxyTraits.ifc_class : name};
}

std::string TypeNameOf(std::string_view kind, const TypeKey& key) {
  if (!key.product.empty()) return key.product;
  std::string name(kind);
  name[0] = absl::ascii_toupper(name[0]);
  for (const char* joint = " "; const double size : key.sizes) {
    absl::StrAppend(&name, std::exchange(joint, " x "),
                    Decimal(size * 1000, 1));
  }
  return name;
}

std::string TailOf(const Class& type, const TypeKey& key) {
  if (type.after_type != kOperation) return kNone;
  // A door or a window gives its height and then its width.
  const auto size = [&](size_t i) {
    return i < key.sizes.size() && key.sizes[i] >= 1e-6 ? Real(key.sizes[i])
                                                        : kNone;
  };
  return absl::StrCat(size(1), ",", size(0), ",$,$,$");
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
