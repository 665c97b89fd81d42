#include "server/session/live_scene.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "server/feed/wire.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"

namespace lintel::server {
void AddRaisedAndCleared(Diagnostics before, Diagnostics after,
                         v1::ApplyResponse& answer) {
  constexpr size_t kMostBytes = 128 << 10;
  const auto key = [](const Diagnostic& each) {
    return std::tie(each.message, each.code);
  };
  for (Diagnostics* list : {&before, &after}) {
    std::ranges::sort(*list, {}, key);
    list->erase(std::unique(list->begin(), list->end()), list->end());
  }
  const auto add = [&](const Diagnostics& in, const Diagnostics& but_not_in,
                       auto& wire) {
    Diagnostics only;
    std::ranges::set_difference(in, but_not_in, std::back_inserter(only), {},
                                key, key);
    AppendWithin(kMostBytes, only, wire);
  };
  add(after, before, *answer.mutable_raised());
  add(before, after, *answer.mutable_cleared());
}

Diagnostic NotBuilt(const absl::Status& why) {
  return {"not-built",
          {},
          absl::StrCat("the scene is kept, but its warnings are not known: ",
                       why.message())};
}

World MakeWorld(const Runtime& runtime, const std::string& tenant,
                Scene scene) {
  const auto share =
      std::make_shared<Share>(runtime.ledger, kMaxTotalGeometryBytes, tenant);
  return {runtime.engine, std::move(scene), World::kParallelThreshold,
          runtime.limits,
          [share](double bytes) { return share->TakeUpTo(bytes); }};
}

LiveScene::LiveScene(const Runtime& runtime, std::string tenant, Scene scene,
                     SceneUsage usage, uint64_t revision)
    : runtime_(runtime),
      tenant_(std::move(tenant)),
      world_(MakeWorld(runtime, tenant_, std::move(scene))),
      usage_(std::move(usage)),
      stamp_{revision} {}

void LiveScene::Apply(const Change& change) {
  DropSnapshot();
  world_.Apply(change.effects);
  if (change.rereads_files) world_.RereadFiles();
  usage_.Add(change.growth);
  stamp_.revision = change.revision;
  arrivals_.insert(arrivals_.end(), change.arrivals.begin(),
                   change.arrivals.end());
  wants_warnings_ |= change.wants_warnings;
}

bool LiveScene::Build() {
  DropSnapshot();
  const PassReport pass = world_.Update();
  if (pass.stopped) return false;
  runtime_.metrics.CountPass(pass);
  const bool is_first = !std::exchange(is_published_, true);
  if (std::exchange(wants_warnings_, false)) {
    const std::vector<Handle> nodes = pass.nodes();
    Diagnostics before = feeds_.whole().DiagnosticsOf(nodes);
    feeds_.Publish(world_, pass, stamp_);
    warnings_.Clear();
    AddRaisedAndCleared(
        std::move(before),
        is_first ? Diagnostics{NotBuilt(absl::AbortedError(
                       "the scene before the batch was slow to build"))}
                 : feeds_.whole().DiagnosticsOf(nodes),
        warnings_);
  } else {
    feeds_.Publish(world_, pass, stamp_);
  }
  for (const auto arrival : std::exchange(arrivals_, {})) {
    runtime_.metrics.CountPublished(std::chrono::steady_clock::now() - arrival);
  }
  return true;
}

Revision LiveScene::Latest() {
  if (snapshot_ == nullptr) snapshot_ = std::make_shared<Snapshot>(world_);
  return {stamp_.revision, snapshot_, usage_, clock()};
}

// Freeing what readers derived from the snapshot would hold up the build.
void LiveScene::DropSnapshot() {
  if (snapshot_ == nullptr) return;
  runtime_.tasks.Enqueue(tenant_, Lane::kTurn,
                         [last = std::move(snapshot_)] {});
}

void LiveScene::UpdateClock(const v1::UpdateClockRequest& request,
                            absl::FunctionRef<bool()> abandoned) {
  if (!request.rewind() && request.steps() == 0 && !request.has_playing()) {
    return;
  }
  DropSnapshot();
  if (request.has_playing()) stamp_.playing = request.playing();
  if (request.rewind()) world_.Rewind();
  const absl::Time deadline = absl::Now() + absl::Seconds(10);
  for (uint32_t i = 0; i < request.steps() && !abandoned() && !Work::Halted() &&
                       (i % 64 != 63 || CheckHeadroom(runtime_.limits).ok()) &&
                       absl::Now() < deadline;
       ++i) {
    world_.Step();
  }
  Build();
}

std::optional<Metronome::Time> LiveScene::NextStep() {
  if (stamp_.playing && !world_.at_rest() && feeds_.listener_count() > 0) {
    return metronome_.NextBeat(std::chrono::steady_clock::now());
  }
  metronome_.Stop();
  return std::nullopt;
}

void LiveScene::Play() {
  if (!NextStep()) return;
  const int64_t steps = metronome_.TakeBeats(std::chrono::steady_clock::now());
  if (steps == 0) return;
  DropSnapshot();
  world_.Step(steps);
  Build();
}

}  // namespace lintel::server
