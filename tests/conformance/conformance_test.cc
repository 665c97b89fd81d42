// Builds each NAME.scene.json, and holds it against NAME.expected.json.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <simdjson.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "analysis/answers.h"
#include "formats/files.h"
#include "systems/standard_engine.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

using Json = simdjson::simdjson_result<simdjson::dom::element>;

constexpr char kFolder[] = "tests/conformance/";
constexpr double kLengthSlack = 0.002;
constexpr double kRelativeSlack = 0.002;

bool Has(const Json& json) { return json.error() == simdjson::SUCCESS; }
double NumberOrZero(const Json& json) {
  return Has(json) ? json.get_double().value() : 0;
}
std::string Text(const Json& json) {
  return std::string(json.get_string().value());
}

Vec3 ToVec3(const Json& json) {
  return {NumberOrZero(json.at(0)), NumberOrZero(json.at(1)),
          NumberOrZero(json.at(2))};
}

void ExpectPoint(const Vec3& got, const Json& expected, double slack,
                 const char* what) {
  if (!Has(expected)) return;
  const Vec3 off = got - ToVec3(expected);
  EXPECT_LE(std::max({std::abs(off.x), std::abs(off.y), std::abs(off.z)}),
            kLengthSlack + slack)
      << what << " is " << got.x << ", " << got.y << ", " << got.z;
}

void ExpectAmount(double got, const Json& node, const char* key,
                  const char* slack) {
  if (!Has(node[key])) return;
  const double expected = NumberOrZero(node[key]);
  EXPECT_NEAR(got, expected,
              kRelativeSlack * expected + 1e-5 + NumberOrZero(node[slack]))
      << key;
}

void ExpectPlacement(const Matrix& matrix, const Json& node) {
  ExpectPoint(matrix.origin, node["position"], 0, "the position");
  if (!Has(node["rotation"])) return;
  const Vec3 q = ToVec3(node["rotation"]);
  const Matrix turned =
      Matrix::Of({.rotation = Quaternion::Normalized(
                      q.x, q.y, q.z, NumberOrZero(node["rotation"].at(3)))});
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_LT(Length(Normalized(matrix.axes[axis]) - turned.axes[axis]), 1e-3)
        << "the rotation";
  }
}

void ExpectNode(TestWorld& world, const std::string& id, const Json& node) {
  SCOPED_TRACE(id);
  if (Has(node["empty"])) {
    EXPECT_EQ(world.MeshOf(id), nullptr);
    return;
  }
  ExpectPlacement(world.MatrixOf(id), node);
  const Measures measures = world.Measure(id);
  EXPECT_EQ(measures.Faults(Has(node["solid"])), "");
  ExpectPoint(measures.min, node["min"], NumberOrZero(node["slack"]), "min");
  ExpectPoint(measures.max, node["max"], NumberOrZero(node["slack"]), "max");
  ExpectAmount(measures.volume, node, "volume", "volume_slack");
  ExpectAmount(measures.area, node, "area", "area_slack");
  if (Has(node["euler"])) {
    EXPECT_EQ(measures.euler, NumberOrZero(node["euler"]));
  }
}

void ExpectSum(TestWorld& world, const Json& sum) {
  double volume = 0;
  for (auto id : sum["nodes"]) {
    volume += world.Measure(id.get_string().value()).volume;
  }
  EXPECT_NEAR(volume, NumberOrZero(sum["volume"]),
              Has(sum["slack"]) ? NumberOrZero(sum["slack"]) : 1e-4);
}

void ExpectQuantities(const Model& model, const Json& sum) {
  v1::ComputeQuantitiesRequest request;
  request.add_group_by(v1::GROUPING_NODE);
  const v1::ComputeQuantitiesResponse response = Answer(model, request).value();
  double net_area = 0;
  double volume = 0;
  for (auto id : sum["nodes"]) {
    for (const v1::Quantity& row : response.rows()) {
      if (row.node() != id.get_string().value()) continue;
      net_area += row.net_area();
      volume += row.volume();
    }
  }
  ExpectAmount(net_area, sum, "netArea", "slack");
  ExpectAmount(volume, sum, "volume", "slack");
}

