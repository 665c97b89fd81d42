#include "formats/ifc/read/read.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/ifc/model/products.h"
#include "formats/ifc/read/archive.h"
#include "formats/ifc/read/descriptions.h"
#include "formats/ifc/read/products.h"
#include "formats/ifc/read/scene_maker.h"
#include "formats/ifc/read/trial.h"
#include "formats/json/text.h"
#include "kernel/scene/load.h"
#include "wire/status_macros.h"

namespace lintel {
namespace ifc {
namespace {

// The most faults of the file, and of one product, that get a warning each.
constexpr size_t kMostFaults = 20;
constexpr size_t kMostFaultsOfProduct = 3;

// Every length would be wrong if their unit were, so a fault that may hide it
// is an error.
absl::StatusOr<Units> ReadUnits(const StepFile& file,
                                const Relations& relations,
                                std::vector<std::string>& faults) {
  StepReader reader(file);
  Ref assignment = relations.project
                       ? reader.As<IfcProject>(relations.project).units
                       : Ref{};
  if (!assignment) {
    const auto* const any = std::ranges::find(
        file.entries(), kType<IfcUnitAssignment>, &StepFile::Entry::type);
    if (any != file.entries().end()) assignment = any->ref;
  }
  if (!assignment && file.cut_off()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the IFC file is cut off after #",
                     file.entries().back().ref.number, ", before its units"));
  }
  const size_t known = faults.size();
  if (!reader.ok()) faults.push_back(reader.Recover());
  Units units = assignment ? Units(reader, assignment, faults) : Units();
  if (units.has_length() || faults.size() == known) return units;
  return absl::InvalidArgumentError("the IFC file's units cannot be read: " +
                                    faults[known]);
}

void AddFaults(const StepFile& file, std::vector<std::string> faults,
               Diagnostics& warnings) {
  if (file.cut_off()) {
    warnings.push_back({std::string(kIfcCutOff),
                        {},
                        absl::StrCat("the file is cut off after #",
                                     file.entries().back().ref.number,
                                     "; all before that was read")});
  }
  faults.insert(faults.begin(), file.faults().begin(), file.faults().end());
  if (const size_t count = faults.size(); count > kMostFaults) {
    faults.resize(kMostFaults);
    faults.push_back(
        absl::StrCat(count - kMostFaults, " more entities cannot be read"));
  }
  for (std::string& fault : faults) {
    warnings.push_back({"ifc-entity", {}, std::move(fault)});
  }
}

void AddFaults(const Product& product, Diagnostics& warnings) {
  for (const std::string& fault :
       absl::MakeConstSpan(product.faults).subspan(0, kMostFaultsOfProduct)) {
    warnings.push_back(
        {"ifc-entity",
         {product.id()},
         absl::StrCat(product.id(), " (#", product.ref.number, " ",
                      product.entity, ") is not read whole: ", fault)});
  }
}

Ref FirstSite(const Contents& contents) {
  const auto site = std::ranges::find(contents.products, Product::Role::kSite,
                                      &Product::role);
  return site != contents.products.end() ? site->ref : Ref{};
}

absl::StatusOr<v1::Scene> Read(const Engine& engine, std::string_view text,
                               Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const StepFile file, StepFile::Index(text));
  std::vector<std::string> faults;
  const Relations relations = Relations::Of(file, faults);
  ASSIGN_OR_RETURN(const Units units, ReadUnits(file, relations, faults));
  ASSIGN_OR_RETURN(Contents contents, ReadProducts(file, relations, units));
  v1::Scene scene;
  scene.set_format_version(kSceneFormatVersion);
  if (relations.project) {
    GeometryReader reader(file, units);
    *scene.mutable_resources()->mutable_project() =
        ReadProject(reader, relations, FirstSite(contents), faults);
  }
  AddFaults(file, std::move(faults), warnings);
  for (const Product& product : contents.products) AddFaults(product, warnings);

  Palette palette(file, relations, *scene.mutable_resources());
  const SpatialStructure structure(contents);
  std::deque<Draft> drafts = DraftsOf(contents, structure);
  RETURN_IF_ERROR(SettleDrafts(engine, structure, palette, drafts));
  MakeScene(contents, structure, drafts, palette, scene, warnings);
  for (const auto& [entity, count] : relations.left_out) {
    warnings.push_back(
        {"ifc-read", {}, absl::StrCat(entity, ": ", count, " left out"), true});
  }
  return scene;
}

}  // namespace
}  // namespace ifc

bool LooksLikeIfc(std::string_view bytes) {
  return ifc::IsZip(bytes) || ifc::StepFile::Begins(bytes);
}

absl::StatusOr<v1::Scene> ReadIfc(const Engine& engine, std::string_view bytes,
                                  Diagnostics& warnings) {
  if (!ifc::IsZip(bytes)) return ifc::Read(engine, bytes, warnings);
  ASSIGN_OR_RETURN(std::string unzipped, ifc::Unzip(bytes));
  return ifc::Read(engine, DecodeText(std::move(unzipped)), warnings);
}

}  // namespace lintel
