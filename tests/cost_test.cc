// What an edit costs, in counts and not in times: the same in any size of
// scene.

#include <gtest/gtest.h>

#include <string>

#include "clients/cpp/mirror.h"
#include "server/feed/feed.h"
#include "systems/standard_engine.h"
#include "tests/benchmarks/shapes.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

using server::Feed;
using server::Fragment;

struct Published {
  explicit Published(Batch batch) {
    batch.MergeFrom(Edits("configure:{resources:{materials:{red:{}}}}"));
    feed.Publish(world.world(), world.Apply(batch), {});
  }

  TestWorld world{Scene(StandardEngine().schema)};
  Feed feed{"test"};
};

struct Cost {
  size_t visits = 0;
  size_t meshes = 0;
  size_t bytes = 0;
};

Cost CostOf(const char* edit, Published& scene) {
  const v1::Cursor cursor = scene.feed.UpdateFor({}, {}).value()->cursor();
  const PassReport pass = scene.world.Edit(edit);
  scene.feed.Publish(scene.world.world(), pass, {1});
  const v1::SceneUpdate update = UpdateFrom(scene.feed, cursor);
  Cost cost = {.meshes = static_cast<size_t>(update.meshes_size()),
               .bytes = update.ByteSizeLong()};
  for (const PassReport::Work& work : pass.work) cost.visits += work.nodes;
  return cost;
}

TEST(CostTest, AnEditCostsWhatItTouches) {
  Published small(GridOfRooms(2, 5));
  Published tall(GridOfRooms(40, 5));
  Published wide(GridOfRooms(2, 32));
  const std::pair<const char*, Cost> ceilings[] = {
      {"update:{node:{id:'0/x/2/2', wall:{end:{x:12.05, z:8.05}}}}",
       {200, 12, 40'000}},
      {"update:{node:{id:'0/x/2/2/2', window:{width:0.8}}}", {8, 3, 16'000}},
      {"update:{node:{id:'0/x/2/2', slots:{interior:'red'}}}", {0, 0, 64}},
      {"update:{node:{id:'building', transform:{position:{x:1}}}}", {4, 0, 80}},
  };
  for (const auto& [edit, most] : ceilings) {
    SCOPED_TRACE(edit);
    const Cost cost = CostOf(edit, small);
    EXPECT_LE(cost.visits, most.visits);
    EXPECT_LE(cost.meshes, most.meshes);
    EXPECT_LE(cost.bytes, most.bytes);
    for (Published* large : {&tall, &wide}) {
      const Cost other = CostOf(edit, *large);
      EXPECT_EQ(other.visits, cost.visits);
      EXPECT_EQ(other.meshes, cost.meshes);
      EXPECT_NEAR(other.bytes, cost.bytes, 32) << "only handles grow longer";
    }
  }
}

TEST(CostTest, WithRoomsAndClashesAnEditCostsTheSameInATallerBuilding) {
  const auto cost_in = [](int levels) {
    Published scene(GridOfRooms(levels, 5));
    CostOf("configure:{resources:{rooms:{}, clashes:{}}}", scene);
    return CostOf("update:{node:{id:'0/x/2/2', wall:{thickness:0.3}}}", scene);
  };
  const Cost low = cost_in(2);
  const Cost tall = cost_in(40);
  EXPECT_EQ(tall.visits, low.visits);
  EXPECT_NEAR(tall.bytes, low.bytes, 32);
}

TEST(CostTest, SettingAParameterCostsWhatItsBindingsTouch) {
  Published bound(GridOfRooms(40, 5));
  Published plain(GridOfRooms(2, 5));
  for (Published* scene : {&bound, &plain}) {
    CostOf("configure:{resources:{rooms:{}, clashes:{}, options:{}}}", *scene);
  }
  CostOf("configure:{resources:{parameters:{t:{value:0.2}, idle:{value:0}}}}",
         bound);
  CostOf("update:{node:{id:'0/x/2/2', bindings:{'wall.thickness':'t'}}}",
         bound);
  CostOf("update:{node:{id:'0/x/2/2', wall:{thickness:0.2}}}", plain);
  const Cost set = CostOf("setParameters:{values:{t:0.3}}", bound);
  const Cost update =
      CostOf("update:{node:{id:'0/x/2/2', wall:{thickness:0.3}}}", plain);
  EXPECT_EQ(set.visits, update.visits);
  EXPECT_NEAR(set.bytes, update.bytes, 64);
  EXPECT_EQ(CostOf("setParameters:{values:{idle:1}}", bound).visits, 0);
}

// Reads a whole update as a viewer does, and holds on to none of it.
std::vector<std::weak_ptr<Fragment>> Drain(Feed& feed, server::View view) {
  std::vector<std::weak_ptr<Fragment>> read;
  for (auto next = feed.UpdateFor({}, view).value(); next != nullptr;
       next = next->Next()) {
    read.push_back(next);
  }
  return read;
}

TEST(CostTest, ViewersAtOneRevisionShareOneEncodingAndAStalledOneHoldsLittle) {
  Published scene(GridOfRooms(8, 20));
  const auto first = Drain(scene.feed, {});
  const auto second = Drain(scene.feed, {});
  ASSERT_GT(first.size(), 2);
  for (size_t i = 0; i < first.size(); ++i) {
    EXPECT_TRUE(!first[i].expired() && first[i].lock() == second.at(i).lock());
  }
  EXPECT_NE(Drain(scene.feed, {.compress = true})[0].lock(), first[0].lock());

  const std::shared_ptr<Fragment> stalled = first[0].lock();
  const std::string rest = first[1].lock()->bytes();
  scene.feed.Publish(scene.world.world(), scene.world.Edit("delete:{id:'0'}"),
                     {1});
  EXPECT_TRUE(first[1].expired());
  EXPECT_TRUE(stalled->Next()->bytes() == rest);
}

}  // namespace
}  // namespace lintel
