// The invariant: whatever the edits and the threads, derived state is what a
// fresh build gives, and so is every viewer's mirror.

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <set>
#include <stop_token>
#include <string>
#include <thread>

#include "absl/algorithm/container.h"
#include "formats/files.h"
#include "kernel/geometry/work.h"
#include "kernel/scene/inverter.h"
#include "kernel/schedule/workers.h"
#include "server/feed/feed.h"
#include "systems/standard_engine.h"
#include "tests/support/compare.h"
#include "tests/support/edit_generator.h"
#include "tests/support/settings.h"

namespace lintel {
namespace {

constexpr int kSteps = 400;
constexpr std::string_view kSheets[] = {
    "ceiling", "zone", "site", "circle", "rectangle", "polygon", "mesh"};

int SeedCount() { return Setting("LINTEL_SEEDS", 3); }

std::string Write(const World& world, v1::Format format) {
  return *WriteModel(Model::Capture(world), format);
}

// Nothing if the batch is refused.
std::optional<PassReport> TryEdit(EditGenerator& generator, World& world) {
  Transaction transaction(world.scene());
  if (transaction.Stage(generator.Next(world.scene()))) return std::nullopt;
  world.Apply(transaction.effects());
  return world.Update();
}

void ExpectClosedSolids(const World& world, const PassReport& pass) {
  for (const Handle handle : pass.changed) {
    const ModelNode node = ModelNode::Capture(world, handle);
    const v1::Slab& slab = node.look().slab();
    const bool sheet = absl::c_linear_search(kSheets, node.kind) ||
                       slab.recessed() || slab.thickness() == 0;
    // Its source is checked.
    if (node.authored->has_copy()) continue;
    for (const Part& part : node.parts.list) {
      EXPECT_EQ(Measures::Of(*part.mesh).Faults(!sheet), "")
          << node.authored->DebugString();
    }
  }
}

void CheckSequence(int seed) {
  EditGenerator generator(seed);
  World world(StandardEngine(), Scene(StandardEngine().schema),
              /*parallel_threshold=*/1);
  int accepted = 0;
  for (int step = 0; step < kSteps && !::testing::Test::HasFailure(); ++step) {
    const std::optional<PassReport> pass = TryEdit(generator, world);
    if (!pass) continue;
    ++accepted;
    SCOPED_TRACE(::testing::Message() << "seed " << seed << ", step " << step);
    ExpectClosedSolids(world, *pass);
    if (accepted % 5 == 0) world.Step(3);
    if (accepted % 41 == 0) world.Rewind();
    const auto fresh = BuildFresh(Write(world, v1::FORMAT_LINTEL));
    fresh->world().Step(world.step());
    EXPECT_EQ(DerivedDifference(world, fresh->world()), "");
    EXPECT_TRUE(Write(world, v1::FORMAT_GLB) ==
                Write(fresh->world(), v1::FORMAT_GLB));
  }
  if (::testing::Test::HasFailure()) return;
  EXPECT_GT(accepted, kSteps / 8)
      << "the generator makes too few valid batches";
}

class IncrementalTest : public ::testing::TestWithParam<int> {};

TEST_P(IncrementalTest, EqualsAFreshBuild) {
  Workers(GetParam()).Run([] {
    for (int seed = 0; seed < SeedCount() && !HasFailure(); ++seed) {
      CheckSequence(GetParam() * 1000000 + seed);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Threads, IncrementalTest, ::testing::Values(1, 2, 8),
                         ::testing::PrintToStringParamName());

// Asks for a stop after a number of loans from the budget. A loan is asked for
// in the middle of a node's build.
struct Interrupter {
  double Lend() {
    if (--loans_left == 0) source.request_stop();
    return HUGE_VAL;
  }

  std::stop_source source;
  std::atomic<int> loans_left = 0;
};

// Most updates are stopped, before they begin or partway, and edits go on.
TEST(StopTest, AStoppedBuildGoesOnToWhatAFreshOneGives) {
  int stopped_partway = 0;
  for (int seed = 0; seed < SeedCount() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    EditGenerator generator(seed);
    std::minstd_rand random(seed);
    Interrupter interrupter;
    World world(StandardEngine(), Scene(StandardEngine().schema),
                /*parallel_threshold=*/1, {},
                [&](double) { return interrupter.Lend(); });

    for (int step = 0; step < kSteps / 2 && !HasFailure(); ++step) {
      interrupter.source = std::stop_source();
      interrupter.loans_left = 1 + random() % 3;
      const bool at_once = random() % 2 == 0;
      if (at_once) interrupter.source.request_stop();
      std::optional<PassReport> pass;
      {
        const Work::Bounds bounds = {interrupter.source.get_token()};
        const Work work(bounds);
        pass = TryEdit(generator, world);
      }
      if (!pass) continue;
      stopped_partway += pass->stopped && !at_once;
      if (pass->stopped && random() % 4 != 0) continue;
      if (pass->stopped) pass = world.Update();
      EXPECT_EQ(
          DerivedDifference(
              world, BuildFresh(Write(world, v1::FORMAT_LINTEL))->world()),
          "");
    }
  }
  EXPECT_GT(stopped_partway, 0);
}

// With no time or no room, every node that checks for them is left unbuilt. The
// other systems and the exports must cope.
TEST(StopTest, NodesThatRunOutLeaveTheRestAsAFreshBuildWould) {
  for (const Limits& limits :
       {Limits(kMaxNodeSeconds, 0), Limits(kMaxGeometryBytes, 0)}) {
    for (int seed = 0; seed < SeedCount() && !HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      EditGenerator generator(seed);
      World world(StandardEngine(), Scene(StandardEngine().schema),
                  /*parallel_threshold=*/1, limits);
      for (int step = 0; step < kSteps; ++step) TryEdit(generator, world);
      Diagnostics warnings;
      World fresh(StandardEngine(),
                  *ReadScene(StandardEngine(), Write(world, v1::FORMAT_LINTEL),
                             warnings),
                  World::kParallelThreshold, limits);
      fresh.Update();
      EXPECT_FALSE(world.Unbuilt().empty());
      EXPECT_EQ(DerivedDifference(world, fresh), "");
      for (const v1::Format format :
           {v1::FORMAT_GLB, v1::FORMAT_IFC, v1::FORMAT_SVG, v1::FORMAT_CSV}) {
        v1::ExportOptions options;
        options.mutable_scope()->add_omit("room");
        EXPECT_TRUE(
            WriteModel(Model::Capture(world), format, options, warnings).ok());
      }
    }
  }
}

// A world and its fork take different edits, while a snapshot of both is read.
TEST(ForkTest, NeitherSideChangesTheOtherOrASnapshot) {
  for (int seed = 0; seed < SeedCount() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    EditGenerator generator(seed);
    World world(StandardEngine(), Scene(StandardEngine().schema),
                /*parallel_threshold=*/1);
    for (int step = 0; step < kSteps; ++step) TryEdit(generator, world);
    const std::string before = Write(world, v1::FORMAT_LINTEL);
    const Snapshot snapshot(world);
    World fork(snapshot.world());
    const auto carry_on = [](int own_seed, World& side) {
      EditGenerator more(own_seed);
      for (int step = 0; step < kSteps / 2; ++step) TryEdit(more, side);
      EXPECT_EQ(DerivedDifference(
                    side, BuildFresh(Write(side, v1::FORMAT_LINTEL))->world()),
                "");
    };
    std::jthread other(carry_on, seed + 1000, std::ref(fork));
    carry_on(seed + 2000, world);
    EXPECT_TRUE(Write(snapshot.world(), v1::FORMAT_LINTEL) == before);
    EXPECT_EQ(DerivedDifference(snapshot.world(), BuildFresh(before)->world()),
              "");
  }
}

TEST(GeneratorTest, ItsScenesHaveRoomsAndClashes) {
  std::set<std::string> seen;
  for (int seed = 0; seed < 6; ++seed) {
    EditGenerator generator(seed);
    World world(StandardEngine(), Scene(StandardEngine().schema));
    for (int step = 0; step < kSteps; ++step) {
      for (const PassReport pass =
               TryEdit(generator, world).value_or(PassReport());
           const Handle handle : pass.changed) {
        const ModelNode node = ModelNode::Capture(world, handle);
        if (node.derived) seen.emplace(node.kind);
        for (const Diagnostic& warning : node.diagnostics) {
          seen.insert(warning.code);
        }
      }
    }
  }
  for (const char* wanted :
       {"room", "slab", "clash-item-wall", "clash-item-item",
        "clash-door-swing", "clash-walls-cross"}) {
    EXPECT_TRUE(seen.contains(wanted)) << wanted;
  }
}

// Several batches are staged at once, as in a round.
TEST(InverterTest, UndoingEveryBatchRetracesTheScenesHistory) {
  const auto saved = [](const Scene& scene) {
    return *WriteModel(Model::OfAuthored(StandardEngine(), scene),
                       v1::FORMAT_LINTEL_JSON);
  };
  const auto apply = [](const Batch& batch, Scene& scene) {
    Transaction transaction(scene);
    ASSERT_EQ(transaction.Stage(batch).value_or(v1::EditError()).reason(), "");
    for (const Effect& effect : transaction.effects()) scene.Apply(effect);
  };
  for (int seed = 0; seed < SeedCount(); ++seed) {
    EditGenerator generator(seed);
    Scene scene(StandardEngine().schema);
    std::vector<std::pair<Batch, Batch>> done;
    for (int round = 0; round < kSteps / 4; ++round) {
      Transaction transaction(scene);
      Inverter inverter(scene);
      for (int i = 0; i < 8; ++i) {
        const Batch batch = generator.Next(scene);
        transaction.Stage(batch, [&](absl::Span<const Effect> effects) {
          done.emplace_back(batch, inverter.Invert(effects));
          return Transaction::Refusal();
        });
      }
      for (const Effect& effect : transaction.effects()) scene.Apply(effect);
    }
    Scene retraced(StandardEngine().schema);
    std::vector<std::string> states;
    for (const auto& [batch, inverse] : done) {
      states.push_back(saved(retraced));
      apply(batch, retraced);
    }
    for (size_t i = done.size(); i-- > 0;) {
      apply(done[i].second, scene);
      ASSERT_EQ(saved(scene), states[i]) << "seed " << seed << ", batch " << i;
    }
  }
}

v1::SceneUpdate CatchUp(server::Feed& feed, client::Mirror& mirror) {
  v1::SceneUpdate update =
      UpdateFrom(feed, mirror.cursor(), {.compress = true});
  EXPECT_EQ(mirror.Apply(update), absl::OkStatus());
  return update;
}

// A feed, and viewers that catch up with it after different numbers of steps.
struct Audience {
  static constexpr std::array kStrides = {1, 2, 7, 50};

  Audience(const char* query, const char* subtree)
      : filter(*server::Filter::Parse(
            StandardEngine(),
            FromJson<v1::Filter>(absl::StrCat("{query:'", query, "', subtree:'",
                                              subtree, "'}")))),
        feed(*query || *subtree ? std::make_unique<server::Feed>("test", filter)
                                : std::make_unique<server::Feed>("test")) {}

  void Check(const World& world, int step) {
    const Model expected = SelectedBy(filter, world);
    seen += expected.nodes.size();
    for (size_t i = 0; i < kStrides.size(); ++i) {
      if (step % kStrides[i] != 0) continue;
      ASSERT_EQ(CatchUp(*feed, mirrors[i]).reset(), step == 0);
      ASSERT_EQ(MirrorDifference(mirrors[i], expected), "")
          << "stride " << kStrides[i];
    }
  }

  server::Filter filter;
  std::unique_ptr<server::Feed> feed;
  std::array<client::Mirror, kStrides.size()> mirrors;
  size_t seen = 0;
};

TEST(FeedTest, ViewersThatSkipAnyNumberOfStatesStayEqualToWhatTheyWatch) {
  std::array<size_t, 4> seen = {};
  for (int seed = 0; seed < SeedCount(); ++seed) {
    EditGenerator generator(seed);
    World world(StandardEngine(), Scene(StandardEngine().schema));
    Audience audiences[] = {{"", ""},
                            {"", "level1"},
                            {"Door, Particle, Node+motion, Wall-_Mesh", ""},
                            {"Node+_Mesh-wall", "building0"}};
    for (int step = 0; step < 2 * kSteps && !HasFailure(); ++step) {
      SCOPED_TRACE(::testing::Message()
                   << "seed " << seed << ", step " << step);
      std::optional<PassReport> pass = TryEdit(generator, world);
      if (!pass) {
        world.Step(step % 3 == 0 ? 7 : 0);
        pass = world.Update();
      }
      for (Audience& audience : audiences) {
        audience.feed->Publish(world, *pass, {});
        audience.Check(world, step);
      }
    }
    for (size_t i = 0; i < seen.size(); ++i) seen[i] += audiences[i].seen;
  }
  for (const size_t count : seen) {
    EXPECT_GT(count, 1000) << "a filter selects too little";
  }
}

TEST(FeedTest, AMeshThatGoesAndComesBackUnseenIsNotSentAgain) {
  TestWorld world(Scene(StandardEngine().schema));
  server::Feed feed("test");
  const auto resize = [&](int width) {
    feed.Publish(world.world(),
                 world.Edit(absl::StrCat(
                     "update:{node:{id:'a', box:{size:{x:", width, "}}}}")),
                 {});
  };
  feed.Publish(world.world(), world.Edit("create:{id:'a', box:{size:{x:1}}}"),
               {});
  client::Mirror slow, quick;
  CatchUp(feed, slow);
  resize(2);
  CatchUp(feed, quick);
  resize(1);
  EXPECT_EQ(CatchUp(feed, slow).meshes_size(), 0);
  EXPECT_EQ(CatchUp(feed, quick).meshes_size(), 1);
  EXPECT_EQ(MirrorDifference(slow, Model::Capture(world.world())), "");
}

TEST(FeedTest, AViewerTooFarBehindOrFromElsewhereGetsASnapshot) {
  TestWorld world(Scene(StandardEngine().schema));
  server::Feed feed("test");
  feed.Publish(world.world(), world.Edit("create:{id:'a', item:{}}"), {});
  client::Mirror mirror;
  CatchUp(feed, mirror);
  const auto churn = [&](size_t count, bool watched = true) {
    for (size_t i = 0; i < count; ++i) {
      if (watched) feed.UpdateFor({}, {}).IgnoreError();
      feed.Publish(world.world(),
                   world.Edit("delete:{id:'a'}", "create:{id:'a', item:{}}"),
                   {});
    }
  };
  churn(2 * server::Feed::kSpareRemovals, /*watched=*/false);
  EXPECT_FALSE(CatchUp(feed, mirror).reset()) << "unseen nodes leave no trace";
  churn(server::Feed::kSpareRemovals);
  const v1::SceneUpdate resumed = CatchUp(feed, mirror);
  EXPECT_FALSE(resumed.reset());
  EXPECT_EQ(resumed.removed_size(), 1) << "not those that it never saw";
  EXPECT_EQ(resumed.meshes_size(), 0) << "the mesh only changed hands";
  churn(server::Feed::kSpareRemovals + 2);
  EXPECT_TRUE(CatchUp(feed, mirror).reset());
  EXPECT_EQ(mirror.Apply(resumed).code(),
            absl::StatusCode::kFailedPrecondition);

  v1::Cursor foreign = mirror.cursor();
  foreign.set_incarnation("other");
  EXPECT_TRUE(UpdateFrom(feed, foreign).reset());
}

}  // namespace
}  // namespace lintel
