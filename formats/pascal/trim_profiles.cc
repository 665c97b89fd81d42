#include "formats/pascal/trim_profiles.h"

#include <array>
#include <string_view>

namespace lintel::pascal {
namespace {

struct Moulding {
  std::string_view trim;
  std::string_view name;
  // How far each sixth of its height stands out, in percent, from the lowest
  // up.
  std::array<int, 6> steps;
};

constexpr Moulding kMouldings[] = {
    {"skirting", "bevel", {49, 55, 64, 74, 83, 89}},
    {"skirting", "triangle", {94, 83, 72, 60, 49, 38}},
    {"skirting", "cove", {50, 61, 71, 78, 84, 87}},
    {"skirting", "bullnose", {52, 81, 98, 98, 81, 52}},
    {"skirting", "base-modern", {85, 58, 58, 58, 100, 62}},
    {"skirting", "base-colonial", {82, 52, 52, 67, 97, 80}},
    {"skirting", "base-shoe", {100, 98, 93, 86, 76, 57}},
    {"skirting", "base-ogee", {51, 65, 69, 65, 69, 83}},
    {"crown", "bevel", {46, 54, 66, 79, 91, 99}},
    {"crown", "triangle", {40, 51, 62, 73, 84, 95}},
    {"crown", "cove", {52, 63, 73, 82, 88, 91}},
    {"crown", "bullnose", {46, 62, 76, 87, 95, 99}},
    {"crown", "crown-cove", {48, 58, 73, 85, 92, 100}},
    {"crown", "crown-ogee", {39, 63, 80, 81, 76, 79}},
    {"crown", "crown-craftsman", {48, 88, 64, 64, 64, 100}},
    {"crown", "crown-layered", {46, 82, 56, 90, 100, 100}},
    {"chairRail", "bevel", {57, 77, 88, 88, 77, 57}},
    {"chairRail", "triangle", {46, 68, 89, 89, 68, 46}},
    {"chairRail", "cove", {53, 72, 83, 83, 72, 53}},
    {"chairRail", "bullnose", {51, 81, 98, 98, 81, 51}},
    {"chairRail", "rail-rounded", {51, 81, 98, 98, 81, 51}},
    {"chairRail", "rail-ogee", {58, 91, 99, 85, 63, 44}},
    {"chairRail", "rail-picture", {48, 92, 58, 58, 100, 100}},
    {"chairRail", "rail-stepped", {55, 100, 100, 100, 100, 62}},
};

void ReadProfile(const Fields& fields, std::string_view key,
                 v1::WallTrim& trim) {
  const std::string_view name = TextOf(fields[key]["profile"]);
  for (const Moulding& moulding : kMouldings) {
    if (moulding.trim != key || moulding.name != name) continue;
    for (const int step : moulding.steps) trim.add_profile(step / 100.0);
  }
}

}  // namespace

void ReadTrimProfiles(Fields& fields, v1::Wall& wall) {
  if (wall.has_skirting()) {
    ReadProfile(fields, "skirting", *wall.mutable_skirting());
  }
  if (wall.has_crown()) ReadProfile(fields, "crown", *wall.mutable_crown());
  if (wall.has_chair_rail()) {
    ReadProfile(fields, "chairRail", *wall.mutable_chair_rail());
  }
}

}  // namespace lintel::pascal