void ExpectRay(const Model& model, const Json& ray) {
  v1::CastRayRequest request;
  for (const auto& [key, vector] :
       {std::pair("from", request.mutable_origin()),
        std::pair("direction", request.mutable_direction())}) {
    const auto [x, y, z] = ToVec3(ray[key]);
    vector->set_x(x);
    vector->set_y(y);
    vector->set_z(z);
  }
  const v1::CastRayResponse::Hit hit = Answer(model, request)->hit();
  std::vector<std::string> allowed;
  for (auto id : ray["hits"]) allowed.emplace_back(id.get_string().value());
  if (allowed.empty()) allowed = {""};
  EXPECT_THAT(allowed, ::testing::Contains(hit.node()));
  if (!Has(ray["distance"])) return;
  EXPECT_NEAR(hit.distance(), NumberOrZero(ray["distance"]),
              kLengthSlack + NumberOrZero(ray["slack"]));
}

void ExpectRooms(const Model& model, const Json& expected) {
  if (!Has(expected)) return;
  const v1::FindRoomsResponse found =
      Answer(model, v1::FindRoomsRequest()).value();
  std::vector<double> areas;
  for (const v1::Node& node : found.rooms()) {
    areas.push_back(node.room().area());
  }
  std::vector<::testing::Matcher<double>> wanted;
  for (auto area : expected) {
    wanted.push_back(::testing::DoubleNear(area.get_double().value(), 0.02));
  }
  EXPECT_THAT(areas, ::testing::UnorderedElementsAreArray(wanted));
}

// Visits each entry of a list, if there is one.
template <typename Visit>
void ForEachIn(const Json& list, Visit visit) {
  if (!Has(list)) return;
  for (auto entry : list) visit(Json(simdjson::dom::element(entry)));
}

void ExpectWarnings(const Diagnostics& warnings, const Json& expected) {
  std::string text;
  for (const Diagnostic& warning : warnings) {
    absl::StrAppend(&text, warning.message, "\n");
  }
  if (Has(expected["quiet"])) {
    EXPECT_EQ(text, "");
  }
  if (!Has(expected["warns"])) return;
  for (const auto id : expected["warns"]) {
    EXPECT_THAT(text, ::testing::HasSubstr(id.get_string().value()));
  }
}

std::vector<std::string> Cases() {
  std::vector<std::string> names;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(kFolder)) {
    std::string_view name = absl::StripPrefix(entry.path().native(), kFolder);
    if (absl::ConsumeSuffix(&name, ".expected.json")) names.emplace_back(name);
  }
  std::ranges::sort(names);
  return names;
}

class ConformanceTest : public ::testing::TestWithParam<std::string> {};

TEST_P(ConformanceTest, MatchesItsFigures) {
  const std::filesystem::path stem = kFolder + GetParam();
  simdjson::dom::parser parser;
  const Json expected = parser.load(stem.native() + ".expected.json");
  Diagnostics warnings;
  TestWorld world(ReadScene(StandardEngine(),
                            ReadTestFile(stem.native() + ".scene.json"),
                            warnings)
                      .value());
  world.world().AppendDiagnostics(warnings);
  ExpectWarnings(warnings, expected);
  if (Has(expected["nodes"])) {
    const simdjson::dom::object nodes = expected["nodes"];
    for (const auto& [id, node] : nodes) {
      ExpectNode(world, std::string(id), nodes[id]);
    }
  }
  ForEachIn(expected["sums"], [&](const Json& sum) { ExpectSum(world, sum); });
  const Model model = Model::Capture(world.world());
  ForEachIn(expected["quantities"],
            [&](const Json& sum) { ExpectQuantities(model, sum); });
  ForEachIn(expected["rays"], [&](const Json& ray) { ExpectRay(model, ray); });
  ExpectRooms(model, expected["rooms"]);
  if (Has(expected["same_as"])) {
    const auto twin = BuildFresh(ReadTestFile(
        stem.parent_path() / (Text(expected["same_as"]) + ".scene.json")));
    EXPECT_EQ(DerivedDifference(world.world(), twin->world()), "");
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, ConformanceTest, ::testing::ValuesIn(Cases()),
                         [](const auto& info) {
                           std::string name = info.param;
                           std::ranges::replace(name, '/', '_');
                           return name;
                         });

}  // namespace
}  // namespace lintel
