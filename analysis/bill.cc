#include "analysis/bill.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "analysis/answers.h"
#include "analysis/bodies.h"
#include "analysis/marks.h"
#include "analysis/rooms.h"
#include "analysis/takeoff.h"
#include "kernel/geometry/work.h"
#include "systems/common/convert.h"
#include "systems/common/layers.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using Properties = google::protobuf::Map<std::string, v1::Property>;
using Row = Bill::Row;
using enum Bill::Section;

// What a price can be for.
struct PriceUnit {
  std::string_view name;
  double Row::* figure;
  // Its size in metres, to the figure's power.
  double size;
};
constexpr double kOneFoot = 0.3048;
constexpr PriceUnit kPriceUnits[] = {
    {"each", nullptr, 1},
    {"m", &Row::length, 1},
    {"m2", &Row::area, 1},
    {"m3", &Row::volume, 1},
    {"ft", &Row::length, kOneFoot},
    {"ft2", &Row::area, kOneFoot* kOneFoot},
    {"ft3", &Row::volume, kOneFoot * kOneFoot * kOneFoot},
    {"yd3", &Row::volume, 27 * kOneFoot * kOneFoot * kOneFoot}};

const v1::Property& PropertyOf(const Properties& properties,
                               std::string_view name) {
  const auto found = properties.find(name);
  return found != properties.end() ? found->second
                                   : v1::Property::default_instance();
}

std::string TextOf(const v1::Property& property) {
  if (property.has_number()) return absl::StrFormat("%.15g", property.number());
  if (property.has_flag()) return property.flag() ? "true" : "false";
  return property.text();
}

// Collects rows, and adds up those that say the same.
class Ledger {
 public:
  Ledger(absl::Span<const std::string> columns, bool feet,
         Diagnostics& warnings)
      : columns_(columns), feet_(feet), warnings_(warnings) {}

  // Prices `row` by the properties of `owner`, which is a node's or a
  // material's id.
  void Add(Row row, const Properties& properties, std::string_view owner) {
    row.product_code = TextOf(PropertyOf(properties, "product_code"));
    Price(properties, owner, row);
    std::string texts;
    for (const std::string& name : columns_) {
      const v1::Property& property = PropertyOf(properties, name);
      if (property.has_number()) {
        row.properties.emplace_back(property.number() * row.quantity);
      } else {
        row.properties.emplace_back(TextOf(property));
      }
      absl::StrAppend(
          &texts, property.has_number() ? "#" : "=" + TextOf(property), "\n");
    }
    const auto microns = [](double metres) { return std::round(metres * 1e6); };
    // A shorter mark comes first, so that D2 is before D10.
    const auto [entry, added] = rows_.try_emplace(
        {row.section,
         row.mark.substr(0, 1),
         row.mark.size(),
         row.mark,
         row.name,
         row.kind,
         row.level,
         row.product_code,
         row.unit,
         texts,
         row.unit_price,
         {microns(row.thickness), microns(row.width), microns(row.height)}},
        row);
    if (!added) Sum(row, entry->second);
  }

  Bill Finish() && {
    Bill bill;
    for (auto& [key, row] : rows_) bill.rows.push_back(std::move(row));
    return bill;
  }

 private:
  using Key =
      std::tuple<Bill::Section, std::string, size_t, std::string, std::string,
                 std::string, std::string, std::string, std::string,
                 std::string, std::optional<double>, std::array<double, 3>>;

  static void Sum(const Row& row, Row& sum) {
    sum.count += row.count;
    for (const auto figure :
         {&Row::length, &Row::area, &Row::volume, &Row::quantity}) {
      sum.*figure += row.*figure;
    }
    for (size_t i = 0; i < row.properties.size(); ++i) {
      if (double* total = std::get_if<double>(&sum.properties[i])) {
        *total += std::get<double>(row.properties[i]);
      }
    }
  }

  // A price or a weight with no `unit` is for a metric one, so that it means
  // the same in a bill in feet.
  std::string DefaultUnit(Bill::Section section,
                          const Properties& properties) const {
    const auto is_number = [&](std::string_view name) {
      return PropertyOf(properties, name).has_number();
    };
    const bool is_metric = !feet_ || is_number("unit_price") ||
                           std::ranges::any_of(columns_, is_number);
    std::string length = is_metric ? "m" : "ft";
    if (section == kLines) return length;
    return section == kMaterials || section == kRooms ? length + "2" : "each";
  }

  void Price(const Properties& properties, std::string_view owner, Row& row) {
    const v1::Property& price = PropertyOf(properties, "unit_price");
    row.unit = absl::StrReplaceAll(TextOf(PropertyOf(properties, "unit")),
                                   {{"²", "2"}, {"³", "3"}});
    if (row.unit.empty()) row.unit = DefaultUnit(row.section, properties);
    const auto* const unit =
        std::ranges::find(kPriceUnits, row.unit, &PriceUnit::name);
    if (unit == std::end(kPriceUnits)) {
      return Warn(owner, "unit must be each, m, m2, m3, ft, ft2, ft3 or yd3");
    }
    row.quantity =
        unit->figure != nullptr ? row.*unit->figure / unit->size : row.count;
    if (price.has_number()) {
      row.unit_price = price.number();
    } else if (price.value_case() != v1::Property::VALUE_NOT_SET) {
      Warn(owner, "unit_price must be a number");
    }
  }

