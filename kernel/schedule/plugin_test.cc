#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "google/protobuf/duration.pb.h"
#include "google/protobuf/timestamp.pb.h"
#include "kernel/scene/test_json.h"
#include "kernel/schedule/world.h"
#include "wire/components.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Log = std::vector<std::string>;

// Any message will do for a plugin's own.
using Fuse = google::protobuf::Duration;
using Tag = google::protobuf::Timestamp;

struct Count {
  static constexpr std::string_view kName = "_Count";
  friend bool operator==(const Count&, const Count&) = default;
  int64_t value;
};

struct Impostor {
  static constexpr std::string_view kName = "_Count";
  friend bool operator==(const Impostor&, const Impostor&) = default;
};

// Gives each tagged group as many children as its tag says.
struct Breed {
  static constexpr std::string_view kName = "breed";
  using Query = List<v1::Group, With<Tag>>;
  using Reads = List<Own<Tag>>;
  using Writes = List<Count, Offspring>;

  void Update(Context<Breed>& ctx) noexcept {
    ctx.ForEach([](NodeContext<Breed>& node) {
      node.Set(Count{node.Get<Tag>()->seconds()});
      for (int i = 0; i < node.Get<Tag>()->seconds(); ++i) {
        node.Spawn(i, NodeOfKind(Fuse()));
      }
    });
  }
};

// Counts its own updates, and the steps of each fuse up to three.
struct Burn {
  static constexpr std::string_view kName = "burn";
  static constexpr Phase kPhase = Phase::kStep;
  using Query = List<Fuse>;
  using Reads = List<Own<Fuse>>;
  using Writes = List<Count>;

  void Init(const Observer&) { log->push_back("init"); }
  void Update(Context<Burn>& ctx) noexcept {
    log->push_back(absl::StrCat("update ", ++*updates, " at ", ctx.step()));
    ctx.ForEach([&](NodeContext<Burn>& node) {
      const Count* before = node.GetPrevious<Count>();
      const int64_t now =
          (before ? before->value : node.Get<Fuse>()->seconds()) +
          (ctx.elapsed() > 0);
      node.Set(Count{now});
      if (now >= 3) node.Rest();
    });
  }

  Log* log;
  std::unique_ptr<int> updates = std::make_unique<int>();
};

struct Total {
  static constexpr std::string_view kName = "total";
  using Query = List<SceneRoot>;
  using Reads = List<OfAll<Tag>>;
  using Writes = List<Count>;

  void Update(Context<Total>& ctx) noexcept {
    int64_t total = 0;
    for (const auto& [id, tag] : ctx.View<Tag>().WhereEnabled()) {
      total += tag.seconds();
    }
    ctx.ForEach([&](NodeContext<Total>& root) { root.Set(Count{total}); });
  }
};

struct Confused {
  static constexpr std::string_view kName = "confused";
  using Query = List<v1::Wall>;
  using Reads = List<>;
  using Writes = List<Impostor>;
  void Update(Context<Confused>&) noexcept {}
};

struct Declared {
  static constexpr std::string_view kName = "declared";
  using Query = List<>;
  using Reads = List<>;
  using Writes = List<>;
};
struct Throwing : Declared {
  void Update(Context<Throwing>&) {}
};

template <typename S>
constexpr bool kCanSpawn = requires(NodeContext<S> node) { node.Spawn(0, {}); };
template <typename S>
constexpr bool kHasClock = requires(Context<S> ctx) { ctx.time(); };
template <typename S>
constexpr bool kCanView =
    requires(Context<S> ctx) { ctx.template View<Tag>(); };

static_assert(!SystemClass<Declared> && !SystemClass<Throwing>);
static_assert(kCanSpawn<Breed> && !kCanSpawn<Burn>);
static_assert(kHasClock<Burn> && !kHasClock<Breed>);
static_assert(kCanView<Total> && !kCanView<Breed>);

Batch Tagging(std::string_view id, int seconds) {
  Tag tag;
  tag.set_seconds(seconds);
  Batch batch = Edits(absl::StrCat("attach:{id:'", id, "'}"));
  SetComponent(tag, *batch[0].mutable_attach());
  return batch;
}

class PluginTest : public ::testing::Test {
 protected:
  Plugin Whole() {
    Plugin tags("tags");
    tags.AddComponent<Tag>(
        {.check = [](const Tag& tag) -> std::optional<Fault> {
          if (tag.seconds() >= 0) return std::nullopt;
          return Fault{"seconds", "is negative"};
        }});
    tags.AddSystem<Breed>();
    tags.AddSystem<Total>();
    Plugin whole("whole");
    whole.AddKind<Fuse>({KindsOf<v1::Group>()});
    whole.AddSystem<Burn>(&log_);
    whole.Include(tags);
    return whole;
  }

  void Apply(const Batch& batch) {
    Transaction transaction(world_.scene());
    ASSERT_EQ(transaction.Stage(batch).value_or(v1::EditError()).reason(), "");
    world_.Apply(transaction.effects());
    world_.Update();
  }

