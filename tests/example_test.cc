// The example house stays a sound building wherever its sliders are.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>
#include <string>

#include "formats/files.h"
#include "tests/support/compare.h"
#include "tests/support/settings.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Key;

class ExampleTest : public ::testing::Test {
 protected:
  ExampleTest() { house_->Edit("configure:{resources:{rooms:{},clashes:{}}}"); }

  Model Built() { return Model::Capture(house_->world()); }

  // Returns the rooms by name.
  std::map<std::string, v1::Node> Rooms() {
    std::map<std::string, v1::Node> rooms;
    for (const Model model = Built(); const ModelNode& node : model.nodes) {
      if (!node.authored->has_room()) continue;
      EXPECT_TRUE(rooms.emplace(node.authored->name(), *node.authored).second);
    }
    return rooms;
  }

  // Returns each room's id, doors and windows.
  std::vector<std::vector<std::string>> Layout() {
    std::vector<std::vector<std::string>> layout;
    for (const auto& [name, node] : Rooms()) {
      const v1::Room& room = node.room();
      layout.push_back({name, node.id()});
      layout.emplace_back(room.doors().begin(), room.doors().end());
      layout.emplace_back(room.windows().begin(), room.windows().end());
    }
    return layout;
  }

  void Set(const std::map<std::string, double>& values) {
    Batch batch;
    batch.Add()->mutable_set_parameters()->mutable_values()->insert(
        values.begin(), values.end());
    house_->Apply(batch);
  }

  // Returns a value for each parameter. The first settings are the corners of
  // their ranges. Of the others, half are on the sliders' steps.
  std::map<std::string, double> Draw(int setting) {
    const auto& by_name = Built().parameters->by_name();
    const std::map<std::string, v1::Parameter> sorted(by_name.begin(),
                                                      by_name.end());
    const bool corner = setting < 1 << sorted.size();
    std::map<std::string, double> values;
    for (const auto& [name, range] : sorted) {
      double share =
          corner ? setting >> values.size() & 1 : random_() * 0x1p-32;
      const double steps =
          std::round((range.max() - range.min()) / range.step());
      if (setting % 2 == 0) share = std::round(share * steps) / steps;
      values[name] = std::lerp(range.min(), range.max(), share);
    }
    return values;
  }

  void ExpectClosedSolids() {
    for (const Model model = Built(); const ModelNode& node : model.nodes) {
      for (const Part& part : node.parts.list) {
        if (node.authored->has_zone()) continue;
        EXPECT_EQ(Measures::Of(*part.mesh).Faults(/*solid=*/true), "")
            << node.authored->id();
      }
    }
  }

  const std::unique_ptr<TestWorld> house_ =
      BuildFresh(ReadTestFile("examples/house.lintel.json"));
  std::mt19937 random_{1};
};

TEST_F(ExampleTest, HasItsRoomsWhoseAreasFollowTheSliders) {
  Set({{"width", 12}, {"length", 14}, {"pitch", 45}});
  const std::map<std::string, v1::Node> rooms = Rooms();
  EXPECT_THAT(rooms,
              ElementsAre(Key("Bedroom"), Key("Cellar"), Key("Dressing room"),
                          Key("Gallery"), Key("Garage"), Key("Hall"),
                          Key("Kitchen"), Key("Living room")));
  // Outside walls are 0.3 thick, and partitions 0.1. The hall has a recess
  // beside the wing.
  EXPECT_NEAR(rooms.at("Hall").room().area(),
              (11.7 - 3.75) * (7.7 - 0.3) + 0.75 * 0.45, 1e-6);
  EXPECT_NEAR(rooms.at("Living room").room().area(), 4.2 * (13.7 - 8.25), 1e-6);
}

TEST_F(ExampleTest, IsSoundAtAnySetting) {
  const auto layout = Layout();
  const int settings = Setting("LINTEL_SETTINGS", 200);
  for (int setting = 0; setting < settings && !HasFailure(); ++setting) {
    const std::map<std::string, double> values = Draw(setting);
    SCOPED_TRACE(::testing::PrintToString(values));
    Set(values);

    EXPECT_THAT(house_->Warnings(), IsEmpty());
    ExpectClosedSolids();
    EXPECT_EQ(Layout(), layout);
    const auto fresh = BuildFresh(*WriteModel(Built(), v1::FORMAT_LINTEL));
    EXPECT_EQ(DerivedDifference(house_->world(), fresh->world()), "");
  }
}

}  // namespace
}  // namespace lintel