  void Warn(std::string_view owner, std::string_view cause) {
    if (!warned_.emplace(owner).second) return;
    warnings_.push_back(
        {"not-priced",
         {},
         absl::StrCat(owner, ": it is not priced: properties.", cause)});
  }

  const absl::Span<const std::string> columns_;
  const bool feet_;
  Diagnostics& warnings_;
  std::set<std::string> warned_;
  std::map<Key, Row> rows_;
};

std::string LevelNameOf(const PlacedNode& placed) {
  return placed.level != nullptr ? TitleOfLevel(*placed.level) : "";
}

// Adds the rows of nodes to a ledger.
class Surveyor {
 public:
  // `painted` holds the quantities by node and material.
  Surveyor(const Model& model, const Marks& marks,
           const v1::ComputeQuantitiesResponse& painted, Ledger& ledger)
      : model_(model), marks_(marks), ledger_(ledger) {
    for (const v1::Quantity& row : painted.rows()) {
      painted_[row.node()].push_back(&row);
    }
  }

  void Add(const PlacedNode& placed) {
    const ModelNode& node = *placed.node;
    if (placed.level == &placed && !node.carrier) AddRooms(placed);
    const Properties& properties = node.look().properties();
    const bool is_product = properties.contains("unit_price") ||
                            properties.contains("product_code");
    if (std::ranges::all_of(node.parts.list, &Part::is_annotation)) {
      // A zone's price is its room's.
      if (is_product && !node.carrier && node.traits->named_area == nullptr) {
        AddProduct(placed, {});
      }
      return;
    }
    const Takeoff takeoff = TakeoffOf(model_, placed, volumes_);
    const bool is_bought = node.traits->category == Traits::Class::kFurnishing;
    if (IsScheduled(placed)) {
      AddOpening(placed, takeoff);
    } else if (is_bought || is_product) {
      AddProduct(placed, takeoff);
    }
    // A node that has its own price is not priced again by its materials.
    if (node.traits->category == Traits::Class::kElement &&
        !properties.contains("unit_price")) {
      AddMaterials(placed, takeoff);
      AddBuiltInWalls(placed);
    }
    for (const auto& [name, extent] : takeoff.lines) {
      if (Length(extent) == 0) continue;
      AddLine(name, Length(extent));
    }
  }

 private:
  std::string MarkOf(const std::string& id) const {
    const auto found = marks_.find(id);
    return found != marks_.end() ? found->second : "";
  }

  void AddRooms(const PlacedNode& level) {
    const Scene& scene = model_.snapshot->world().scene();
    for (const v1::Node* node : RoomsOn(model_, *level.node)) {
      const Takeoff takeoff = TakeoffOfRoom(node->room(), level);
      const std::optional<Handle> zone = scene.Find(node->room().zone());
      const v1::Node& owner = zone ? *scene.node(*zone) : *node;
      ledger_.Add({.section = kRooms,
                   .mark = MarkOf(node->id()),
                   .level = TitleOfLevel(level),
                   .name = node->name(),
                   .count = 1,
                   .height = takeoff.height,
                   .length = takeoff.length,
                   .area = takeoff.net_area,
                   .volume = takeoff.volume},
                  owner.properties(), owner.id());
    }
  }

  void AddOpening(const PlacedNode& placed, const Takeoff& takeoff) {
    const ModelNode& node = *placed.node;
    const auto type_key = node.traits->type_key;
    const std::string_view operation =
        type_key != nullptr ? type_key(model_.ViewOf(node)).operation : "";
    ledger_.Add({.section = node.counted_as() == "door" ? kDoors : kWindows,
                 .mark = MarkOf(node.look().id()),
                 .level = LevelNameOf(placed),
                 .name = node.look().name(),
                 .kind = absl::StrReplaceAll(absl::AsciiStrToLower(operation),
                                             {{"_", " "}, {"notdefined", ""}}),
                 .count = 1,
                 .width = takeoff.length,
                 .height = takeoff.height,
                 .length = takeoff.length,
                 .area = takeoff.net_area},
                node.look().properties(), placed.id());
  }

  void AddProduct(const PlacedNode& placed, const Takeoff& takeoff) {
    const v1::Node& node = placed.node->look();
    std::string name =
        node.ifc().has_type_name() ? node.ifc().type_name() : node.name();
    if (name.empty()) name = node.item().asset().id();
    ledger_.Add({.section = kProducts,
                 .name = std::move(name),
                 .kind = std::string(placed.node->counted_as()),
                 .count = 1,
                 .length = takeoff.length,
                 .area = takeoff.net_area,
                 .volume = takeoff.volume},
                node.properties(), placed.id());
  }