  // -1 if it has none.
  int64_t CountOf(std::string_view id) const {
    const Count* count =
        world_.derived().Get<Count>(world_.scene().Find(id).value());
    return count != nullptr ? count->value : -1;
  }

  Log Warnings() const {
    Diagnostics diagnostics;
    world_.AppendDiagnostics(diagnostics);
    Log messages;
    for (const Diagnostic& each : diagnostics) messages.push_back(each.message);
    return messages;
  }

  Log log_;
  const std::unique_ptr<const Engine> engine_ =
      Engine::Create({Whole()}).value();
  World world_{*engine_, Scene(engine_->schema), World::kParallelThreshold,
               Limits(kMaxNodes, 10)};
};

TEST_F(PluginTest, RefusesPluginsThatDoNotFitTogether) {
  const auto refusal = [&](const Plugin& other) {
    return std::string(Engine::Create({Whole(), other}).status().message());
  };
  EXPECT_EQ(refusal(Plugin("whole")), "two plugins are named whole");
  Plugin twice("twice");
  twice.AddResource<Tag>();
  EXPECT_EQ(refusal(twice), "google.protobuf.Timestamp is declared twice");
  Plugin confused("confused");
  confused.AddSystem<Confused>();
  EXPECT_EQ(refusal(confused),
            "burn and confused use two types that are both named _Count");
  Plugin alone("alone");
  alone.AddSystem<Total>();
  EXPECT_THAT(
      Engine::Create({alone}).status().message(),
      HasSubstr(
          "total uses google.protobuf.Timestamp, which no plugin declares"));
}

TEST_F(PluginTest, ChecksItsComponentsAndWarnsOfReplacingOne) {
  Apply(Edits("create:{id:'a', group:{}}"));
  Transaction transaction(world_.scene());
  EXPECT_EQ(transaction.Stage(Tagging("a", -1))->field(),
            "extensions[google.protobuf.Timestamp].seconds");
  EXPECT_FALSE(transaction.Stage(Tagging("a", 1)));
  EXPECT_THAT(transaction.warnings(), IsEmpty());
  EXPECT_FALSE(transaction.Stage(Tagging("a", 2)));
  EXPECT_EQ(transaction.warnings().at(0).code, "component-replaced");
}

TEST_F(PluginTest, IgnoresWhatAServerWithoutItStoredUnchecked) {
  for (const char* json :
       {"{id:'a', group:{}, extensions:{'google.protobuf.Timestamp':'/w=='}}",
        "{id:'b', parent:'a', custom:{type:'google.protobuf.Duration'}, "
        "extensions:{'google.protobuf.Duration':'/w=='}}"}) {
    world_.Apply(
        {InsertNode{std::make_shared<v1::Node>(FromJson<v1::Node>(json))}});
  }
  world_.Update();
  EXPECT_EQ(CountOf("a"), -1);
  EXPECT_EQ(CountOf("b"), -1);
  Apply(Edits("update:{node:{id:'a', name:'Still editable'}}"));
  EXPECT_THAT(
      Warnings(),
      ElementsAre(HasSubstr("a: extensions[google.protobuf.Timestamp] is not"),
                  HasSubstr("b: extensions[google.protobuf.Duration] is not")));
}

TEST_F(PluginTest, DoesNotBuildANodeThatWasStoredUnderTheWrongParent) {
  world_.Apply({InsertNode{std::make_shared<v1::Node>(FromJson<v1::Node>(
      "{id:'a', custom:{type:'google.protobuf.Duration'}}"))}});
  Apply(Edits("create:{id:'g', group:{}}"));
  EXPECT_EQ(CountOf("a"), -1);
  EXPECT_THAT(Warnings(), ElementsAre(HasSubstr("a: parent must be group")));
  Apply(Edits("move:{id:'a', parent:'g'}"));
  EXPECT_EQ(CountOf("a"), 0);
}

TEST_F(PluginTest, ANodeThatLeavesAQueryLosesAllThatItsSystemGaveIt) {
  Apply(Edits("create:{id:'a/b', group:{}}"));
  Apply(Tagging("a/b", 2));
  EXPECT_EQ(CountOf("@a%2Fb/1"), 0);
  Apply(Tagging("a/b", 1));
  EXPECT_EQ(world_.scene().derived_count(), 1);
  Apply(
      Edits("update:{node:{id:'a/b'}, "
            "removeExtensions:['google.protobuf.Timestamp']}"));
  EXPECT_EQ(CountOf("a/b"), -1);
  EXPECT_EQ(world_.scene().derived_count(), 0);
  EXPECT_TRUE(world_.at_rest());
}

TEST_F(PluginTest, WhatIsSpawnedWaitsForRoomWithinTheLimit) {
  Apply(Edits("create:{id:'a', group:{}}", "create:{id:'b', group:{}}"));
  Apply(Tagging("a", 8));
  Apply(Tagging("b", 2));
  EXPECT_EQ(world_.scene().derived_count(), 8);
  EXPECT_THAT(
      Warnings(),
      ElementsAre(HasSubstr("b: what it spawns would go past the limit")));
  Apply(Tagging("a", 6));
  EXPECT_EQ(CountOf("@b/1"), 0);
  EXPECT_THAT(Warnings(), IsEmpty());
}

