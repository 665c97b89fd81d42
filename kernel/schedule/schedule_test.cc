#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <latch>
#include <memory>
#include <vector>

#include "kernel/scene/test_json.h"
#include "kernel/schedule/workers.h"
#include "kernel/schedule/world.h"

namespace lintel {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Whole {
  static constexpr std::string_view kName = "_Whole";
  friend bool operator==(const Whole&, const Whole&) = default;
  int metres;
};

struct Twice {
  static constexpr std::string_view kName = "_Twice";
  friend bool operator==(const Twice&, const Twice&) = default;
  int metres;
};

struct Round {
  static constexpr std::string_view kName = "round";
  using Query = List<v1::Level>;
  using Reads = List<Own<v1::Level>>;
  using Writes = List<Whole>;

  void Update(Context<Round>& ctx) noexcept {
    ctx.ForEach([](NodeContext<Round>& node) {
      const double height = node.Get<v1::Level>()->height();
      if (height < 1) return node.Warn("low", "too low");
      node.Set(Whole{static_cast<int>(height)});
    });
  }
};

struct Double {
  static constexpr std::string_view kName = "double";
  using Query = List<v1::Level>;
  using Reads = List<Own<Whole>>;
  using Writes = List<Twice>;

  void Update(Context<Double>& ctx) noexcept {
    ctx.ForEach([](NodeContext<Double>& node) {
      if (const Whole* whole = node.Get<Whole>()) {
        node.Set(Twice{2 * whole->metres});
      }
    });
  }
};

// Writes Whole from Twice, on the given kind.
template <typename Kind>
struct Halve {
  static constexpr std::string_view kName = "halve";
  using Query = List<Kind>;
  using Reads = List<Own<Twice>>;
  using Writes = List<Whole>;
  void Update(Context<Halve>&) noexcept {}
};

// Each of its nodes waits for all the others, so it ends only if they run at
// once.
template <typename Kind, size_t kNodeCost = 1>
struct Meet {
  static constexpr size_t kCost = kNodeCost;
  static constexpr std::string_view kName =
      std::is_same_v<Kind, v1::Level> ? "meet.levels" : "meet.groups";
  using Query = List<Kind>;
  using Reads = List<>;
  using Writes = List<>;

  void Update(Context<Meet>& ctx) noexcept {
    ctx.ForEach([this](NodeContext<Meet>&) { latch->arrive_and_wait(); });
  }

  std::latch* latch;
};

template <typename S, typename T>
constexpr bool kCanRead =
    requires(NodeContext<S> node) { node.template Get<T>(); };
template <typename S, typename T>
constexpr bool kCanWrite = requires(NodeContext<S> node) { node.Set(T{}); };

static_assert(kCanRead<Double, Whole> && !kCanRead<Double, v1::Level>);
static_assert(kCanWrite<Double, Twice> && !kCanWrite<Double, Whole>);
static_assert(SystemClass<Double> && !SystemClass<Whole>);

template <typename... Systems, typename... Arguments>
absl::StatusOr<std::unique_ptr<const Engine>> Build(Arguments... arguments) {
  Plugin plugin("test");
  (plugin.AddSystem<Systems>(arguments...), ...);
  return Engine::Create({plugin});
}

// Returns how many nodes each system built.
std::vector<size_t> Edit(World& world, const Batch& batch) {
  Transaction transaction(world.scene());
  EXPECT_FALSE(transaction.Stage(batch));
  world.Apply(transaction.effects());
  std::vector<size_t> counts;
  for (const PassReport::Work& work : world.Update().work) {
    counts.push_back(work.nodes);
  }
  return counts;
}

TEST(ScheduleTest, RefusesATakenName) {
  EXPECT_THAT((Build<Round, Double, Round>()).status().ToString(),
              HasSubstr("two systems are named round"));
}

TEST(ScheduleTest, OrdersWritersBeforeReaders) {
  EXPECT_THAT((*Build<Double, Round>())->schedule.order, ElementsAre(1, 0));
}

TEST(ScheduleTest, RefusesACycleByName) {
  EXPECT_THAT((Build<Double, Halve<v1::Level>>()).status().ToString(),
              AllOf(HasSubstr("double reads _Whole from halve"),
                    HasSubstr("halve reads _Twice from double")));
}

TEST(ScheduleTest, RefusesTwoWritersByName) {
  EXPECT_THAT((Build<Round, Halve<v1::Level>>()).status().ToString(),
              HasSubstr("round and halve both write _Whole on level"));
}

TEST(ScheduleTest, WritersOnDifferentKindsDoNotConflict) {
  EXPECT_TRUE((Build<Round, Double, Halve<v1::Group>>()).ok());
}

TEST(WorldTest, VisitsOnlyDirtyNodesAndStopsAtAnEqualValue) {
  const auto engine = *Build<Round, Double>();
  World world(*engine, Scene(engine->schema));
  EXPECT_THAT(Edit(world, Edits("create:{id:'a', level:{}}",
                                "create:{id:'b', level:{}}")),
              ElementsAre(2, 2));
  EXPECT_THAT(Edit(world, Edits("update:{node:{id:'a', name:'A'}}")),
              ElementsAre(0, 0));
  EXPECT_THAT(Edit(world, Edits("update:{node:{id:'a', level:{height:2.9}}}")),
              ElementsAre(1, 0));
  EXPECT_THAT(Edit(world, Edits("update:{node:{id:'a', level:{height:3}}}")),
              ElementsAre(1, 1));
  EXPECT_EQ(world.derived().Get<Twice>(*world.scene().Find("a"))->metres, 6);
}

TEST(WorldTest, AFailedNodeKeepsNothingStaleAndIsTriedAgain) {
  const auto engine = *Build<Round, Double>();
  World world(*engine, Scene(engine->schema));
  Edit(world, Edits("create:{id:'a', level:{}}"));
  const Handle node = *world.scene().Find("a");
  Edit(world, Edits("update:{node:{id:'a', level:{height:0.5}}}"));
  EXPECT_EQ(world.derived().Get<Twice>(node), nullptr);
  EXPECT_THAT(world.DiagnosticsOf(node),
              ElementsAre(Diagnostic{"low", {"a"}, "a: too low"}));
  Edit(world, Edits("update:{node:{id:'a', level:{height:2}}}"));
  EXPECT_NE(world.derived().Get<Twice>(node), nullptr);
  EXPECT_TRUE(world.DiagnosticsOf(node).empty());
}

TEST(WorldTest, RunsSystemsAndTheirNodesOnEightRealThreads) {
  std::latch latch(8);
  const auto engine = *Build<Meet<v1::Level>, Meet<v1::Group>>(&latch);
  World world(*engine, Scene(engine->schema), /*parallel_threshold=*/1);
  Batch batch;
  for (int i = 0; i < 8; ++i) {
    batch.MergeFrom(Edits(absl::StrCat("create:{id:'", i,
                                       i < 4 ? "',level:{}}" : "',group:{}}")));
  }
  Workers(8).Run([&] { EXPECT_THAT(Edit(world, batch), ElementsAre(4, 4)); });
}

TEST(WorldTest, RunsEvenTwoCostlyNodesSideBySide) {
  std::latch latch(2);
  const auto engine =
      *Build<Meet<v1::Level, World::kParallelThreshold / 2>>(&latch);
  World world(*engine, Scene(engine->schema));
  const Batch batch =
      Edits("create:{id:'a', level:{}}", "create:{id:'b', level:{}}");
  Workers(2).Run([&] { EXPECT_THAT(Edit(world, batch), ElementsAre(2)); });
}

}  // namespace
}  // namespace lintel