  // A line is priced by the scene's material that has its name as id.
  void AddLine(std::string_view name, double length) {
    const auto& materials = model_.resources->materials();
    const auto found = materials.find(name);
    ledger_.Add(
        {.section = kLines, .name = std::string(name), .length = length},
        found != materials.end() ? found->second.properties() : Properties(),
        name);
  }

  // A layer has its own area and volume. A finish has the area that it shows,
  // and the largest chosen finish also has what volume is in no layer.
  void AddMaterials(const PlacedNode& placed, const Takeoff& takeoff) {
    const ModelNode& node = *placed.node;
    std::map<std::string, const v1::Material*> finishes;
    std::set<std::string> layered;
    double rest = takeoff.volume;
    for (const Part& part : node.parts.list) {
      for (const Mesh::Section& section : part.mesh->sections) {
        finishes.insert(model_.PaintOf(node, section.slot));
      }
      if (!part.layer) continue;
      const auto [id, material] =
          model_.PaintOf(node, kLayerSlots[part.layer->index]);
      const double scale =
          std::abs(DeterminantOf(placed.world * Matrix::Of(part.transform)));
      const double volume = takeoff.share * scale * volumes_.Of(*part.mesh);
      const double thickness = part.layer->thickness * std::cbrt(scale);
      AddMaterial(node.counted_as(), id, *material,
                  {.thickness = thickness,
                   .area = volume / thickness,
                   .volume = volume});
      layered.insert(id);
      rest -= volume;
    }
    std::vector<const v1::Quantity*>& rows = painted_[placed.id()];
    std::ranges::stable_sort(rows, std::greater(), [](const v1::Quantity* row) {
      return std::pair(!row->material().starts_with("default:"),
                       row->net_area());
    });
    for (double volume = rest > 1e-6 ? rest : 0;
         const v1::Quantity* row : rows) {
      const auto finish = finishes.find(row->material());
      if (finish == finishes.end() || layered.contains(row->material())) {
        continue;
      }
      if (row->net_area() < 1e-6 && volume == 0) continue;
      AddMaterial(
          node.counted_as(), finish->first, *finish->second,
          {.area = row->net_area(), .volume = std::exchange(volume, 0)});
    }
  }

  // Their faces are among the node's finishes, so this adds only their volume.
  void AddBuiltInWalls(const PlacedNode& placed) {
    const Division* const division = volumes_.DivisionOf(model_, *placed.node);
    if (division == nullptr) return;
    const Mesh& mesh = *division->walls.front().mesh;
    const auto largest = std::ranges::max_element(
        mesh.sections, {}, [&](const Mesh::Section& section) {
          return AreaOf(mesh, section, {});
        });
    const auto [id, material] = model_.PaintOf(*placed.node, largest->slot);
    AddMaterial("wall", id, *material,
                {.volume = TakeoffOfWalls(*division, placed, volumes_).volume});
  }

  void AddMaterial(std::string_view kind, const std::string& id,
                   const v1::Material& material, Row row) {
    row.section = kMaterials;
    row.name = material.name().empty() ? id : material.name();
    row.kind = kind;
    row.count = 1;
    ledger_.Add(std::move(row), material.properties(), id);
  }

  const Model& model_;
  const Marks& marks_;
  Ledger& ledger_;
  absl::flat_hash_map<std::string_view, std::vector<const v1::Quantity*>>
      painted_;
  Volumes volumes_;
};

}  // namespace

double Bill::Row::Price() const {
  return std::round(unit_price.value_or(0) * quantity * 100) / 100;
}

double Bill::TotalPrice() const {
  double total = 0;
  for (const Row& row : rows) total += row.Price();
  return total;
}

std::optional<double> Bill::TotalOf(size_t property) const {
  std::optional<double> total;
  for (const Row& row : rows) {
    if (const double* number = std::get_if<double>(&row.properties[property])) {
      total = total.value_or(0) + *number;
    }
  }
  return total;
}

absl::StatusOr<Bill> Bill::Of(const Model& model,
                              absl::Span<const std::string> properties,
                              bool feet, Diagnostics& warnings) {
  if (properties.size() > 64) {
    return absl::InvalidArgumentError("properties may have at most 64 names");
  }
  ASSIGN_OR_RETURN(const Marks marks, MarksOf(model));
  v1::ComputeQuantitiesRequest request;
  request.add_group_by(v1::GROUPING_NODE);
  request.add_group_by(v1::GROUPING_MATERIAL);
  ASSIGN_OR_RETURN(const auto painted, Answer(model, request));
  Ledger ledger(properties, feet, warnings);
  Surveyor surveyor(model, marks, painted, ledger);
  const std::deque<PlacedNode> nodes = PlaceVisible(model);
  for (const PlacedNode& placed : nodes) {
    if (Work::Halted()) return absl::CancelledError();
    surveyor.Add(placed);
  }
  return std::move(ledger).Finish();
}

std::string_view NameOf(Bill::Section section) {
  constexpr std::string_view kNames[] = {"materials", "lines",   "products",
                                         "doors",     "windows", "rooms"};
  return kNames[static_cast<int>(section)];
}

}  // namespace lintel