TEST_F(PluginTest,
       AStepSystemKeepsItsStateUntilARewindAndRunsUntilItsNodesRest) {
  Apply(Edits(
      "create:{id:'g', group:{}}",
      "create:{id:'a', parent:'g', custom:{type:'google.protobuf.Duration'}}"));
  world_.Step(1000);
  EXPECT_EQ(world_.step(), 1000);
  EXPECT_EQ(CountOf("a"), 3);
  world_.Rewind();
  EXPECT_EQ(CountOf("a"), 0);
  EXPECT_THAT(log_, ElementsAre("init", "update 1 at 0", "update 2 at 1",
                                "update 3 at 2", "update 4 at 3", "init",
                                "update 1 at 0"));
}

// Spawns a child whenever it has none, and so takes it back the next time.
struct Waver {
  static constexpr std::string_view kName = "waver";
  using Query = List<v1::Group>;
  using Reads = List<OfChildren<v1::Item>>;
  using Writes = List<Offspring>;

  void Update(Context<Waver>& ctx) noexcept {
    ctx.ForEach([](NodeContext<Waver>& node) {
      if (node.GetChildren<v1::Item>().empty()) {
        node.Spawn(0, NodeOfKind(v1::Item()));
      }
    });
  }
};

TEST(SpawnTest, SpawnsThatNeverSettleGetAWarningUntilTheyDo) {
  Plugin plugin("waver");
  plugin.AddSystem<Waver>();
  const auto engine = Engine::Create({plugin}).value();
  World world(*engine, Scene(engine->schema));
  const auto codes_after = [&](const char* edit) {
    Transaction transaction(world.scene());
    EXPECT_FALSE(transaction.Stage(Edits(edit)));
    world.Apply(transaction.effects());
    world.Update();
    Log codes;
    for (const Diagnostic& each :
         world.DiagnosticsOf(*world.scene().Find("g"))) {
      codes.push_back(each.code);
    }
    return codes;
  };
  EXPECT_THAT(codes_after("create:{id:'g', group:{}}"),
              ElementsAre("spawns-dropped"));
  EXPECT_THAT(codes_after("create:{id:'a', parent:'g', item:{}}"), IsEmpty());
}

TEST_F(PluginTest, AViewHasDisabledNodesUnlessItIsNarrowed) {
  Apply(Edits("create:{id:'b', group:{}}",
              "create:{id:'a', parent:'b', item:{}}",
              "create:{id:'c', item:{}}"));
  Apply(Tagging("a", 1));
  Apply(Tagging("c", 2));
  EXPECT_EQ(CountOf(""), 3);
  Apply(Edits("update:{node:{id:'b', disabled:true}}"));
  EXPECT_EQ(CountOf(""), 2);
  Log ids;
  for (const auto& [id, item, tag] : world_.observer().View<v1::Item, Tag>()) {
    ids.emplace_back(id);
  }
  EXPECT_THAT(ids, ElementsAre("a", "c"));
  Apply(Edits("delete:{id:'c'}"));
  EXPECT_EQ(CountOf(""), 0);
}

TEST_F(PluginTest, EventsComeAfterThePassAndUntilTheSubscriptionEnds) {
  Apply(Edits("create:{id:'a', group:{}}", "create:{id:'b', group:{}}",
              "create:{id:'c', group:{}}"));
  Log events;
  const Observer observer = world_.observer();
  const auto changed =
      observer.Subscribe<Changed<Tag>>([&](const Changed<Tag>& e) {
        events.push_back(absl::StrCat("tag ", e.id, " ", e.value->seconds(),
                                      " total ", CountOf("")));
      });
  const auto moved = observer.Subscribe<NodeMoved>([&](const NodeMoved& e) {
    events.push_back(
        absl::StrCat("move ", e.id, " ", e.old_parent, ">", e.parent));
  });
  const auto removed =
      observer.Subscribe<NodeRemoved>([&](const NodeRemoved& e) {
        events.push_back(absl::StrCat("remove ", e.id));
      });
  Subscription added = observer.Subscribe<NodeAdded>([&](const NodeAdded& e) {
    events.push_back(absl::StrCat("add ", e.id));
    if (e.parent == "a") added = {};
  });
  Batch batch = Edits("move:{id:'b', parent:'a'}", "delete:{id:'c'}",
                      "create:{id:'c', item:{}}",
                      "create:{id:'brief', item:{}}", "delete:{id:'brief'}");
  batch.MergeFrom(Tagging("a", 2));
  Apply(batch);
  EXPECT_THAT(events, ElementsAre("remove c", "add c", "move b >a",
                                  "tag a 2 total 2", "add @a/0"));
}

}  // namespace
}  // namespace lintel
